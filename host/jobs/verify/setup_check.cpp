// docs/soundness.md has the equations.
#include "host/jobs/verify/setup_check.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <memory>
#include <utility>

#include "host/formats/wording.hpp"
#include "host/jobs/arguments.hpp"
#include "host/types/pairing_groups.hpp"
#include "pointmill/error.hpp"

namespace pointmill::jobs {
namespace {

using formats::concat;
using kernels::Fr;

constexpr std::string_view forgeable_setup =
    ", so everyone knows the secret, and anyone can forge proofs under this setup";

/// The powers that start at the generator of G1 (`degree` 1) or G2, if there are two or more.
const formats::Slice* plain_powers(const formats::Structure& structure, unsigned degree) {
  const auto found = std::ranges::find_if(structure.powers, [&](const formats::Powers& each) {
    return each.from_generator && each.points.count > 1 && info(each.points.group).degree == degree;
  });
  return found == structure.powers.end() ? nullptr : &found->points;
}

/// The only point of G2 in a file, or the second of its powers.
Point read_tau_g2(const Inspection& inspection, Group g2) {
  const std::string& path = inspection.options.structure.tau_g2;
  const std::unique_ptr<PointFile> opened = open_points(path, {.group = g2});
  const auto& file = dynamic_cast<const formats::StructuredFile&>(*opened);
  const Inspection other(inspection.context, file, file.structure(), inspection.options);
  std::optional<Point> point;
  if (const formats::Slice* powers = plain_powers(file.structure(), 2)) {
    point = other.point(*powers, 1);
  } else if (const auto& named = file.structure().tau_g2) {
    point = other.point(*named);
  } else if (const auto block = opened->next(2); block && block->records.count == 1) {
    point =
        other.calculator.read(block->section.group, block->records.bytes, block->format).front();
  }
  if (point && point->group == g2) return *point;
  throw Error(ErrorKind::input, concat(path, ": tau G2 is needed, as one valid point of ",
                                       to_string(g2), " or as the second of its powers"));
}

bool refuse_known_tau(Inspection& inspection, const formats::Slice& place, std::uint64_t offset,
                      const std::optional<Point>& tau) {
  if (!tau) {
    inspection.skip(Check::known_secret);
    return false;
  }
  const Point one = inspection.calculator.generator(tau->group);
  if (!tau->is_infinity() && !tau->equals_up_to_sign(one)) return false;
  const std::string_view value = tau->is_infinity() ? "0" : (*tau == one ? "1" : "-1");
  const bool fresh = inspection.structure.ceremony && *tau == one;
  inspection.fail(
      Check::known_secret, place, offset,
      concat("tau is ", value, forgeable_setup,
             fresh ? "; run `snarkjs powersoftau contribute` before it is prepared" : ""));
  return true;
}

/// Of a list P: the sum of rho^i P_i, and its ends.
struct Series {
  Point sum;
  Point first;
  Point last;
  std::uint64_t count;
};

class SetupCheck {
 public:
  SetupCheck(Inspection& inspection, const std::optional<Point>& tau_g2, Group group)
      : inspection_(inspection),
        calculator_(inspection.calculator),
        rho_(inspection.random_scalar(group)),
        one_(group, 1),
        tau_{std::nullopt, tau_g2} {}

  void plan(WeightedSums& sums) {
    for (const formats::Powers& powers : inspection_.structure.powers)
      plan_powers(powers.points, sums);
    for (const formats::LagrangeForm& form : inspection_.structure.lagrange) plan_block(form, sums);
    if (const formats::Slice* powers = plain_powers(inspection_.structure, 1))
      find_generator(*powers, sums);
  }

  void conclude() {
    if (const formats::Slice* powers = plain_powers(inspection_.structure, 1)) {
      tau_[0] = inspection_.valid_point(*powers, 1);
      // Power 1 is among the single points.
      if (generator_at_ > 1) {
        inspection_.fail(Check::known_secret, *powers, generator_at_,
                         concat("tau^", generator_at_, " is 1 or -1", forgeable_setup));
      }
    }
    for (const Block& block : blocks_) {
      if (block.form.powers.empty()) check_block_alone(block);
    }
    for (const formats::Powers& powers : inspection_.structure.powers) check_powers(powers.points);
    std::string failed_section;
    for (const Block& block : blocks_) {
      const formats::Slice& points = block.form.points;
      if (block.form.powers.empty() || points.section == failed_section || matches(block)) continue;
      failed_section = points.section;
      inspection_.fail(Check::lagrange, points, 0,
                       concat("the block of ", counted(points.count, "point"),
                              " from here is not the Lagrange form of ", block.form.powers));
    }
  }

