#include "host/scheduler/device.hpp"

#include <algorithm>
#include <future>
#include <string>
#include <system_error>
#include <utility>

#include "kernels/api/secret_scope.hpp"
#include "pointmill/error.hpp"
#include "pointmill/trace.hpp"

namespace pointmill::scheduler {
namespace {

thread_local bool on_own_thread = false;

class Counted {
 public:
  explicit Counted(std::atomic<unsigned>& count) : count_(count) { ++count_; }
  Counted(const Counted&) = delete;
  Counted& operator=(const Counted&) = delete;
  ~Counted() { --count_; }

 private:
  std::atomic<unsigned>& count_;
};

/// Stands in, on a device's thread, for an observer that belongs to the calling thread.
class RelayedObserver final : public kernels::Observer {
 public:
  explicit RelayedObserver(kernels::Observer* real) : real_(real) {}

  void abandon() { abandoned_ = true; }
  void checkpoint() override {
    if (abandoned_) throw cancellation();
  }
  [[nodiscard]] bool traces() const override { return real_ != nullptr && real_->traces(); }
  void record(TraceEvent event) override { real_->record(event); }

 private:
  kernels::Observer* real_;
  std::atomic<bool> abandoned_ = false;
};

}  // namespace

Error cancellation() { return {ErrorKind::cancelled, "the job was cancelled"}; }

Device::Device(WorkerFactory make_worker, kernels::TargetId target, int ordinal,
               unsigned max_threads, std::uint64_t memory_limit)
    : make_worker_(std::move(make_worker)),
      target_(target),
      ordinal_(ordinal),
      max_threads_(max_threads),
      quota_(memory_limit == 0 ? nullptr : std::make_shared<kernels::Quota>(memory_limit)) {}

Device::~Device() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  wake_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

std::unique_ptr<kernels::Worker> Device::take_worker() {
  if (const std::scoped_lock lock(mutex_); !idle_workers_.empty()) {
    std::unique_ptr<kernels::Worker> worker = std::move(idle_workers_.back());
    idle_workers_.pop_back();
    return worker;
  }
  return make_worker_(target_, is_cuda() ? ordinal_ : 0);
}

void Device::with_worker(const std::function<void(kernels::Worker&)>& use,
                         kernels::Observer* observer) {
  if (!is_cuda() || on_own_thread || kernels::cuda_is_current(ordinal_)) {
    lend(use, observer);
    return;
  }
  RelayedObserver relayed(observer);
  const auto task =
      std::make_shared<std::packaged_task<void()>>([&, secret = kernels::SecretScope::is_secret()] {
        const kernels::SecretScope as_the_caller(secret);
        lend(use, &relayed);
      });
  std::future<void> done = task->get_future();
  post([task] { (*task)(); });
  try {
    while (done.wait_for(poll_interval) != std::future_status::ready) {
      if (observer != nullptr) observer->checkpoint();
    }
  } catch (...) {
    relayed.abandon();
    done.wait();
    throw;
  }
  done.get();
}

void Device::lend(const std::function<void(kernels::Worker&)>& use, kernels::Observer* observer) {
  const Counted lent(load_);
  std::unique_ptr<kernels::Worker> worker = take_worker();
  worker->observe(observer);
  use(*worker);
  worker->wait();
  worker->observe(nullptr);

  // An idle worker holds memory, so only one for each thread and one for a caller are kept.
  const std::scoped_lock lock(mutex_);
  if (!retired_ && idle_workers_.size() <= max_threads_) idle_workers_.push_back(std::move(worker));
}

unsigned Device::fair_share() const {
  return ((max_threads_ - 1) / std::max(jobs_.load(), 1U)) + 1;
}

bool Device::retire(const std::string& cause) {
  std::vector<std::unique_ptr<kernels::Worker>> discarded;
  const std::scoped_lock lock(mutex_);
  if (retired_) return false;
  problem_ = describe(cause);
  retired_ = true;
  discarded.swap(idle_workers_);
  return true;
}

std::string Device::problem() const {
  const std::scoped_lock lock(mutex_);
  return problem_;
}

std::string Device::describe(const std::string& cause) const {
  return "CUDA device " + std::to_string(ordinal_) + ": " + cause;
}

void Device::post(std::function<void()> work) {
  const std::scoped_lock lock(mutex_);
  if (busy_threads_ + queue_.size() >= threads_.size()) {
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
