// docs/soundness.md has the equations.
#include "host/jobs/verify/circuit_check.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <memory>

#include "host/formats/containers/snarkjs/groth16_key.hpp"
#include "host/formats/containers/snarkjs/r1cs.hpp"
#include "host/formats/point_file.hpp"
#include "host/formats/wording.hpp"
#include "host/jobs/verify/ceremony/chain.hpp"
#include "host/jobs/verify/key_check.hpp"
#include "host/jobs/verify/setup_check.hpp"
#include "host/os/scratch_file.hpp"
#include "host/types/bytes.hpp"
#include "host/types/field_generators.hpp"
#include "pointmill/error.hpp"

namespace pointmill::jobs {
namespace {

using formats::MatrixEntry;
using kernels::Fr;

/// A matrix times a vector, built row by row in a temporary file, as it may not fit in memory.
class RowSums {
 public:
  explicit RowSums(Group group) : sum_(group, 0) {}

  /// Rows ascend.
  void add(std::uint64_t row, const Fr& term) {
    for (; rows_ < row; ++rows_) {
      append(pending_, std::exchange(sum_, Fr(sum_.group(), 0)).bytes());
      if (pending_.size() >= 1U << 16) file_.append(std::exchange(pending_, {}));
    }
    sum_ = sum_ + term;
  }

  /// Once all terms are added. Rows past the last one are zeros.
  Weights finish() {
    add(rows_ + 1, Fr(sum_.group(), 0));
    file_.append(pending_);
    return [this](kernels::FieldSteps& field, std::uint64_t first, const kernels::Scalars& out) {
      Bytes values(out.size() * scalar_size);
      file_.read_at(first * scalar_size, values);
      field.upload({values.data(), out.size(), {ScalarEncoding::big_endian, scalar_size}}, out);
    };
  }

 private:
  os::ScratchFile file_{"checking a circuit needs a temporary file"};
  Bytes pending_;
  std::uint64_t rows_ = 0;
  Fr sum_;
};

class CircuitCheck {
 public:
  explicit CircuitCheck(Inspection& key)
      : key_(key),
        matrices_(dynamic_cast<const formats::OpenedFile&>(key.file).stream()),
        sizes_(matrices_.sizes()),
        circuit_(key.options.structure.circuit),
        setup_file_(formats::open_file(key.options.structure.setup)),
        setup_(key.context, *setup_file_, used_, setup_options_),
        setup_sums_(key.context),
        rho_(key.random_vector()),
        rows_{RowSums(sizes_.g1), RowSums(sizes_.g1), RowSums(sizes_.g1)} {
    setup_options_.checks.soundness_bits = key.options.checks.soundness_bits;
    setup_options_.structure.beacon_limit = key.options.structure.beacon_limit;
  }

  /// False if nothing is left to conclude.
  bool plan(WeightedSums& key_sums) {
    require_curve(circuit_.g1, key_.options.structure.circuit);
    require_curve(setup_file_->group(), setup_file_->name());
    const std::uint64_t rows = std::uint64_t{circuit_.constraints} + circuit_.public_wires + 1;
    const std::uint64_t domain = std::bit_ceil(std::max<std::uint64_t>(rows, 2));
    choose_used_part(domain);
    if (circuit_.wires != sizes_.variables || circuit_.public_wires != sizes_.public_inputs ||
        domain != sizes_.domain) {
      key_.fail(
          Check::circuit,
          formats::concat("the key has ", sizes_.variables, " wires, ", sizes_.public_inputs,
                          " public ones and a domain of ", sizes_.domain, ", but the circuit has ",
                          circuit_.wires, ", ", circuit_.public_wires, " and ", domain));
      return false;
    }
    check_contributions(setup_);
    tau_g2_ = check_setup_points(setup_);
    read_matrices();
    plan_queries(key_sums);
    plan_quotient(key_sums);
    return true;
  }

  void conclude() {
    if (!setup_is_sound()) return;
    const formats::Slice header_g1{"header_g1", sizes_.g1};
    const formats::Slice header_g2{"header_g2", sizes_.g2};
    const Point g2 = key_.calculator.generator(sizes_.g2);
    const auto expect = [&](const formats::Slice& header, std::uint64_t index, const Point& point,
                            std::string message) {
      if (key_.valid_point(header, index) == point) return;
      key_.fail(Check::circuit, header, index, std::move(message));
    };
    expect(header_g1, 0, setup_.valid_point({"alpha_tau_g1", sizes_.g1}),
           "alpha is not the setup's");
    expect(header_g1, 1, setup_.valid_point({"beta_tau_g1", sizes_.g1}), "beta is not the setup's");
    expect(header_g2, 1, g2, "gamma is not the generator");

    for (const char* query : {"A", "B1", "B2"}) {
      if (in_key(query) != from_setup(query)) fail_query(query, "these points do");
    }
    const Point delta = key_.valid_point(header_g2, 2);
    const kernels::Indices failed =
        key_.calculator.failing({{{in_key("IC"), in_key("C"), -from_setup("C")},
                                  {key_.valid_point(header_g2, 1), delta, g2}},
                                 {{in_key("H"), -from_setup("H")}, {delta, g2}}});
    for (const std::uint32_t equation : failed) {
      fail_query(equation == 0 ? "C" : "H",
                 equation == 0 ? "these points, or those of IC, do" : "these points do");
    }
  }