 private:
  struct Block {
    const formats::LagrangeForm& form;
    WeightedSums::Total sum;
    /// Where the file lacks the powers: the first, second and last of them.
    std::vector<WeightedSums::Total> implied;
  };
  struct Prefixes {
    formats::Slice points;
    std::map<std::uint64_t, WeightedSums::Total> segments;  ///< By their ends.
  };

  /// The powers are cut where a Lagrange block needs a prefix of them.
  void plan_powers(const formats::Slice& points, WeightedSums& sums) {
    std::set ends{points.count};
    for (const formats::LagrangeForm& form : inspection_.structure.lagrange) {
      if (form.powers == points.section) ends.insert(std::min(form.points.count, points.count));
    }
    Prefixes& prefixes = prefixes_[points.section] = {points};
    std::uint64_t begin = 0;
    for (const std::uint64_t end : ends) {
      if (end == 0) continue;
      prefixes.segments[end] =
          sums.add({points.section, points.group, points.first + begin, end - begin},
                   power_weights(rho_.pow(begin), rho_));
      begin = end;
    }
  }

  void plan_block(const formats::LagrangeForm& form, WeightedSums& sums) {
    const formats::Slice& points = form.points;
    if (std::cmp_greater(std::countr_zero(points.count), Fr::two_adicity(points.group))) {
      inspection_.note(concat("The block of ", points.count, " points in ", points.section,
                              " was not checked: the field has no root of unity of that order."));
      inspection_.skip(Check::lagrange);
      return;
    }
    const Fr root = Fr::root_of_unity(points.group, form.field_generator, points.count);
    // (rho^m - 1) / (rho root^j - 1)
    const auto weights =
        [rho_root = power_weights(rho_, root), one = one_, top = rho_.pow(points.count) - one_](
            kernels::FieldSteps& field, std::uint64_t first, const kernels::Scalars& out) {
          rho_root(field, first, out);
          field.scale(out, one, -one, out);
          field.invert(out);
          field.scale(out, top, Fr(one.group(), 0), out);
        };
    Block& block = blocks_.emplace_back(Block{form, sums.add(points, weights)});
    if (!form.powers.empty()) return;
    for (const Fr& ratio : {one_, root, root.inverse()}) {
      block.implied.push_back(sums.add(points, power_weights(one_, ratio)));
    }
  }

  /// A tau that is a root of unity of small order can be found by trial.
  void find_generator(const formats::Slice& powers, WeightedSums& sums) {
    inspection_.need_all_points.insert(Check::known_secret);
    sums.add_reader(powers, [this, x = calculator_.generator(powers.group).record](
                                std::uint64_t index, ByteView records) {
      const auto x_of = [&](ByteView record) { return record.first(x.size() / 2); };
      for (; generator_at_ == 0 && !records.empty(); records = records.subspan(x.size()), ++index) {
        if (std::ranges::equal(x_of(records), x_of(x))) generator_at_ = index;
      }
    });
  }

  [[nodiscard]] Point prefix(const Prefixes& prefixes, std::uint64_t count) const {
    std::vector<Point> segments;
    for (const auto& [end, segment] : prefixes.segments) {
      if (end <= count) segments.push_back(segment());
    }
    return calculator_.sum(segments);
  }

  /// Tau in the other group than `group`, against which its points are checked.
  [[nodiscard]] const std::optional<Point>& reference(Group group) const {
    return tau_[2 - info(group).degree];
  }

  [[nodiscard]] bool is_tau_times(const Point& after, const Point& before) const {
    const Point& tau = reference(before.group).value();
    const Point one = calculator_.generator(tau.group);
    return calculator_.holds(info(before.group).degree == 1 ? same_ratio(before, after, one, tau)
                                                            : same_ratio(one, tau, before, after));
  }

  [[nodiscard]] bool is_geometric(const Series& series) const {
    return is_tau_times(
        calculator_.sum({series.sum, -series.first}),
        calculator_.combination({{rho_, series.sum}, {-rho_.pow(series.count), series.last}}));
  }

  [[nodiscard]] bool is_geometric(const formats::Slice& points, const Point& sum) const {
    return is_geometric({sum, inspection_.valid_point(points),
                         inspection_.valid_point(points, points.count - 1), points.count});
  }

  bool has_reference(Group group, Check check) {
    if (reference(group)) return true;
    inspection_.skip(check);
    inspection_.note(info(group).degree == 1
                         ? "Powers in G1 are checked against tau G2: give its file with --tau-g2."
                         : "Powers in G2 are checked against tau G1, which this file lacks.");
    return false;
  }

