// The `cuda` back end: one item for each GPU thread. Include it first.
#pragma once

#define PM_TARGET gpu

#include "kernels/math/msm/entries.hpp"
#include "kernels/targets/array.hpp"
#include "kernels/targets/cuda/lists.hpp"
#include "kernels/targets/cuda/occupancy.cuh"
#include "kernels/targets/cuda/ptx_fp2.cuh"
#include "kernels/targets/cuda/run_sums.cuh"
#include "kernels/targets/tuning.hpp"

namespace pointmill::kernels::inline PM_TARGET {

template <class Task>
__global__ __launch_bounds__(block_threads,
                             least_blocks<Task>) void for_each(size_t count,
                                                               const __grid_constant__ Task task) {
  const size_t i = (size_t{blockIdx.x} * block_threads) + threadIdx.x;
  if (i < count) task(i);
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
      .msm = {
          .digit = 0.03, .bucket = 3.3, .window = 40, .bit = 2.5, .split = 0.05, .phi_copy = 0.15}};

  template <class Task>
  static void launch(Queue& queue, size_t count, const Task& task) {
    const auto blocks = static_cast<unsigned>(divide_up(count, block_threads));
    queue.begin_kernel(__PRETTY_FUNCTION__, count);
    for_each<<<blocks, block_threads, 0, static_cast<CudaQueue&>(queue).stream()>>>(count, task);
    check(cudaGetLastError(), "launching a kernel");
    queue.end_kernel();
  }

  /// `out` is all infinity on entry.
  template <class Curve, class Source>
  static void sum_by_key(Queue& queue, const Source* points, Entries entries, size_t count,
                         Sum<Curve>* out, size_t /*key_count*/) {
    auto& device = static_cast<CudaQueue&>(queue);
    count = sort_entries(device, entries.keys, entries.terms, count);
    if (count == 0) return;
    const size_t length = run_length<RunSums<Curve, Source>>(device, count);
    Pieces<Curve> pieces = sum_runs<Curve>(queue, points, entries, count, length, out);
    while (pieces.keys.size() > 1) {
      pieces = sum_runs<Curve>(queue, pieces.sums.data(), {pieces.keys.data(), nullptr},
                               pieces.keys.size(), shortest_run, out);
    }
  }

 private:
  static constexpr size_t shortest_run = 8;

  template <class Curve>
  struct Pieces {
    Array<Sum<Curve>> sums;
    Array<u32> keys;
  };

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
  static size_t run_length(const CudaQueue& queue, size_t count) {
    constexpr size_t longest_run = 256;
    const size_t wave =
        queue.resident_threads(reinterpret_cast<const void*>(for_each<Task>), block_threads);
    return std::max(shortest_run, divide_up(count, wave * divide_up(count, wave * longest_run)));
  }

  template <class Curve, class Source>
  static Pieces<Curve> sum_runs(Queue& queue, const Source* points, Entries entries, size_t count,
                                size_t length, Sum<Curve>* out) {
    const size_t runs = divide_up(count, length);
    Pieces<Curve> pieces{{queue, runs}, {queue, runs}};
    launch(queue, runs,
           RunSums<Curve, Source>{points, entries.keys, entries.terms, static_cast<u32>(count),
                                  static_cast<u32>(length), out, pieces.sums.data(),
                                  pieces.keys.data()});
    return pieces;
  }
};

}  // namespace pointmill::kernels::inline PM_TARGET