 private:
  using Terms = std::map<std::string, std::vector<WeightedSums::Total>>;

  void require_curve(Group group, const std::string& path) const {
    if (info(group).curve == info(sizes_.g1).curve) return;
    throw Error(ErrorKind::input,
                formats::concat(path, ": it is for ", info(group).curve, ", but ", key_.file.name(),
                                " is for ", info(sizes_.g1).curve));
  }

  /// The claims of the setup that a circuit of this domain rests on.
  void choose_used_part(std::uint64_t domain) {
    const auto refuse = [&](const auto&... cause) {
      throw Error(ErrorKind::input, formats::concat(setup_file_->name(), ": ", cause...));
    };
    used_ = setup_file_->structure();
    const unsigned power = std::countr_zero(domain);
    const std::optional<formats::Ceremony>& ceremony = used_.ceremony;
    if (!ceremony || ceremony->of_key) return refuse("--setup takes a snarkjs .ptau");
    if (ceremony->power < power) {
      refuse("the setup is too small: its power is ", ceremony->power, ", and the circuit needs ",
             power);
    }
    if (power >= Fr::two_adicity(sizes_.g1))
      refuse("a circuit of power ", power, " cannot be checked");
    std::erase_if(used_.lagrange, [&](const auto& form) { return form.points.count != domain; });
    if (used_.lagrange.size() != used_.powers.size()) {
      refuse("the setup is not prepared: run `snarkjs powersoftau prepare phase2`");
    }
    for (formats::Powers& powers : used_.powers) {
      powers.points.count = powers.points.section == "tau_g1" ? (2 * domain) - 1 : domain;
    }
  }

  /// The next entry of A or B, as section 4 should have it. Every entry is added to its row.
  std::optional<MatrixEntry> next_entry() {
    for (;;) {
      std::optional<MatrixEntry> entry = extra_rows_ == 0 ? circuit_.next() : std::nullopt;
      // A gains a row for the constant and for each public wire.
      if (!entry && extra_rows_ <= circuit_.public_wires) {
        entry = {0, circuit_.constraints + extra_rows_, extra_rows_, {1}};
        ++extra_rows_;
      }
      if (!entry) return entry;
      rows_[entry->matrix].add(entry->constraint, scalar(entry->value) * scalar(rho_[entry->wire]));
      if (entry->matrix < 2) return entry;
    }
  }

  [[nodiscard]] Fr scalar(ByteView bytes) const {
    return Fr::read(sizes_.g1, bytes, ScalarEncoding::little_endian);
  }

  void read_matrices() {
    const Fr montgomery_twice = Fr(sizes_.g1, 2).pow(512);
    std::uint64_t matched = 0;
    bool differs = !matrices_.find_problems().empty();
    const auto compare = [&](std::span<const formats::Coefficient> block) {
      for (const formats::Coefficient& stored : block) {
        const std::optional<MatrixEntry> entry = next_entry();
        differs = differs || !entry || entry->matrix != stored.matrix ||
                  entry->constraint != stored.constraint || entry->wire != stored.wire ||
                  scalar(entry->value) * montgomery_twice != scalar(stored.value);
        if (!differs) ++matched;
      }
    };
    // Faults of the key by itself are reported as such.
    const bool compared = !differs;
    if (compared) matrices_.read_coefficients(compare);
    while (next_entry()) differs = true;
    if (!compared) {
      key_.skip(Check::circuit);
    } else if (differs) {
      key_.fail(
          Check::circuit, {"coefficients"}, matched,
          "from here on, the key's matrices are not those of " + key_.options.structure.circuit);
    }
  }

  void plan_queries(WeightedSums& key_sums) {
    const std::uint64_t wires = sizes_.variables;
    const std::uint64_t open = sizes_.public_inputs + 1;
    const auto query = [&](const char* name, Group group, std::uint64_t first,
                           std::uint64_t count) {
      in_key_[name] = {key_sums.add({name, group, 0, count}, rho_.from(first))};
    };
    query("A", sizes_.g1, 0, wires);
    query("B1", sizes_.g1, 0, wires);
    query("B2", sizes_.g2, 0, wires);
    query("IC", sizes_.g1, 0, open);
    query("C", sizes_.g1, open, wires - open);

    const auto block = [&](const std::string& powers, const Weights& weights) {
      const auto form = std::ranges::find(used_.lagrange, powers, &formats::LagrangeForm::powers);
      return setup_sums_.add(form->points, weights);
    };
    const Weights a = rows_[0].finish();
    const Weights b = rows_[1].finish();
    from_setup_ = {
        {"A", {block("tau_g1", a)}},
        {"B1", {block("tau_g1", b)}},
        {"B2", {block("tau_g2", b)}},
        {"C",
         {block("beta_tau_g1", a), block("alpha_tau_g1", b), block("tau_g1", rows_[2].finish())}}};
  }

