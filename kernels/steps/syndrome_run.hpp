// Runs the passes of a syndrome.
#pragma once

#include "kernels/math/subgroup/syndrome.hpp"
#include "kernels/steps/runner.hpp"
#include "kernels/steps/stored_points.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// As `SumSteps::syndrome`.
template <class Target, class Curve>
Points run_syndrome(const Runner<Target, Curve>& run, const Points& points,
                    const SyndromeDraw& draw) {
  using F = FieldOf<Target, Curve>;
  using Point = StoredAffine<Curve>;
  constexpr size_t fitting =
      Target::tuning.batch_bytes / (sizeof(Summand<F>) + (sizeof(PendingPair<F>) / 2));
  constexpr unsigned batch_bits = std::min(bit_length(fitting) - 1, Target::tuning.max_batch_bits);
  using Task = SyndromeTask<F, Curve, batch_bits>;

  Queue& queue = run.queue();
  const Array<u32> order = Target::random_order(queue, draw.key, points.size());
  SyndromeRows rows{.length = static_cast<u32>(points.size())};
  std::fill(std::begin(rows.first) + 1, std::end(rows.first), 1);
  Points sums = points;
  for (const u32* places = order.data(); rows.length > 1; places = nullptr) {
    const unsigned bits_left = bit_length(u64{rows.length} - 1);
    const SyndromePass pass(draw.degree, std::min(bits_left, batch_bits), rows);
    rows = pass.out;
    const Points out = run.allocate(rows.points() + (rows.length == 1 ? draw.sample : 0));
    const size_t batches = Task::batches(pass);
    const size_t at_once = std::min(batches, Target::tuning.batches_at_once);
    const Array<Summand<F>> summands(queue, at_once * Task::batch_size);
    const Array<PendingPair<F>> pending(queue, summands.size() / 2);
    for (size_t first = 0; first < batches; first += at_once) {
      run.each(std::min(at_once, batches - first),
               Task{pass, run.data(sums), places, run.data(out), summands.data(), pending.data(),
                    at_once, first});
    }
    sums = out;
  }
  run.each(draw.sample,
           GatherTask<Point>{run.data(points), order.data(), run.data(sums) + rows.points()});
  return sums;
}

}  // namespace pointmill::kernels::inline PM_TARGET
