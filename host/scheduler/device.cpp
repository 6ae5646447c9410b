#include "host/scheduler/device.hpp"

#include <string>
#include <system_error>
#include <utility>

#include "pointmill/error.hpp"

namespace pointmill::scheduler {
namespace {

thread_local bool on_own_thread = false;

}  // namespace

std::string_view backend_name(kernels::Driver driver) {
  if (driver == kernels::Driver::cuda) return "cuda";
  return driver == kernels::Driver::ifma ? "cpu-avx512ifma" : "scalar";
}

Device::Device(WorkerFactory make_worker, kernels::Driver driver, int ordinal, unsigned max_threads)
    : make_worker_(std::move(make_worker)),
      driver_(driver),
      ordinal_(ordinal),
      max_threads_(max_threads) {}

Device::~Device() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  wake_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void Device::with_worker(const std::function<void(kernels::Worker&)>& use) {
  const kernels::OnDevice current(is_cuda() && !on_own_thread ? ordinal_ : -1);
  std::unique_ptr<kernels::Worker> worker;
  {
    const std::scoped_lock lock(mutex_);
    if (!idle_workers_.empty()) {
      worker = std::move(idle_workers_.back());
      idle_workers_.pop_back();
    }
  }
  if (!worker) worker = make_worker_(driver_, is_cuda() ? ordinal_ : 0);
  use(*worker);
  const std::scoped_lock lock(mutex_);
  idle_workers_.push_back(std::move(worker));
}

void Device::post(std::function<void()> work) {
  const std::scoped_lock lock(mutex_);
  if (busy_threads_ + queue_.size() >= threads_.size() && threads_.size() < max_threads_) {
    try {
      threads_.emplace_back([this] { serve(); });
    } catch (const std::system_error& refusal) {
      // Fewer threads only make the work slower.
      if (threads_.empty()) {
        throw Error(ErrorKind::system, std::string("cannot start a thread: ") + refusal.what());
      }
    }
  }
  queue_.push_back(std::move(work));
  wake_.notify_one();
}

void Device::serve() {
  on_own_thread = true;
  std::unique_lock lock(mutex_);
  for (;;) {
    wake_.wait(lock, [this] { return stopping_ || !queue_.empty(); });
    if (queue_.empty()) return;
    std::function<void()> work = std::move(queue_.front());
    queue_.pop_front();
    ++busy_threads_;
    lock.unlock();
    std::exchange(work, nullptr)();
    lock.lock();
    --busy_threads_;
  }
}

}  // namespace pointmill::scheduler
