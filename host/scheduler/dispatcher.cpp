#include "host/scheduler/dispatcher.hpp"

#include <algorithm>
#include <exception>
#include <utility>

#include "host/scheduler/device_group.hpp"

namespace pointmill::scheduler {
namespace {

using Clock = TraceEvent::Clock;

class Dispatcher {
 public:
  Dispatcher(const JobPlan& job_plan, const Listener& listener, const NextTask& next)
      : listener_(listener), next_(next), helpers_(job_plan.helpers), first_(job_plan.lead) {
    if (job_plan.reserve) {
      reserve_.emplace(*job_plan.reserve);
      helper_pace_ = info(job_plan.reserve->devices().front()->target()).slowdown;
    }
    first_.claim_share();
  }
  Dispatcher(const Dispatcher&) = delete;
  Dispatcher& operator=(const Dispatcher&) = delete;

  ~Dispatcher() {
    abandoned_ = true;
    std::unique_lock lock(mutex_);
    returned_.wait(lock, [this] { return posted_ == 0; });
  }

  kernels::TargetId run() {
    // Reading comes before merging, so that a slow sink does not keep workers waiting.
    while (!input_ended_ || !slots_.empty()) {
      listener_.poll();
      collect();
      if (start_one() || read_one() || merge_one()) continue;
      std::unique_lock lock(mutex_);
      returned_.wait_for(lock, poll_interval, [this] { return returns_ != 0; });
    }
    const DeviceGroup& busiest =
        reserve_ && reserve_->items_done > first_.items_done ? *reserve_ : first_;
    return busiest.plan().devices().front()->target();
  }

 private:
  enum class State : std::uint8_t { waiting, running, done };

  struct Slot {
    Task task;
    DeviceGroup* group = nullptr;   ///< The devices that it waits for or runs on.
    DeviceGroup* window = nullptr;  ///< The group that first started it counts it as unmerged.
    DeviceUse* use = nullptr;
    State state = State::waiting;
    bool returned = false;  ///< Under the mutex. The worker wrote what follows.
    std::vector<Merge> merges;
    std::exception_ptr failure;
    std::optional<Error> fault;  ///< Of the device, not of the task.
    double nanoseconds = 0;
  };

  /// On any thread.
  void work_on(Slot& slot, bool first_try, const std::atomic<bool>* abandoned) noexcept {
    const Device& device = slot.use->device();
    try {
      const auto start = Clock::now();
      StepObserver observer(listener_, device, abandoned);
      slot.merges = slot.use->runner.run(slot.task, first_try, observer);
      slot.nanoseconds = std::chrono::duration<double, std::nano>(Clock::now() - start).count();
      slot.task.work = nullptr;
    } catch (const Error& error) {
      if (is_fault_of(device, error)) {
        slot.fault = error;
      } else {
        slot.failure = std::current_exception();
      }
    } catch (...) {
      slot.failure = std::current_exception();
    }

    // Notifying under the lock keeps this object alive until the last use of it.
    const std::scoped_lock lock(mutex_);
    slot.returned = true;
    ++returns_;
    if (abandoned != nullptr) --posted_;
    returned_.notify_one();
  }

  /// Accounts for the tasks that have come back, and for devices that this or another job lost.
  void collect() {
    std::vector<Slot*> back;
    {
      const std::scoped_lock lock(mutex_);
      for (auto slot = slots_.begin(); returns_ != 0; ++slot) {
        if (!slot->returned) continue;
        back.push_back(&*slot);
        slot->returned = false;
        --returns_;
      }
    }
    for (Slot* slot : back) {
      --slot->use->running;
      if (const std::optional<Error> fault = std::exchange(slot->fault, std::nullopt)) {
        give_up_device(*slot, *fault);
      } else {
        finish(*slot);
      }
    }
    if (!lead_->usable()) replace_lead();
  }

  void finish(Slot& slot) {
    slot.state = State::done;
    if (slot.failure) {
      input_ended_ = true;
      return;
    }
    slot.group->items_done += slot.task.count;
    const double expected = static_cast<double>(slot.task.count) * slot.task.cost.nanoseconds;
    if (slot.group == &first_) {
      lead_nanoseconds_ = slot.nanoseconds;
    } else if (expected > 0) {
      helper_pace_ = (helper_pace_ + (slot.nanoseconds / expected)) / 2;
    }
  }

  void give_up_device(Slot& slot, const Error& fault) {
    DeviceUse& use = *slot.use;
    slot.state = State::waiting;
    ++slot.group->waiting;

    const bool is_first_report =
        fault.kind() == ErrorKind::device ? use.device().retire(fault.what()) : use.usable();
    use.fault = fault;
    if (is_first_report && (first_.usable() || reserve_)) {
      listener_.warn(handover_warning(use.device(), fault, first_.usable()));
    }
  }

