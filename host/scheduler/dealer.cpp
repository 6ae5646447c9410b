#include "host/scheduler/dealer.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <new>
#include <utility>

#include "pointmill/error.hpp"

namespace pointmill::scheduler {
namespace {

/// One job's tasks, from their posting to their merge. Only the job's calling thread uses it.
class InFlight {
 public:
  explicit InFlight(const Crew& crew) : crew_(crew), unfinished_on_(crew.devices.size()) {}
  InFlight(const InFlight&) = delete;
  InFlight& operator=(const InFlight&) = delete;

  ~InFlight() {
    abandoned_ = true;
    std::unique_lock lock(mutex_);
    finished_.wait(lock, [this] { return unfinished_ == 0; });
  }

  /// Merges what is ready until there is room, then posts the task to the least busy device.
  void add(Task task) {
    std::unique_lock lock(mutex_);
    merge_until(lock, [this] {
      return !failed_ && unfinished_ < crew_.workers &&
             slots_.size() < std::size_t{2} * crew_.workers;
    });
    const auto device =
        static_cast<std::size_t>(std::ranges::min_element(unfinished_on_) - unfinished_on_.begin());
    Slot& slot = slots_.emplace_back(Slot{.task = std::move(task), .device = device});
    crew_.devices[device]->post([this, &slot] { run(slot); });
    ++unfinished_;
    ++unfinished_on_[device];
  }

  void merge_all() {
    std::unique_lock lock(mutex_);
    merge_until(lock, [this] { return slots_.empty(); });
  }

 private:
  struct Slot {
    Task task;
    std::size_t device = 0;
    Merge merge;
    std::exception_ptr failure;
    bool done = false;
  };

  void run(Slot& slot) noexcept {
    try {
      if (!abandoned_) {
        crew_.devices[slot.device]->with_worker(
            [&](kernels::Worker& worker) { slot.merge = slot.task(worker); });
      }
    } catch (...) {
      slot.failure = std::current_exception();
    }
    slot.task = nullptr;

    // Notifying under the lock keeps this object alive until the last use of it.
    const std::scoped_lock lock(mutex_);
    slot.done = true;
    failed_ = failed_ || slot.failure;
    --unfinished_;
    --unfinished_on_[slot.device];
    finished_.notify_one();
  }

  /// Tests `enough` before each merge, so that a slow sink does not keep workers waiting.
  template <class Condition>
  void merge_until(std::unique_lock<std::mutex>& lock, Condition enough) {
    while (!enough()) {
      if (!slots_.front().done) {
        finished_.wait(lock);
        continue;
      }
      {
        const Slot slot = std::move(slots_.front());
        slots_.pop_front();
        lock.unlock();
        if (slot.failure) std::rethrow_exception(slot.failure);
        if (slot.merge) slot.merge();
      }
      lock.lock();
    }
  }

  const Crew& crew_;
  std::mutex mutex_;
  std::condition_variable finished_;
  std::deque<Slot> slots_;  ///< In input order. A deque, as running tasks refer to theirs.
  std::vector<unsigned> unfinished_on_;
  unsigned unfinished_ = 0;
  bool failed_ = false;
  std::atomic<bool> abandoned_ = false;
};

void run_on_calling_thread(Device& device, const std::function<Task()>& next) {
  while (Task task = next()) {
    Merge merge;
    device.with_worker([&](kernels::Worker& worker) { merge = task(worker); });
    task = nullptr;
    if (merge) merge();
  }
}

Merge run_range(std::size_t first, std::size_t count, const RangeWork& work) {
  constexpr std::size_t smallest_piece = 16;
  if (count < 2 * smallest_piece) return work(first, count);
  if (Merge whole; fits_in_memory([&] { whole = work(first, count); })) return whole;
  Merge front = run_range(first, count / 2, work);
  Merge back = run_range(first + (count / 2), count - (count / 2), work);
  return [front = std::move(front), back = std::move(back)] {
    if (front) front();
    if (back) back();
  };
}

}  // namespace

void run_in_order(const Crew& crew, const std::function<Task()>& next) {
  if (crew.workers == 1) {
    run_on_calling_thread(*crew.devices.front(), next);
    return;
  }
  InFlight in_flight(crew);
  for (;;) {
    Task task;
    try {
      task = next();
    } catch (...) {
      in_flight.merge_all();  // An earlier chunk's failure comes first.
      throw;
    }
    if (!task) break;
    in_flight.add(std::move(task));
  }
  in_flight.merge_all();
}

bool fits_in_memory(const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::memory) throw;
    return false;
  } catch (const std::bad_alloc&) {
    return false;
  }
}

Merge run_in_pieces(std::size_t count, const RangeWork& work) { return run_range(0, count, work); }

}  // namespace pointmill::scheduler
