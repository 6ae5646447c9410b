#include "tests/simulator/resources.hpp"

#include <cuda_runtime_api.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <set>
#include <utility>

namespace pointmill::test {
namespace {

struct Totals {
  std::mutex mutex;
  Resources resources;
  std::map<void*, std::pair<int, std::size_t>> blocks;  ///< Each one's device and size.
  std::map<int, std::uint64_t> bytes;                   ///< By device.
  std::set<int> devices;
};

Totals& totals() {
  static Totals all;
  return all;
}

void note_context() {
  int device = 0;
  cudaGetDevice(&device);
  const std::scoped_lock lock(totals().mutex);
  totals().resources.contexts |= 1U << device;
}

cudaError_t acquired(cudaError_t status) {
  note_context();
  const std::scoped_lock lock(totals().mutex);
  totals().resources.held += status == cudaSuccess ? 1 : 0;
  totals().resources.refused_allocations += status == cudaErrorMemoryAllocation ? 1 : 0;
  return status;
}

/// Whatever the status: a device that has faulted refuses every call.
cudaError_t released(cudaError_t status) {
  note_context();
  const std::scoped_lock lock(totals().mutex);
  --totals().resources.held;
  return status;
}

void enter_block(void* block, std::size_t size) {
  int device = 0;
  cudaGetDevice(&device);
  Totals& all = totals();
  const std::scoped_lock lock(all.mutex);
  all.blocks[block] = {device, size};
  all.devices.insert(device);
  all.resources.peak_device_bytes =
      std::max(all.resources.peak_device_bytes, all.bytes[device] += size);
}

void remove_block(void* block) {
  Totals& all = totals();
  const std::scoped_lock lock(all.mutex);
  const auto [device, size] = all.blocks.at(block);
  all.bytes[device] -= size;
  all.blocks.erase(block);
}

}  // namespace

Resources cuda_resources() {
  const std::scoped_lock lock(totals().mutex);
  totals().resources.devices_used = static_cast<int>(totals().devices.size());
  return totals().resources;
}

void restart_peaks() {
  const std::scoped_lock lock(totals().mutex);
  totals().devices.clear();
  totals().resources.peak_device_bytes = 0;
}

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming,misc-use-internal-linkage):
// the linker's names
#define WRAP(name, parameters)             \
  extern "C" decltype(name) __real_##name; \
  extern "C" cudaError_t __wrap_##name parameters

WRAP(cudaMallocFromPoolAsync,
     (void** block, std::size_t size, cudaMemPool_t pool, cudaStream_t stream)) {
  const cudaError_t status = __real_cudaMallocFromPoolAsync(block, size, pool, stream);
  if (status == cudaSuccess) enter_block(*block, size);
  return acquired(status);
}
WRAP(cudaFreeAsync, (void* block, cudaStream_t stream)) {
  remove_block(block);
  return released(__real_cudaFreeAsync(block, stream));
}
WRAP(cudaMallocHost, (void** block, std::size_t size)) {
  return acquired(__real_cudaMallocHost(block, size));
}
WRAP(cudaFreeHost, (void* block)) { return released(__real_cudaFreeHost(block)); }
WRAP(cudaStreamCreateWithFlags, (cudaStream_t * stream, unsigned flags)) {
  return acquired(__real_cudaStreamCreateWithFlags(stream, flags));
}
WRAP(cudaStreamDestroy, (cudaStream_t stream)) {
  return released(__real_cudaStreamDestroy(stream));
}
WRAP(cudaEventCreateWithFlags, (cudaEvent_t * event, unsigned flags)) {
  if ((flags & cudaEventBlockingSync) == 0) {
    const std::scoped_lock lock(totals().mutex);
    ++totals().resources.spinning_events;
  }
  return acquired(__real_cudaEventCreateWithFlags(event, flags));
}
WRAP(cudaEventDestroy, (cudaEvent_t event)) { return released(__real_cudaEventDestroy(event)); }
WRAP(cudaMemPoolCreate, (cudaMemPool_t * pool, const cudaMemPoolProps* properties)) {
  return acquired(__real_cudaMemPoolCreate(pool, properties));
}
WRAP(cudaMemPoolDestroy, (cudaMemPool_t pool)) { return released(__real_cudaMemPoolDestroy(pool)); }
WRAP(cudaSetDevice, (int device)) {
  const cudaError_t status = __real_cudaSetDevice(device);
  note_context();
  return status;
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming,misc-use-internal-linkage)

}  // namespace pointmill::test
