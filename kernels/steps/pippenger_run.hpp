// Runs a planned MSM through the bucket engine, in passes that fit the memory at hand.
#pragma once

#include "kernels/math/msm/pippenger.hpp"
#include "kernels/steps/runner.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// Bytes for each entry, the engine's sorted copy included.
inline constexpr size_t entry_bytes = 20;

/// A target that uploads while it computes, and whose `sum_by_key` can add to earlier sums.
template <class Target>
concept UploadsAhead = requires { Target::scalars_per_upload(); };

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
        const size_t scalars = starts[row + size].scalar - starts[row].scalar;
        const auto fill = [&](const Array<Sum>& buckets, unsigned first_window, unsigned windows) {
          run_.sum_by_key(table_,
                          digits(resident.data() + row, size, scalars, first_window, windows),
                          buckets.data(), buckets.size());
        };
        sum_bits(size, std::max<size_t>(1, pass_bytes_ / window_bytes(size, scalars)), fill,
                 bit_sums.data() + ((row - first) * bits));
      }
      combine_bits(bit_sums, count, out + first);
    }
  }

  /// Whether one row's buckets fit all at once, beside the digits of so many scalars.
  bool holds_all_windows(size_t scalars) const {
    return window_bytes(1, scalars) * plan_.windows <= pass_bytes_;
  }

  /// Writes the sum of one row of `count` scalars. They go into one set of buckets `piece` at a
  /// time, each after `load(first, size)` has queued its arrival. Needs `holds_all_windows(piece)`.
  template <class Load>
  void sum_row_in_pieces(size_t count, size_t piece, const Load& load, Projective* out) const
    requires UploadsAhead<Target>
  {
    std::vector<RowStart> starts;
    for (size_t first = 0; first < count; first += piece) {
      starts.push_back({static_cast<u32>(first), static_cast<u32>(first)});
    }
    const Array<const RowStart> resident(run_.queue(), starts);
    const auto fill = [&](const Array<Sum>& buckets, unsigned /*first_window*/, unsigned windows) {
      run_.queue().zero(buckets.data(), buckets.size() * sizeof(Sum));
      for (size_t i = 0; i < starts.size(); ++i) {
        const size_t size = std::min(piece, count - (i * piece));
        load(i * piece, size);
        const EntryList list = digits(resident.data() + i, 1, size, 0, windows);
        Target::template sum_by_key<Curve>(run_.queue(), table_, list.entries(), list.size(),
                                           buckets.data(), buckets.size(), i > 0);
      }
    };
    const Array<Sum> bit_sums(run_.queue(), size_t{plan_.windows} * plan_.window_bits);
    sum_bits(1, plan_.windows, fill, bit_sums.data());
    combine_bits(bit_sums, 1, out);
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

  EntryList digits(const RowStart* rows, size_t row_count, size_t scalars, unsigned first_window,
                   unsigned windows) const {
    EntryList list(run_.queue(),
                   Digits::tasks(scalars) * F::width * plan_.digits_per_window() * windows);
    run_.each(Digits::tasks(scalars),
              Digits{scalars_, scalars, rows, static_cast<u32>(row_count), block_size_, plan_,
                     first_window, windows, list.entries()});
    return list;
  }

  void combine_bits(const Array<Sum>& bit_sums, size_t rows, Projective* out) const {
    const Array<Projective> windows(run_.queue(), rows * plan_.windows);
    run_.packs(windows.size(), HornerTask<F, Curve, Sum>{bit_sums.data(), windows.data(),
                                                         windows.size(), plan_.window_bits, 1});
    if constexpr (F::width > 1) {
      if (rows <= Target::tuning.narrow_rows) {
        using Task = typename Target::template NarrowHorner<Curve>;
        run_.each(rows, Task{windows.data(), out, plan_.windows, plan_.window_bits});
        return;
      }
    }
    run_.packs(rows, HornerTask<F, Curve, Projective>{windows.data(), out, rows, plan_.windows,
                                                      plan_.window_bits});
  }

  /// Reduces the buckets that `fill(buckets, first_window, windows)` writes, for up to `fitting`
  /// windows at a time. Several rows come only where all windows fit.
  template <class FillBuckets>
  void sum_bits(size_t row_count, size_t fitting, const FillBuckets& fill, Sum* out) const {
    const auto step =
        static_cast<unsigned>(divide_up(plan_.windows, divide_up(plan_.windows, fitting)));
    const Array<Sum> partials(run_.queue(), row_count * plan_.windows * shape_.size());
    for (unsigned first = 0; first < plan_.windows; first += step) {
      const unsigned windows = std::min(step, plan_.windows - first);
      const Array<Sum> buckets(run_.queue(), row_count * windows * plan_.buckets());
      fill(buckets, first, windows);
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
