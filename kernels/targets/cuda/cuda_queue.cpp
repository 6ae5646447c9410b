#include "kernels/targets/cuda/cuda_queue.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "kernels/api/cuda_devices.hpp"
#include "kernels/api/cuda_tuning.hpp"
#include "kernels/api/quota.hpp"
#include "kernels/api/secret_scope.hpp"
#include "kernels/targets/cuda/lists.hpp"
#include "kernels/targets/cuda/profiler.hpp"
#include "kernels/targets/cuda/staging.hpp"
#include "kernels/targets/cuda/stream.hpp"
#include "kernels/targets/cuda/timeline.hpp"
#include "kernels/targets/queue.hpp"
#include "pointmill/error.hpp"

namespace pointmill::kernels {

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
    : staging_(std::make_unique<Staging>()), timeline_(std::make_unique<Timeline>()) {
  check(cudaSetDevice(device), "selecting a device");
  stream_ = std::make_shared<CudaStream>(device);
  finished_ = make_event(blocking_event);
  int count = 0;
  check(cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, device),
        "querying a device");
  multiprocessors_ = count;
}

CudaQueue::~CudaQueue() {
  // An abandoned step leaves a copy under way, a range open, or a secret in the buffers.
  release_on_device(device(), [this] {
    forget(cudaStreamSynchronize(stream_->handle()));
    staging_->wipe();
    staging_.reset();
    timeline_.reset();
    finished_.reset();
    copy_stream_.reset();
    stream_.reset();
  });
  if (range_ != 0) end_range(range_);
}

cudaStream_t CudaQueue::stream() const {
  check(cudaSetDevice(stream_->device()), "selecting a device");
  return stream_->handle();
}

std::size_t CudaQueue::resident_threads(const void* kernel) const {
  const unsigned block_threads = cuda_tuning.block_threads;
  check(cudaSetDevice(stream_->device()), "selecting a device");
  int blocks = 0;
  check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel,
                                                      static_cast<int>(block_threads), 0),
        "querying a kernel");
  return multiprocessors_ * std::max(blocks, 1) * block_threads;
}

void CudaQueue::launch(const void* kernel, const char* signature, std::size_t threads,
                       const void* argument) {
  const unsigned block_threads = cuda_tuning.block_threads;
  const auto blocks = static_cast<unsigned>((threads + block_threads - 1) / block_threads);
  void* arguments = const_cast<void*>(argument);  // The runtime only reads it.
  begin_kernel(signature, threads);
  // The launch's own result: the thread's last error may be the application's.
  check(cudaLaunchKernel(kernel, blocks, block_threads, &arguments, 0, stream()),
        "launching a kernel");
  end_kernel();
}

Memory CudaQueue::allocate(std::size_t bytes) { return allocate_on(*stream_, bytes); }

Memory CudaQueue::allocate_on(const CudaStream& on, std::size_t bytes) {
  if (bytes == 0) return {};
  check(cudaSetDevice(stream_->device()), "selecting a device");
  auto release = [owner = stream_, charge = Quota::charge(bytes),
                  to_wipe = SecretScope::is_secret() ? bytes : 0](std::byte* block) {
    owner->release(block, to_wipe);
  };
  return {on.allocate(bytes), std::move(release)};
}

Memory CudaQueue::share(const void* host, std::size_t bytes) {
  return upload(copy_from(host), bytes);
}

Memory CudaQueue::upload_ahead(const Fill& fill, std::size_t bytes) {
  auto* const queued = stream();
  if (!copy_stream_) copy_stream_ = std::make_unique<CudaStream>(device());
  const Event copied = make_event(blocking_event);
  Memory resident = allocate_on(*copy_stream_, bytes);
  try {
    begin_span(*copy_stream_, Activity::copy, "ToDevice", bytes);
    staging_->upload(copy_stream_->handle(), resident.get(), fill, bytes);
    end_span(*copy_stream_);
    check(cudaEventRecord(copied.get(), copy_stream_->handle()), "copying to the device");
    check(cudaStreamWaitEvent(queued, copied.get()), "copying to the device");
  } catch (...) {
    forget(
        cudaStreamSynchronize(copy_stream_->handle()));  // The queue is about to free the memory.
    throw;
  }
  return resident;
}

