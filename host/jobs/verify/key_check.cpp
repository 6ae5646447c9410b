#include "host/jobs/verify/key_check.hpp"

#include <utility>

#include "host/formats/wording.hpp"
#include "kernels/api/pairing_steps.hpp"

namespace pointmill::jobs {
namespace {

/// Whoever knows the ratio of two of beta, gamma and delta can make a proof of anything, and so can
/// anyone if alpha is 0.
void refuse_known_key_secrets(Inspection& inspection) {
  const formats::Structure& structure = inspection.structure;
  if (!structure.delta_g2) return;
  const auto read = [&](const std::optional<formats::Slice>& place,
                        std::string_view name) -> std::optional<Point> {
    if (!place) return std::nullopt;
    std::optional<Point> point = inspection.point(*place);
    if (!point) inspection.skip(Check::known_secret);
    if (!point || !point->is_infinity()) return point;
    inspection.fail(Check::known_secret, *place, 0,
                    formats::concat(name, " is 0, which no honest key has"));
    return std::nullopt;
  };
  read(structure.alpha_g1, "alpha");
  const std::optional<Point> beta = read(structure.beta_g2, "beta");
  const std::optional<Point> gamma = read(structure.gamma_g2, "gamma");
  const std::optional<Point> delta = read(structure.delta_g2, "delta");
  const std::optional<Point> one = inspection.calculator.generator(structure.delta_g2->group);
  const auto same = [](const std::optional<Point>& a, const std::optional<Point>& b) {
    return a && b && a->equals_up_to_sign(*b);
  };
  if (same(gamma, delta) || same(delta, one)) {
    inspection.fail(
        Check::known_secret, *structure.delta_g2, 0,
        formats::concat(
            !same(gamma, delta) ? "delta is 1 or -1"
                                : (gamma == delta ? "gamma = delta" : "gamma = -delta"),
            ", so anyone can forge proofs. A key is like this until someone contributes "
            "to it: run `snarkjs zkey contribute`, then export its verifying key again"));
  }
  if (structure.beta_g2 && (same(beta, gamma) || same(beta, delta) || same(beta, one))) {
    inspection.fail(
        Check::known_secret, *structure.beta_g2, 0,
        "beta is 1, gamma or delta, up to sign, so anyone can forge proofs. Make the key "
        "again from a setup that has contributions");
  }
}

void check_stored_lines(Inspection& inspection, const formats::PairingLines& lines) {
  const std::optional<Point> point = inspection.point(lines.point);
  if (!point || point->is_infinity()) return;
  bool match = false;
  inspection.calculator.run([&](kernels::Worker& worker) {
    match = worker.steps<kernels::PairingSteps>(point->group)
                .has_gnark_lines(upload(worker, {&*point, 1}), lines.table, lines.descending);
  });
  if (match) return;
  inspection.fail(Check::consistency, lines.point, 0,
                  "the stored pairing lines are not those of this point, and gnark verifies with "
                  "the lines");
}

void check_stored_value(Inspection& inspection, const formats::PairingValue& stored) {
  const std::optional<Point> g1 = inspection.point(stored.g1);
  const std::optional<Point> g2 = inspection.point(stored.g2);
  if (!g1 || !g2) return;
  Bytes value;
  inspection.calculator.run([&](kernels::Worker& worker) {
    auto& steps = worker.steps<kernels::PairingSteps>(g1->group);
    value = steps.snarkjs_values(steps.miller_loops(
        upload(worker, {&*g1, 1}), upload(worker, {&*g2, 1}), kernels::Indices{1}));
  });
  if (value == stored.value) return;
  inspection.findings.problems.push_back({.check = Check::consistency,
                                          .section = stored.name,
                                          .message = "this is not the pairing of alpha and beta"});
}

}  // namespace

void check_key_points(Inspection& inspection) {
  const formats::Structure& structure = inspection.structure;
  refuse_known_key_secrets(inspection);
  for (const formats::PairingLines& lines : structure.lines) check_stored_lines(inspection, lines);
  if (structure.pairing_value) check_stored_value(inspection, *structure.pairing_value);
}

Conclusion plan_twins_check(Inspection& inspection, WeightedSums& sums) {
  struct Planned {
    const formats::Twins& twins;
    WeightedSums::Total g1;
    WeightedSums::Total g2;
  };
  std::vector<Planned> planned;
  for (const formats::Twins& twins : inspection.structure.twins) {
    const Weights weights = inspection.random_vector().from(0);
    const auto total = [&](const formats::Slice& slice) -> WeightedSums::Total {
      if (slice.count > 1) return sums.add(slice, weights);
      return [&inspection, slice] { return inspection.valid_point(slice); };
    };
    if (twins.g1.count > 0) planned.push_back({twins, total(twins.g1), total(twins.g2)});
  }
  return [&inspection, planned = std::move(planned)] {
    if (planned.empty()) return;
    const Calculator& calculator = inspection.calculator;
    const Planned& first = planned.front();
    const bool of_generators = inspection.structure.twins_of_generators;
    const Point g1 = of_generators ? calculator.generator(first.twins.g1.group) : first.g1();
    const Point g2 = of_generators ? calculator.generator(first.twins.g2.group) : first.g2();
    std::vector<PairingEquation> equations;
    equations.reserve(planned.size());
    for (const Planned& each : planned)
      equations.push_back(same_ratio(g1, each.g1(), g2, each.g2()));
    for (const std::uint32_t failed : calculator.failing(equations)) {
      const auto& [in_g1, in_g2] = planned[failed].twins;
      const bool single = in_g1.count == 1;
      inspection.findings.problems.push_back(
          {inspection.agreement(), in_g2.section,
           single ? std::optional(in_g2.first) : std::nullopt,
           single ? formats::concat("this point of G2 does not match its twin in G1, point ",
                                    in_g1.first, " of ", in_g1.section)
                  : "these points of G2 do not match their twins in G1, " + in_g1.section});
    }
  };
}

}  // namespace pointmill::jobs
