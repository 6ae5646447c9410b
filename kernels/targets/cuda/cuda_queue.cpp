#include "kernels/targets/cuda/cuda_queue.hpp"

#include <nvtx3/nvToolsExt.h>

#include <algorithm>
#include <string>
#include <utility>

#include "kernels/api/cuda_devices.hpp"
#include "kernels/api/quota.hpp"
#include "kernels/targets/cuda/lists.hpp"
#include "kernels/targets/cuda/staging.hpp"
#include "kernels/targets/cuda/stream.hpp"
#include "kernels/targets/cuda/timeline.hpp"
#include "kernels/targets/queue.hpp"
#include "pointmill/error.hpp"

namespace pointmill::kernels {

OnDevice::OnDevice(int device) {
  int current = 0;
  if (device < 0 || cudaGetDevice(&current) != cudaSuccess || current == device) return;
  before_ = current;
  forget(cudaSetDevice(device));  // a failure comes up again at the first real call
}

OnDevice::~OnDevice() {
  if (before_ >= 0) forget(cudaSetDevice(before_));
}

void forget(cudaError_t status) noexcept {
  if (status != cudaSuccess) cudaGetLastError();
}

void check(cudaError_t status, const char* doing) {
  if (status == cudaSuccess) return;
  forget(status);
  throw Error(status == cudaErrorMemoryAllocation ? ErrorKind::memory : ErrorKind::device,
              std::string("CUDA failed while ") + doing + ": " + cudaGetErrorString(status));
}

CudaQueue::CudaQueue(int device)
    : stream_(std::make_shared<CudaStream>(device)),
      staging_(std::make_unique<Staging>()),
      timeline_(std::make_unique<Timeline>()) {
  int count = 0;
  check(cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, device),
        "querying a device");
  multiprocessors_ = count;
}

CudaQueue::~CudaQueue() {
  // An abandoned step leaves a copy under way, a range open, or a secret in the buffers.
  stream_->settle();
  staging_->wipe();
  if (range_ != 0) nvtxRangeEnd(range_);
}

cudaStream_t CudaQueue::stream() const {
  check(cudaSetDevice(stream_->device()), "selecting a device");
  return stream_->handle();
}

std::size_t CudaQueue::resident_threads(const void* kernel, unsigned block_threads) const {
  check(cudaSetDevice(stream_->device()), "selecting a device");
  int blocks = 0;
  check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel,
                                                      static_cast<int>(block_threads), 0),
        "querying a kernel");
  return multiprocessors_ * std::max(blocks, 1) * block_threads;
}

std::shared_ptr<std::byte> CudaQueue::allocate(std::size_t bytes) {
  if (bytes == 0) return {};
  check(cudaSetDevice(stream_->device()), "selecting a device");
  auto release = [owner = stream_, charge = Quota::charge(bytes)](std::byte* block) {
    owner->release(block);
  };
  return {stream_->allocate(bytes), std::move(release)};
}

std::shared_ptr<const std::byte> CudaQueue::share(const void* host, std::size_t bytes) {
  if (bytes == 0) return {};
  const std::shared_ptr<std::byte> resident = allocate(bytes);
  begin_span(Activity::copy, "ToDevice", bytes);
  staging_->upload(stream(), resident.get(), host, bytes);
  end_span();
  return resident;
}

void CudaQueue::download(void* host, const void* resident, std::size_t bytes) {
  begin_span(Activity::copy, "FromDevice", bytes);
  staging_->download(stream(), host, resident, bytes);
  end_span();
  finish();
}

void CudaQueue::download_secret(void* host, const void* resident, std::size_t bytes) {
  download(host, resident, bytes);
  staging_->wipe();
}

void CudaQueue::copy(void* to, const void* from, std::size_t bytes) {
  if (bytes == 0) return;
  check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice, stream()),
        "copying on the device");
}

void CudaQueue::zero(void* resident, std::size_t bytes) {
  if (bytes > 0) check(cudaMemsetAsync(resident, 0, bytes, stream()), "clearing memory");
}

std::size_t CudaQueue::compact(std::uint32_t* list, std::size_t count) {
  return compact_list(*this, list, count);
}

void CudaQueue::finish() {
  check(cudaStreamSynchronize(stream()), "running kernels");
  if (traced()) timeline_->report(observer());
}

void CudaQueue::begin_kernel(const char* signature, std::size_t count) {
  checkpoint();
  begin_span(Activity::kernel, kernel_name(signature), count);
}

void CudaQueue::end_kernel() { end_span(); }

void CudaQueue::begin_span(Activity activity, std::string_view name, std::size_t size) {
  range_ = nvtxRangeStartA(std::string(name).c_str());
  if (traced()) timeline_->begin(stream(), {.activity = activity, .name = name, .size = size});
}

void CudaQueue::end_span() {
  nvtxRangeEnd(std::exchange(range_, 0));
  if (traced()) timeline_->end(stream());
}

std::unique_ptr<Queue> make_cuda_queue(int device) { return std::make_unique<CudaQueue>(device); }

CudaDevices cuda_devices() {
  CudaDevices found{.built = true};
  int count = 0;  // stays unwritten where there is no driver
  cudaError_t status = cudaGetDeviceCount(&count);
  for (int ordinal = 0; status == cudaSuccess && ordinal < count; ++ordinal) {
    cudaDeviceProp properties{};
    status = cudaGetDeviceProperties(&properties, ordinal);
    if (status != cudaSuccess) break;
    found.devices.push_back({ordinal, properties.name, (10 * properties.major) + properties.minor,
                             properties.totalGlobalMem});
  }
  cudaGetLastError();
  if (!found.devices.empty()) return found;
  if (status == cudaErrorInsufficientDriver) {
    found.problem = "there is no NVIDIA driver, or it is older than CUDA 13";
  } else {
    found.problem = cudaGetErrorString(status == cudaSuccess ? cudaErrorNoDevice : status);
  }
  return found;
}

std::uint64_t cuda_free_memory(int device) {
  const OnDevice current(device);
  std::size_t free = 0;
  std::size_t total = 0;
  check(cudaMemGetInfo(&free, &total), "querying a device's memory");
  return free + Pool::of(device)->idle_bytes();
}

void cuda_wait_for(int device, void* stream) {
  const OnDevice current(device);
  check(cudaStreamSynchronize(static_cast<cudaStream_t>(stream)),
        "waiting for the caller's stream");
}

void cuda_read(int device, const void* resident, std::span<std::uint8_t> host) {
  const OnDevice current(device);
  check(cudaMemcpy(host.data(), resident, host.size(), cudaMemcpyDeviceToHost),
        "reading the caller's memory");
}

}  // namespace pointmill::kernels