  /// H is weighted by q at the odd powers of a root of order 2N, for q = sum of (s x)^i, i < N - 1.
  /// That leaves out the one direction in which honest keys differ, and which no proof uses.
  void plan_quotient(WeightedSums& key_sums) {
    const Group g1 = sizes_.g1;
    const std::uint64_t n = sizes_.domain;
    const Fr s = key_.random_scalar(g1);
    const Fr one(g1, 1);
    const Fr root = Fr::root_of_unity(g1, snarkjs_field_generator, 2 * n);
    // As x^N = -1 there, q(x) = (-s^(N - 1) / x - 1) / (s x - 1).
    const auto weights =
        [one, top = power_weights(-s.pow(n - 1) * root.inverse(), root.pow(2).inverse()),
         bottom = power_weights(s * root, root.pow(2))](
            kernels::FieldSteps& field, std::uint64_t first, const kernels::Scalars& out) {
          const kernels::Scalars divisors = field.allocate(out.size());
          top(field, first, out);
          bottom(field, first, divisors);
          for (const kernels::Scalars& each : {out, divisors}) field.scale(each, one, -one, each);
          field.invert(divisors);
          field.combine(kernels::Operation::multiply, out, divisors, out);
        };
    in_key_["H"] = {key_sums.add({"H", g1, 0, n}, weights)};
    // The polynomial that is q there, and 0 at the even powers, is q(x) (1 - x^N) / 2.
    const Fr half = Fr(g1, 2).inverse();
    from_setup_["H"] = {setup_sums_.add({"tau_g1", g1, 0, n - 1}, power_weights(half, s)),
                        setup_sums_.add({"tau_g1", g1, n, n - 1}, power_weights(-half, s))};
  }

  /// Also computes the setup's sums. What is wrong with it becomes the key's problem.
  bool setup_is_sound() {
    const Conclusion conclusions[] = {plan_setup_check(setup_, tau_g2_, setup_sums_),
                                      plan_twins_check(setup_, setup_sums_)};
    if (const auto bad = setup_sums_.compute(*setup_file_, key_.bits_of_round(), true)) {
      const InvalidPoint& point = bad->invalid.front();
      setup_.fail(Check::points, {bad->sections[point.section].section.name}, point.index,
                  formats::concat("the point is invalid: ", to_string(point.reason)));
    } else if (const formats::Slice beta{"beta_g2", sizes_.g2}; setup_.point(beta)) {
      for (const Conclusion& conclusion : conclusions) conclusion();
    } else {
      setup_.fail(Check::points, beta, 0, "the point is invalid");
    }
    setup_file_->require_unchanged();
    for (const Problem& problem : setup_.findings.problems) {
      const std::string place =
          problem.index ? formats::concat(problem.section, "[", *problem.index, "]: ") : "";
      key_.fail(Check::circuit, formats::concat("the setup ", setup_file_->name(),
                                                " is not sound: ", place, problem.message));
    }
    return setup_.findings.problems.empty();
  }

  [[nodiscard]] Point total(const Terms& terms, const char* query) const {
    std::vector<Point> points;
    for (const WeightedSums::Total& term : terms.at(query)) points.push_back(term());
    return key_.calculator.sum(points);
  }
  [[nodiscard]] Point in_key(const char* query) const { return total(in_key_, query); }
  [[nodiscard]] Point from_setup(const char* query) const { return total(from_setup_, query); }

  void fail_query(const char* section, const std::string& subject) {
    key_.findings.problems.push_back(
        {.check = Check::circuit,
         .section = section,
         .message = subject + " not come from this circuit and setup"});
  }

  Inspection& key_;
  formats::Groth16Key matrices_;
  formats::CircuitSizes sizes_;
  formats::R1csFile circuit_;
  std::uint32_t extra_rows_ = 0;

  std::unique_ptr<formats::OpenedFile> setup_file_;
  formats::Structure used_;
  ValidateOptions setup_options_;
  Inspection setup_;
  WeightedSums setup_sums_;
  std::optional<Point> tau_g2_;

  RandomVector rho_;             ///< Over the wires.
  std::array<RowSums, 3> rows_;  ///< A rho, B rho and C rho.
  Terms in_key_;
  Terms from_setup_;
};

}  // namespace

Conclusion plan_circuit_check(Inspection& key, WeightedSums& sums) {
  auto check = std::make_shared<CircuitCheck>(key);
  if (!check->plan(sums)) return [] {};
  key.note(
      "Of the setup, the contributions and the powers and Lagrange blocks that this circuit "
      "uses were checked.");
  return [check] { check->conclude(); };
}

}  // namespace pointmill::jobs
