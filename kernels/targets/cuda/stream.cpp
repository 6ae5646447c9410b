#include "kernels/targets/cuda/stream.hpp"

#include <future>
#include <limits>
#include <map>
#include <mutex>
#include <string>
#include <system_error>

#include "kernels/api/cuda_devices.hpp"
#include "kernels/targets/cuda/cuda_queue.hpp"
#include "pointmill/error.hpp"

namespace pointmill::kernels {

bool cuda_is_current(int device) {
  int current = device;  // Stays unwritten where there is no driver.
  forget(cudaGetDevice(&current));
  return current == device;
}

void on_new_thread(int device, const std::function<void()>& work) {
  std::future<void> done;
  try {
    done = std::async(std::launch::async, [&] {
      forget(cudaSetDevice(device));  // A failure comes up again at the first real call.
      work();
    });
  } catch (const std::system_error& refusal) {
    throw Error(ErrorKind::system, std::string("cannot start a thread: ") + refusal.what());
  }
  done.get();
}

void on_device(int device, const std::function<void()>& work) {
  if (cuda_is_current(device)) {
    work();
  } else {
    on_new_thread(device, work);
  }
}

void release_on_device(int device, const std::function<void()>& work) noexcept {
  try {
    on_device(device, work);
  } catch (...) {
    work();  // No thread could be had, and a stray context is better than a leak.
  }
}

std::shared_ptr<Pool> Pool::of(int device) {
  static std::mutex mutex;
  static std::map<int, std::weak_ptr<Pool>> pools;
  const std::scoped_lock lock(mutex);
  std::shared_ptr<Pool> pool = pools[device].lock();
  if (!pool) pools[device] = pool = std::make_shared<Pool>(device);
  return pool;
}

Pool::Pool(int device) {
  cudaMemPoolProps properties{};
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location = {cudaMemLocationTypeDevice, device};
  check(cudaMemPoolCreate(&handle_, &properties), "creating a memory pool");
  auto keep = std::numeric_limits<std::uint64_t>::max();
  forget(cudaMemPoolSetAttribute(handle_, cudaMemPoolAttrReleaseThreshold, &keep));
}

Pool::~Pool() { forget(cudaMemPoolDestroy(handle_)); }

std::uint64_t Pool::idle_bytes() const {
  std::uint64_t reserved = 0;
  std::uint64_t used = 0;
  check(cudaMemPoolGetAttribute(handle_, cudaMemPoolAttrReservedMemCurrent, &reserved),
        "querying a memory pool");
  check(cudaMemPoolGetAttribute(handle_, cudaMemPoolAttrUsedMemCurrent, &used),
        "querying a memory pool");
  return reserved > used ? reserved - used : 0;
}

CudaStream::CudaStream(int device) : device_(device), pool_(Pool::of(device)) {
  check(cudaStreamCreateWithFlags(&handle_, cudaStreamNonBlocking), "creating a stream");
}

CudaStream::~CudaStream() {
  release_on_device(device_, [this] {
    forget(cudaStreamSynchronize(handle_));
    forget(cudaStreamDestroy(handle_));
    pool_.reset();
  });
}

std::byte* CudaStream::allocate(std::size_t bytes) const {
  void* memory = nullptr;
  const cudaError_t status = cudaMallocFromPoolAsync(&memory, bytes, pool_->handle(), handle_);
  if (status != cudaSuccess)
    check(status, ("allocating " + std::to_string(bytes) + " bytes").c_str());
  return static_cast<std::byte*>(memory);
}

void CudaStream::release(std::byte* memory, std::size_t to_wipe) const noexcept {
  release_on_device(device_, [this, memory, to_wipe] {
    if (to_wipe > 0) forget(cudaMemsetAsync(memory, 0, to_wipe, handle_));
    forget(cudaFreeAsync(memory, handle_));
  });
}

void EventDeleter::operator()(cudaEvent_t event) const noexcept { forget(cudaEventDestroy(event)); }

Event make_event(unsigned flags) {
  cudaEvent_t event = nullptr;
  check(cudaEventCreateWithFlags(&event, flags), "creating an event");
  return Event(event);
}

void wait_for(const Event& event) { check(cudaEventSynchronize(event.get()), "running kernels"); }

}  // namespace pointmill::kernels
