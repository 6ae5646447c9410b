#include "kernels/cuda/cuda_queue.hpp"

#include <limits>
#include <map>
#include <mutex>
#include <string>

#include "kernels/cuda/lists.hpp"
#include "kernels/registry.hpp"
#include "pointmill/error.hpp"

namespace pointmill::kernels {
namespace {

/// A device's stream-ordered memory pool, which keeps what is freed for the next step. It is ours
/// alone, so that the application's default pool keeps its settings, and it ends with its last
/// user.
class Pool {
 public:
  static std::shared_ptr<Pool> of(int device) {
    static std::mutex mutex;
    static std::map<int, std::weak_ptr<Pool>> pools;
    const std::scoped_lock lock(mutex);
    std::shared_ptr<Pool> pool = pools[device].lock();
    if (!pool) pools[device] = pool = std::make_shared<Pool>(device);
    return pool;
  }

  explicit Pool(int device) {
    cudaMemPoolProps properties{};
    properties.allocType = cudaMemAllocationTypePinned;
    properties.location = {cudaMemLocationTypeDevice, device};
    check(cudaMemPoolCreate(&handle_, &properties), "creating a memory pool");
    auto keep = std::numeric_limits<std::uint64_t>::max();
    cudaMemPoolSetAttribute(handle_, cudaMemPoolAttrReleaseThreshold, &keep);
  }
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  ~Pool() { cudaMemPoolDestroy(handle_); }

  [[nodiscard]] cudaMemPool_t handle() const { return handle_; }

  [[nodiscard]] std::uint64_t idle_bytes() const {
    std::uint64_t reserved = 0;
    std::uint64_t used = 0;
    check(cudaMemPoolGetAttribute(handle_, cudaMemPoolAttrReservedMemCurrent, &reserved),
          "querying a memory pool");
    check(cudaMemPoolGetAttribute(handle_, cudaMemPoolAttrUsedMemCurrent, &used),
          "querying a memory pool");
    return reserved > used ? reserved - used : 0;
  }

 private:
  cudaMemPool_t handle_ = nullptr;
};

}  // namespace

OnDevice::OnDevice(int device) {
  int current = 0;
  if (device < 0 || cudaGetDevice(&current) != cudaSuccess || current == device) return;
  before_ = current;
  cudaSetDevice(device);  // a failure comes up again at the first real call
}

OnDevice::~OnDevice() {
  if (before_ >= 0 && cudaSetDevice(before_) != cudaSuccess) cudaGetLastError();
}

void check(cudaError_t status, const char* doing) {
  if (status == cudaSuccess) return;
  cudaGetLastError();  // or the next launch would report it again
  throw Error(status == cudaErrorMemoryAllocation ? ErrorKind::memory : ErrorKind::device,
              std::string("CUDA failed while ") + doing + ": " + cudaGetErrorString(status));
}

class CudaQueue::Stream {
 public:
  explicit Stream(int ordinal) : device(ordinal) {
    const OnDevice current(device);
    pool = Pool::of(device);
    check(cudaStreamCreateWithFlags(&handle, cudaStreamNonBlocking), "creating a stream");
  }
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream() {
    const OnDevice current(device);
    cudaStreamSynchronize(handle);
    cudaStreamDestroy(handle);
  }

  void release(std::byte* memory) const {
    const OnDevice current(device);
    cudaFreeAsync(memory, handle);
  }

  int device;
  std::shared_ptr<Pool> pool;
  cudaStream_t handle = nullptr;
};

CudaQueue::CudaQueue(int device) : stream_(std::make_shared<Stream>(device)) {
  int count = 0;
  check(cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, device),
        "querying a device");
  multiprocessors_ = count;
}

cudaStream_t CudaQueue::stream() const {
  check(cudaSetDevice(stream_->device), "selecting a device");
  return stream_->handle;
}

std::shared_ptr<std::byte> CudaQueue::allocate(std::size_t bytes) {
  if (bytes == 0) return {};
  void* memory = nullptr;
  const cudaError_t status =
      cudaMallocFromPoolAsync(&memory, bytes, stream_->pool->handle(), stream());
  if (status != cudaSuccess) {
    // The step ends here, and its caller may free what queued work still reads.
    cudaStreamSynchronize(stream_->handle);
    check(status, ("allocating " + std::to_string(bytes) + " bytes on device " +
                   std::to_string(stream_->device))
                      .c_str());
  }
  return {static_cast<std::byte*>(memory),
          [owner = stream_](std::byte* block) { owner->release(block); }};
}

std::shared_ptr<const std::byte> CudaQueue::share(const void* host, std::size_t bytes) {
  const std::shared_ptr<std::byte> resident = allocate(bytes);
  if (bytes > 0) {
    check(cudaMemcpyAsync(resident.get(), host, bytes, cudaMemcpyHostToDevice, stream()),
          "copying to the device");
  }
  return resident;
}

void CudaQueue::download(void* host, const void* resident, std::size_t bytes) {
  if (bytes > 0) {
    check(cudaMemcpyAsync(host, resident, bytes, cudaMemcpyDeviceToHost, stream()),
          "copying from the device");
  }
  finish();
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

void CudaQueue::finish() { check(cudaStreamSynchronize(stream()), "running kernels"); }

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

}  // namespace pointmill::kernels