  void replace_lead() {
    if (reserve_) {
      lead_ = &*reserve_;
      lead_->claim_share();
    } else if (first_.waiting != 0) {
      throw first_.problem();
    }
  }

  /// Starts the first waiting task that has somewhere to go.
  bool start_one() {
    for (Slot& slot : slots_) {
      if (slot.state == State::done && slot.failure) break;
      if (slot.state != State::waiting) continue;
      DeviceGroup& group = slot.group == &first_ ? *lead_ : *slot.group;
      // The oldest task never waits for a merge, as all merges wait for it.
      const bool window_is_full = group.unmerged >= 2 * group.plan().workers();
      if (window_is_full && slot.window == nullptr && &slot != &slots_.front()) continue;
      if (DeviceUse* use = group.device_with_room(slot.task.pinned_to)) {
        start(slot, group, *use);
        return true;
      }
    }
    return false;
  }

  void start(Slot& slot, DeviceGroup& group, DeviceUse& use) {
    const bool first_try = slot.window == nullptr;
    if (first_try) {
      slot.window = &group;
      ++group.unmerged;
    }
    --slot.group->waiting;
    slot.group = &group;
    slot.use = &use;
    slot.state = State::running;
    ++use.running;
    if (group.alone() && &group == lead_) {
      work_on(slot, first_try, nullptr);
      return;
    }
    const std::scoped_lock lock(mutex_);
    use.device().post([this, &slot, first_try] { work_on(slot, first_try, &abandoned_); });
    ++posted_;
  }

  /// Takes a task from the input: for the leading devices if none waits for them, or else for a
  /// core that helps them.
  bool read_one() {
    if (input_ended_) return false;
    const bool lead_is_served = first_.waiting != 0 || lead_->waiting != 0;
    if (!lead_is_served) {
      if (lead_->alone() && !slots_.empty()) return false;
      read(*lead_, std::nullopt);
      return true;
    }
    if (!reserve_ || lead_ != &first_ || lead_nanoseconds_ < kernels::overheads.least_helped_chunk)
      return false;
    DeviceGroup& helpers = *reserve_;
    if (helpers.waiting != 0 || helpers.running() >= helpers_ || helpers.unmerged >= 2 * helpers_) {
      return false;
    }
    read(helpers, lead_nanoseconds_ / helper_pace_);
    return true;
  }

  void read(DeviceGroup& group, std::optional<double> nanoseconds) {
    const auto start = Clock::now();
    std::optional<Task> task;
    try {
      task = next_({group.plan(), nanoseconds});
    } catch (...) {
      // An earlier chunk's failure comes first.
      slots_.push_back({.state = State::done, .failure = std::current_exception()});
    }
    input_ended_ = !task;
    if (!task) return;
    listener_.trace(
        {.activity = Activity::read, .name = "Read", .start = start, .size = task->count});
    slots_.push_back({.task = std::move(*task), .group = &group});
    ++group.waiting;
  }

  bool merge_one() {
    if (slots_.empty() || slots_.front().state != State::done) return false;
    const Slot slot = std::move(slots_.front());
    slots_.pop_front();
    if (slot.failure) std::rethrow_exception(slot.failure);
    --slot.window->unmerged;
    const auto start = Clock::now();
    for (const Merge& merge : slot.merges) {
      if (merge) merge();
    }
    if (slot.task.after) slot.task.after();
    listener_.trace(
        {.activity = Activity::merge, .name = "Merge", .start = start, .size = slot.task.count});
    return true;
  }

  const Listener& listener_;
  const NextTask& next_;
  unsigned helpers_;
  DeviceGroup first_;
  std::optional<DeviceGroup> reserve_;
  DeviceGroup* lead_ = &first_;
  std::deque<Slot> slots_;  ///< In input order. A deque, as running tasks refer to theirs.
  bool input_ended_ = false;
  double lead_nanoseconds_ = 0;  ///< What the leading devices' latest chunk took.
  double helper_pace_ = 1;       ///< A helper's time over what `ItemCost` expects.

  std::mutex mutex_;
  std::condition_variable returned_;
  unsigned posted_ = 0;   ///< Tasks on other threads.
  unsigned returns_ = 0;  ///< Slots that are marked `returned`.
  std::atomic<bool> abandoned_ = false;
};

}  // namespace

std::size_t ChunkSizer::chunk(const ItemCost& cost, std::uint64_t dispatched) const {
  return nanoseconds ? plan.chunk_lasting(cost, *nanoseconds) : plan.chunk(cost, dispatched);
}

kernels::TargetId run_in_order(const JobPlan& job_plan, const Listener& listener,
                               const NextTask& next) {
  return Dispatcher(job_plan, listener, next).run();
}

}  // namespace pointmill::scheduler
