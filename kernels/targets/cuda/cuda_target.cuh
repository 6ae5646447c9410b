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

/// One level of a `RunSumsTask` over pieces or, in a grid of one block, all that are left.
template <class Task>
__global__ __launch_bounds__(max_block_threads) void sum_pieces(Task task) {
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

  static std::shared_ptr<const std::byte> upload_ahead(Queue& queue, const Fill& fill,
                                                       size_t bytes) {
    return static_cast<CudaQueue&>(queue).upload_ahead(fill, bytes);
  }

  /// `out` is all infinity on entry, unless this `adds` to it. Nothing here waits for the device.
  template <class Curve, class Source>
  static void sum_by_key(Queue& queue, const Source* points, Entries entries, size_t count,
                         Sum<Curve>* out, size_t key_count, bool adds = false) {
    auto& device = static_cast<CudaQueue&>(queue);
    const SortedPairs sorted = sort_pairs(device, entries.keys, entries.terms, count, key_count);
    const u32 runs = run_count<RunSums<Curve, Source>>(device, count);
    const Array<Sum<Curve>> pieces(queue, pieces_of_all_levels(runs));
    const Array<u32> piece_keys(queue, pieces.size());
    const RunSums<Curve, Source> first{points, sorted.keys, sorted.values, static_cast<u32>(count),
                                       runs,   out,         pieces.data(), piece_keys.data(),
                                       adds};
    launch(queue, runs, first);

    using Level = RunSums<Curve, Sum<Curve>>;
    for (auto level = first.template next_level<Level>(); level.count > 1;
         level = level.next_level()) {
      device.launch(reinterpret_cast<const void*>(sum_pieces<Level>), "SumPieces", level.runs,
                    &level);
      if (level.runs <= cuda_tuning.block_threads) break;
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

  /// Long runs leave few pieces, and whole waves of threads leave no multiprocessor idle. A wave's
  /// size follows from the kernel's registers, which differ by curve and by architecture.
  template <class Task>
  static u32 run_count(const CudaQueue& queue, size_t count) {
    const size_t wave = queue.resident_threads(reinterpret_cast<const void*>(for_each<Task>));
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
