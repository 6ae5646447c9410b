// Runs a planned MSM through the bucket engine, in passes that fit the memory at hand.
#pragma once

#include "kernels/math/msm/pippenger.hpp"
#include "kernels/steps/runner.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// Bytes for each entry, the engine's sorted copy included.
inline constexpr size_t entry_bytes = 20;

template <class Target, class Curve>
class PippengerRun {
  using Run = Runner<Target, Curve>;
  using F = typename Run::F;
  using Sum = typename Run::Sum;
  using Digits = DigitsTask<F::width>;
  using Projective = typename Run::Projective;

 public:
  /// Bytes for each bucket, its two entries included.
  static constexpr size_t bucket_bytes = sizeof(Sum) + (2 * entry_bytes);

  /// `table` has the blocks that `plan` uses, `block_size` points apart.
  PippengerRun(const Run& run, const StoredAffine<Curve>* table, size_t block_size,
               const Scalar* scalars, const MsmPlan& plan, size_t memory_bytes)
      : run_(run),
        table_(table),
        block_size_(block_size),
        scalars_(scalars),
        plan_(plan),
        shape_{plan.window_bits},
        pass_bytes_(std::min(memory_bytes, Target::tuning.pass_entries * entry_bytes)) {}

  /// Writes each row's sum. `starts` has one more element than there are rows.
  void sum_rows(std::span<const RowStart> starts, Projective* out) const {
    const Array<const RowStart> resident(run_.queue(), starts);
    const size_t rows = starts.size() - 1;
    const size_t bits = size_t{plan_.windows} * plan_.window_bits;
    // Horner's rule has a lane for each row, so it waits until it has many.
    const size_t rows_at_once =
        std::max(Target::tuning.lanes, pass_bytes_ / (2 * bits * sizeof(Sum)));
    for (size_t first = 0; first < rows; first += rows_at_once) {
      const size_t count = std::min(rows_at_once, rows - first);
      const Array<Sum> bit_sums(run_.queue(), count * bits);
      for (size_t row = first, size = 0; row < first + count; row += size) {
        size = rows_in_pass(starts.subspan(row, first + count - row + 1));
        sum_bits(resident.data() + row, size, starts[row + size].scalar - starts[row].scalar,
                 bit_sums.data() + ((row - first) * bits));
      }
      const Array<Projective> windows(run_.queue(), count * plan_.windows);
      run_.packs(windows.size(), HornerTask<F, Curve, Sum>{bit_sums.data(), windows.data(),
                                                           windows.size(), plan_.window_bits, 1});
      run_.packs(count, HornerTask<F, Curve, Projective>{windows.data(), out + first, count,
                                                         plan_.windows, plan_.window_bits});
    }
  }

 private:
  size_t window_bytes(size_t rows, size_t scalars) const {
    return (scalars * plan_.digits_per_window() * entry_bytes) +
           (rows * plan_.buckets() * bucket_bytes);
  }

  /// As many of these rows as fit with all their windows, and at least one.
  size_t rows_in_pass(std::span<const RowStart> starts) const {
    size_t rows = 1;
    while (rows + 1 < starts.size() &&
           window_bytes(rows + 1, starts[rows + 1].scalar - starts[0].scalar) * plan_.windows <=
               pass_bytes_) {
      ++rows;
    }
    return rows;
  }

  /// Several rows come only where all windows fit in one pass.
  void sum_bits(const RowStart* rows, size_t row_count, size_t scalars, Sum* out) const {
    const size_t fitting = std::max<size_t>(1, pass_bytes_ / window_bytes(row_count, scalars));
    const auto step =
        static_cast<unsigned>(divide_up(plan_.windows, divide_up(plan_.windows, fitting)));
    const Array<Sum> partials(run_.queue(), row_count * plan_.windows * shape_.size());
    for (unsigned first = 0; first < plan_.windows; first += step) {
      const unsigned windows = std::min(step, plan_.windows - first);
      const Array<Sum> buckets(run_.queue(), row_count * windows * plan_.buckets());
      {
        const EntryList digits(
            run_.queue(), Digits::tasks(scalars) * F::width * plan_.digits_per_window() * windows);
        run_.each(Digits::tasks(scalars),
                  Digits{scalars_, scalars, rows, static_cast<u32>(row_count), block_size_, plan_,
                         first, windows, digits.entries()});
        run_.sum_by_key(table_, digits, buckets.data(), buckets.size());
      }
      const EntryList list(run_.queue(), 2 * buckets.size());
      run_.each(buckets.size(),
                PartialsTask<Sum>{buckets.data(), buckets.size(), shape_, list.entries()});
      run_.sum_by_key(buckets.data(), list, partials.data() + (size_t{first} * shape_.size()),
                      row_count * windows * shape_.size());
    }
    const EntryList list(run_.queue(), partials.size() * shape_.weight_bits());
    run_.each(partials.size(),
              BitSumsTask<Sum>{partials.data(), partials.size(), shape_, list.entries()});
    run_.sum_by_key(partials.data(), list, out, row_count * plan_.windows * plan_.window_bits);
  }

  Run run_;
  const StoredAffine<Curve>* table_;
  size_t block_size_;
  const Scalar* scalars_;
  MsmPlan plan_;
  Partials shape_;
  size_t pass_bytes_;
};

}  // namespace pointmill::kernels::inline PM_TARGET
