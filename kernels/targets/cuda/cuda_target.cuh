// The `cuda` back end: one item for each GPU thread. Include it first.
#pragma once

#define PM_TARGET gpu

#include "kernels/api/cuda_tuning.hpp"
#include "kernels/math/msm/entries.hpp"
#include "kernels/targets/array.hpp"
#include "kernels/targets/cuda/lists.hpp"
#include "kernels/targets/cuda/occupancy.cuh"
#include "kernels/targets/cuda/ptx_fp2.cuh"
#include "kernels/targets/cuda/run_sums.cuh"
#include "kernels/targets/cuda/syndrome.cuh"
#include "kernels/targets/tuning.hpp"

namespace pointmill::kernels::inline PM_TARGET {

template <class Task>
struct Counted {
  size_t count;
  Task task;
};

template <class Task>
__global__ __launch_bounds__(max_block_threads, least_blocks<Task>) void for_each(
    const __grid_constant__ Counted<Task> work) {
  const size_t i = (size_t{blockIdx.x} * blockDim.x) + threadIdx.x;
  if (i < work.count) work.task(i);
}

/// One level of a `RunSumsTask` over XYZZ points or, in a grid of one block, all that are left.
template <class Task>
__global__ __launch_bounds__(max_block_threads) void sum_levels(Task task) {
  const size_t run = (size_t{blockIdx.x} * blockDim.x) + threadIdx.x;
  PM_NO_UNROLL
  for (;; task = task.next_level()) {
    if (run < task.runs) task(run);
    if (gridDim.x > 1 || task.runs == 1) return;
    __syncthreads();
  }
}

struct CudaTarget {
  template <class Prime>
  using Fp = PtxField<Prime>;
  template <class Curve>
  using Sum = StoredXyzz<Curve>;
  using RandomWord = u32;

  // From counts of multiplications and launches, not from a device's timings.
  static constexpr Tuning tuning{
      .lanes = 32,
      .busy_items = size_t{1} << 14,
      .inversion_chain = 32,
      .pass_entries = size_t{1} << 28,
      .products = 10,
      .returned_bucket = 2.5,
      .call = 1e6,
      .msm =
          {.digit = 0.03, .bucket = 3.3, .window = 40, .bit = 2.5, .split = 0.05, .phi_copy = 0.15},
      .max_batch_bits = 6,
      .batches_at_once = size_t{1} << 16};

  template <class Task>
  static void launch(Queue& queue, size_t count, const Task& task) {
    const Counted<Task> work{count, task};
    static_cast<CudaQueue&>(queue).launch(reinterpret_cast<const void*>(for_each<Task>),
                                          __PRETTY_FUNCTION__, count, &work);
  }

  static Array<u32> random_order(Queue& queue, const Key& key, size_t count) {
    return order_by_random_keys<CudaTarget>(queue, key, count);
  }

  static size_t scalars_per_upload() { return cuda_tuning.msm_upload; }

  static Memory upload_ahead(Queue& queue, const Fill& fill, size_t bytes) {
    return static_cast<CudaQueue&>(queue).upload_ahead(fill, bytes);
  }

  /// `out` is all infinity on entry, unless this `adds` to it. Nothing here waits for the device.
  template <class Curve, class Source>
  static void sum_by_key(Queue& queue, const Source* points, Entries entries, size_t count,
                         Sum<Curve>* out, size_t key_count, bool adds = false) {
    auto& device = static_cast<CudaQueue&>(queue);
    const SortedPairs sorted = sort_pairs(device, entries.keys, entries.terms, count, key_count);
    using First = RunSums<Curve, Source>;
    using Level = RunSums<Curve, Sum<Curve>>;
    const u32 runs = run_count(device, kernel_of<First>(), count);
    const Array<Sum<Curve>> pieces(queue, pieces_of_all_levels(runs));
    const Array<u32> piece_keys(queue, pieces.size());
    const First first{points, sorted.keys, sorted.values, static_cast<u32>(count),
                      runs,   out,         pieces.data(), piece_keys.data(),
                      adds};
    if constexpr (First::is_affine) {
      launch(queue, runs, first);
      if (runs > 1) launch_levels(device, first.template next_level<Level>());
    } else {
      launch_levels(device, first);
    }
  }

 private:
  template <class Curve, class Source>
  static constexpr bool is_hottest =
      Curve::degree == 1 && std::same_as<Source, StoredAffine<Curve>>;

  template <class Curve, class Source>
  using RunSums = RunSumsTask<
      Extension<PtxField<typename Curve::Prime,
                         is_hottest<Curve, Source> ? Products::inlined : Products::called>,
                Curve::degree>,
      Curve, Source>;

  template <class Task>
  static const void* kernel_of() {
    if constexpr (Task::is_affine) {
      return reinterpret_cast<const void*>(for_each<Task>);
    } else {
      return reinterpret_cast<const void*>(sum_levels<Task>);
    }
  }

  template <class Level>
  static void launch_levels(CudaQueue& queue, Level level) {
    for (;; level = level.next_level()) {
      queue.launch(kernel_of<Level>(), "SumLevels", level.runs, &level);
      if (level.runs <= cuda_tuning.block_threads) return;
    }
  }

  /// Long runs leave few pieces, and whole waves of threads leave no multiprocessor idle. A wave's
  /// size follows from the kernel's registers, which differ by curve and by architecture.
  static u32 run_count(const CudaQueue& queue, const void* kernel, size_t count) {
    const size_t wave = queue.resident_threads(kernel);
    const size_t whole_waves = wave * divide_up(count, wave * cuda_tuning.longest_run);
    return static_cast<u32>(std::min(whole_waves, divide_up(count, shortest_run)));
  }

  static size_t pieces_of_all_levels(size_t runs) {
    size_t pieces = runs;
    while (runs > 1) pieces += runs = divide_up(runs, shortest_run);
    return pieces;
  }
};

}  // namespace pointmill::kernels::inline PM_TARGET
