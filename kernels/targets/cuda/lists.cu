// The only file that uses CUB, which is slow to compile.
#define CCCL_DISABLE_NVTX  // The queue marks its own ranges, where the toolkit has the headers.

#include <algorithm>
#include <array>
#include <bit>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_select.cuh>
#include <vector>

#include "kernels/targets/cuda/lists.hpp"
#include "kernels/targets/cuda/stream.hpp"

namespace pointmill::kernels {
namespace {

template <class T>
T* items_of(const Memory& memory) {
  return reinterpret_cast<T*>(memory.get());
}

/// Calls `algorithm(scratch, bytes, stream)` for the size of its scratch memory, and then to queue
/// it.
template <class Algorithm>
void run_cub(CudaQueue& queue, const char* name, std::size_t count, const Algorithm& algorithm) {
  const cudaStream_t stream = queue.stream();
  std::size_t bytes = 0;
  const auto call = [&](void* scratch) {
    cudaError_t status = cudaSuccess;
    const auto work = [&] { status = algorithm(scratch, bytes, stream); };
    // CUB takes the thread's last error for its own, and the application may have left one.
    if (cudaPeekAtLastError() == cudaSuccess) {
      work();
    } else {
      queue.finish();  // The error may be a fault of ours, which would stay in CUB's caches.
      on_new_thread(queue.device(), work);
    }
    // After a fault CUB names whichever call of its own failed next. The stream has the cause.
    if (status != cudaSuccess) queue.finish();
    check(status, "launching a kernel");
  };
  call(nullptr);
  const Memory scratch = queue.allocate(std::max<std::size_t>(bytes, 1));
  queue.begin_kernel(name, count);
  call(scratch.get());
  queue.end_kernel();
}

struct IsEntry {
  __device__ bool operator()(std::uint32_t item) const { return item != no_entry; }
};

struct FlagScan {
  const std::uint8_t* flags;
  std::size_t count;
  std::uint8_t least;
  std::uint32_t* totals;  ///< Of the flags that are listed, and of the others that are not zero.
  std::uint64_t* listed;  ///< Null to count only. In any order: the index above, the value below.
};

__global__ void scan_flags(const FlagScan scan) {
  const std::size_t i = (std::size_t{blockIdx.x} * blockDim.x) + threadIdx.x;
  const std::uint8_t value = i < scan.count ? scan.flags[i] : 0;
  if (value >= scan.least) {
    const std::uint32_t place = atomicAdd(scan.totals, 1);
    if (scan.listed != nullptr) scan.listed[place] = (i << 8) | value;
  } else if (value != 0) {
    atomicAdd(scan.totals + 1, 1);
  }
}

}  // namespace

SortedPairs sort_pairs(CudaQueue& queue, std::uint32_t* keys, std::uint32_t* values,
                       std::size_t count, std::size_t key_count) {
  Memory memory = queue.allocate(2 * count * sizeof(std::uint32_t));
  cub::DoubleBuffer<std::uint32_t> both_keys(keys, items_of<std::uint32_t>(memory));
  cub::DoubleBuffer<std::uint32_t> both_values(values, both_keys.Alternate() + count);
  // In these bits `no_entry` is all ones, and so above every key.
  const int bits = std::max<int>(std::bit_width(key_count), 1);
  run_cub(queue, "Sort", count, [&](void* scratch, std::size_t& bytes, cudaStream_t stream) {
    return cub::DeviceRadixSort::SortPairs(scratch, bytes, both_keys, both_values,
                                           static_cast<std::uint32_t>(count), 0, bits, stream);
  });
  if (both_keys.Current() == keys && both_values.Current() == values) memory = {};
  return {both_keys.Current(), both_values.Current(), std::move(memory)};
}

std::size_t compact_list(CudaQueue& queue, std::uint32_t* list, std::size_t count) {
  std::uint32_t left = 0;
  const Memory resident = queue.allocate(sizeof left);
  run_cub(queue, "Compact", count, [&](void* scratch, std::size_t& bytes, cudaStream_t stream) {
    return cub::DeviceSelect::If(scratch, bytes, list, items_of<std::uint32_t>(resident),
                                 static_cast<std::int64_t>(count), IsEntry{}, stream);
  });
  queue.download(&left, resident.get(), sizeof left);
  return left;
}

RaisedFlags find_raised(CudaQueue& queue, const std::uint8_t* flags, std::size_t count,
                        std::uint8_t least) {
  std::array<std::uint32_t, 2> totals{};
  const Memory resident_totals = queue.allocate(sizeof totals);
  const auto scan = [&](std::uint64_t* listed) {
    const FlagScan task{flags, count, least, items_of<std::uint32_t>(resident_totals), listed};
    queue.zero(task.totals, sizeof totals);
    queue.launch(reinterpret_cast<const void*>(scan_flags), "ScanFlags", count, &task);
  };
  scan(nullptr);
  queue.download(totals.data(), resident_totals.get(), sizeof totals);
  RaisedFlags found{.listed = {}, .unlisted = totals[1]};
  if (totals[0] == 0) return found;

  const std::size_t bytes = totals[0] * sizeof(std::uint64_t);
  if (bytes >= count) return queue.Queue::raised(flags, count, least);
  const Memory resident = queue.allocate(bytes);
  scan(items_of<std::uint64_t>(resident));
  std::vector<std::uint64_t> listed(totals[0]);
  queue.download(listed.data(), resident.get(), bytes);
  std::sort(listed.begin(), listed.end());
  for (const std::uint64_t flag : listed) {
    found.listed.push_back(
        {static_cast<std::uint32_t>(flag >> 8), static_cast<std::uint8_t>(flag)});
  }
  return found;
}

}  // namespace pointmill::kernels