std::size_t CudaQueue::upload_bytes() const { return std::size_t{32} << 20; }

Memory CudaQueue::upload(const Fill& fill, std::size_t bytes) {
  if (bytes == 0) return {};
  Memory resident = allocate(bytes);
  begin_span(*stream_, Activity::copy, "ToDevice", bytes);
  staging_->upload(stream(), resident.get(), fill, bytes);
  end_span(*stream_);
  return resident;
}

void CudaQueue::download(void* host, const void* resident, std::size_t bytes) {
  begin_span(*stream_, Activity::copy, "FromDevice", bytes);
  staging_->download(stream(), host, resident, bytes);
  end_span(*stream_);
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

RaisedFlags CudaQueue::raised(const std::uint8_t* flags, std::size_t count, std::uint8_t least) {
  constexpr std::size_t cheaper_to_copy = 512;
  return count <= cheaper_to_copy ? Queue::raised(flags, count, least)
                                  : find_raised(*this, flags, count, least);
}

void CudaQueue::finish() {
  check(cudaEventRecord(finished_.get(), stream()), "running kernels");
  wait_for(finished_);
  if (SecretScope::is_secret()) staging_->wipe();
  if (traced()) timeline_->report(observer());
}

void CudaQueue::begin_kernel(const char* signature, std::size_t count) {
  checkpoint();
  begin_span(*stream_, Activity::kernel, kernel_name(signature), count);
}

void CudaQueue::end_kernel() { end_span(*stream_); }

void CudaQueue::begin_span(const CudaStream& on, Activity activity, std::string_view name,
                           std::size_t size) {
  range_ = start_range(name);
  if (!traced()) return;
  check(cudaSetDevice(device()), "selecting a device");
  timeline_->begin(on.handle(), {.activity = activity, .name = name, .size = size});
}

void CudaQueue::end_span(const CudaStream& on) {
  end_range(std::exchange(range_, 0));
  if (traced()) timeline_->end(on.handle());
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
  forget(status);
  if (!found.devices.empty()) return found;
  if (status == cudaErrorInsufficientDriver) {
    found.problem = "there is no NVIDIA driver, or it is older than CUDA 13";
  } else {
    found.problem = cudaGetErrorString(status == cudaSuccess ? cudaErrorNoDevice : status);
  }
  return found;
}

std::uint64_t cuda_free_memory(int device) {
  std::size_t free = 0;
  on_device(device, [&] {
    std::size_t total = 0;
    check(cudaMemGetInfo(&free, &total), "querying a device's memory");
    free += Pool::of(device)->idle_bytes();
  });
  return free;
}

void cuda_wait_for(int device, void* stream) {
  auto* const handle = static_cast<cudaStream_t>(stream);
  constexpr const char* doing = "waiting for the caller's stream";
  if (handle != cudaStreamPerThread) {
    on_device(device, [&] { check(cudaStreamSynchronize(handle), doing); });
    return;
  }
  // Only this thread can name its stream. To use it, the caller has chosen its devices itself, so
  // the current one has a context already.
  int before = device;
  forget(cudaGetDevice(&before));
  check(cudaSetDevice(device), doing);
  const cudaError_t status = cudaStreamSynchronize(handle);
  forget(cudaSetDevice(before));
  check(status, doing);
}

void cuda_read(int device, const void* resident, std::span<std::uint8_t> host) {
  on_device(device, [&] {
    check(cudaMemcpy(host.data(), resident, host.size(), cudaMemcpyDeviceToHost),
          "reading the caller's memory");
  });
}

}  // namespace pointmill::kernels
