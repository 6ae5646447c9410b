#include "kernels/math/msm/plan.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include "kernels/api/steps.hpp"
#include "kernels/math/msm/scalars.hpp"

namespace pointmill::kernels {
namespace {

constexpr unsigned max_planned_window = 22;

/// `plan` has its halves, shifts and span.
MsmPlan with_window(MsmPlan plan, unsigned window_bits, const MsmShape& shape,
                    const MsmCosts& costs) {
  plan.window_bits = std::min(window_bits, plan.span);
  plan.windows = divide_up(plan.span, plan.window_bits);
  const auto scalars = static_cast<double>(shape.scalars);
  const auto rows = static_cast<double>(shape.rows);
  const double digits = scalars * plan.digits_per_window() * plan.windows;
  const double filled = std::clamp(shape.mean_length / std::max(shape.longest, 1U), 0.0, 1.0);
  // The last window of a span may be narrow, and then its upper buckets stay empty.
  const unsigned last_bits = plan.span - ((plan.windows - 1) * plan.window_bits);
  const double buckets = (static_cast<double>(plan.buckets()) * (plan.windows - 0.75)) +
                         (0.75 * static_cast<double>(std::size_t{1} << (last_bits - 1)));
  plan.cost +=
      (digits * (filled + costs.digit)) +
      (rows * ((buckets * costs.bucket) + (plan.windows * costs.window) + (plan.span * costs.bit)));
  return plan;
}

MsmPlan best_window(const MsmPlan& outline, const MsmShape& shape, const MsmCosts& costs) {
  const auto widest = static_cast<unsigned>(std::bit_width(shape.max_buckets | 1));
  MsmPlan best = with_window(outline, std::clamp(shape.window_bits, 1U, widest), shape, costs);
  for (unsigned bits = 2; shape.window_bits == 0 && bits <= max_planned_window; ++bits) {
    const MsmPlan plan = with_window(outline, bits, shape, costs);
    if (plan.cost < best.cost && plan.buckets() <= shape.max_buckets) best = plan;
  }
  return best;
}

/// The outline for magnitudes of `bits` bits, the carry included.
MsmPlan outline(unsigned halves, unsigned bits, unsigned copies) {
  const unsigned span =
      copies > 2 && bits <= half_scalar_bits ? std::min(bits, table_span(copies)) : bits;
  return {.halves = halves, .shifts = static_cast<unsigned>(divide_up(bits, span)), .span = span};
}

}  // namespace

unsigned table_span(unsigned copies) { return divide_up(half_scalar_bits, copies / 2); }

MsmPlan plan_msm(const MsmShape& shape, const MsmCosts& costs) {
  const MsmPlan whole = best_window(outline(1, shape.longest + 1, shape.copies), shape, costs);
  if (shape.longest < half_scalar_bits || (shape.copies == 1 && !shape.may_split)) return whole;

  MsmPlan split = outline(2, half_scalar_bits, shape.copies);
  split.cost = (static_cast<double>(shape.scalars) * costs.split) +
               (shape.copies == 1 ? static_cast<double>(shape.points) * costs.phi_copy : 0);
  split = best_window(split, shape, costs);
  return split.cost < whole.cost ? split : whole;
}

unsigned plan_table(std::size_t count, unsigned max_copies, const MsmCosts& costs) {
  constexpr unsigned uniform_bits = 253;
  constexpr double worthwhile = 0.99;
  MsmShape shape{.scalars = count,
                 .points = count,
                 .longest = uniform_bits,
                 .mean_length = uniform_bits,
                 .max_buckets = std::numeric_limits<std::size_t>::max()};
  unsigned best = 1;
  double least = plan_msm(shape, costs).cost;
  for (shape.copies = 2; shape.copies <= std::min(max_copies, half_scalar_bits) &&
                         shape.copies * count <= max_step_points;
       shape.copies += 2) {
    const double cost = plan_msm(shape, costs).cost;
    if (cost < least * worthwhile) {
      best = shape.copies;
      least = cost;
    }
  }
  return best;
}

}  // namespace pointmill::kernels