  void check_powers(const formats::Slice& points) {
    if (points.count < 2 || !has_reference(points.group, Check::powers)) return;
    if (is_geometric(points, prefix(prefixes_.at(points.section), points.count))) return;
    // The halves share a point, so that each link lies in one of them.
    formats::Slice suspects = points;
    while (suspects.count > 2) {
      formats::Slice half = suspects;
      half.count = (suspects.count + 1) / 2;
      WeightedSums sums(inspection_.context);
      const WeightedSums::Total sum = sums.add(half, power_weights(one_, rho_));
      sums.compute(inspection_.file, inspection_.bits_of_round());
      if (is_geometric(half, sum())) {
        half.first += half.count - 1;
        half.count = suspects.count - half.count + 1;
      }
      suspects = half;
    }
    inspection_.fail(Check::powers, suspects, 1,
                     concat("power ", suspects.first + 1 - points.first,
                            " is the first that is not tau times the one before"));
  }

  void check_block_alone(const Block& block) {
    const formats::Slice& points = block.form.points;
    const Point first = block.implied[0]();
    if (points.count > 1) {
      const Point tau = block.implied[1]();
      if (inspection_.findings.problems.empty()) refuse_known_tau(inspection_, points, 0, tau);
      if (auto& known = tau_[info(points.group).degree - 1]; !known) known = tau;
    }
    if (!has_reference(points.group, Check::lagrange)) return;
    if (first == calculator_.generator(points.group) &&
        is_geometric({block.sum(), first, block.implied[2](), points.count})) {
      return;
    }
    inspection_.fail(Check::lagrange, points, 0,
                     "these points are not the Lagrange form of the powers of tau");
  }

  [[nodiscard]] bool matches(const Block& block) const {
    const Prefixes& prefixes = prefixes_.at(block.form.powers);
    const std::uint64_t count = block.form.points.count;
    const Point excess = calculator_.sum({block.sum(), -prefix(prefixes, count)});
    if (excess.is_infinity()) return true;
    // A .ptau's largest block has one power more than the file, or infinity in its place.
    return count == prefixes.points.count + 1 && reference(excess.group) &&
           is_tau_times(
               excess,
               calculator_.combination(
                   {{rho_.pow(count - 1), inspection_.valid_point(prefixes.points, count - 2)}}));
  }

  Inspection& inspection_;
  const Calculator& calculator_;
  Fr rho_;
  Fr one_;
  std::array<std::optional<Point>, 2> tau_;  ///< In G1 and in G2.
  std::map<std::string, Prefixes> prefixes_;
  std::vector<Block> blocks_;
  std::uint64_t generator_at_ = 0;  ///< The first later power that is the generator, up to sign.
};

}  // namespace

std::optional<Point> check_setup_points(Inspection& inspection) {
  const formats::Structure& structure = inspection.structure;
  const formats::Slice* const g1_powers = plain_powers(structure, 1);
  const formats::Slice* const g2_powers = plain_powers(structure, 2);
  const formats::Slice* const g2_place = structure.tau_g2 ? &*structure.tau_g2 : g2_powers;
  const std::uint64_t g2_offset = structure.tau_g2 ? 0 : 1;

  std::optional<Point> tau_g2;
  if (!inspection.options.structure.tau_g2.empty()) {
    if (g1_powers == nullptr || g2_place != nullptr) {
      throw Error(ErrorKind::usage,
                  inspection.file.name() + ": --tau-g2 is for a file that has only powers in G1");
    }
    tau_g2 = read_tau_g2(inspection, g2_of(g1_powers->group));
  } else if (g2_place != nullptr) {
    tau_g2 = inspection.point(*g2_place, g2_offset);
  }
  const bool known = g1_powers != nullptr &&
                     refuse_known_tau(inspection, *g1_powers, 1, inspection.point(*g1_powers, 1));
  if (!known && g2_place != nullptr) refuse_known_tau(inspection, *g2_place, g2_offset, tau_g2);

  std::vector<formats::Slice> generators = structure.generators;
  for (const formats::Powers& powers : structure.powers) {
    if (powers.from_generator && powers.points.count > 0) generators.push_back(powers.points);
  }
  for (const formats::Slice& place : generators) {
    const std::optional<Point> point = inspection.point(place);
    if (point && *point != inspection.calculator.generator(place.group)) {
      inspection.fail(inspection.agreement(), place, 0, "this point must be the group's generator");
    }
  }
  return tau_g2;
}

Conclusion plan_setup_check(Inspection& inspection, const std::optional<Point>& tau_g2,
                            WeightedSums& sums) {
  const formats::Structure& structure = inspection.structure;
  if (structure.powers.empty() && structure.lagrange.empty()) return [] {};
  const formats::Slice& any =
      structure.powers.empty() ? structure.lagrange[0].points : structure.powers[0].points;
  auto check = std::make_shared<SetupCheck>(inspection, tau_g2, any.group);
  check->plan(sums);
  return [check] { check->conclude(); };
}

}  // namespace pointmill::jobs
