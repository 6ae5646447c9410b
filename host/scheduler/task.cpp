#include "host/scheduler/task.hpp"

#include <algorithm>
#include <new>
#include <utility>

namespace pointmill::scheduler {
namespace {

constexpr std::size_t smallest_piece = 16;

}  // namespace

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

void StepObserver::checkpoint() {
  if (abandoned_ != nullptr) {
    if (*abandoned_) throw cancellation();
    return;
  }
  const auto now = TraceEvent::Clock::now();
  if (now < next_poll_) return;
  next_poll_ = now + poll_interval;
  listener_.poll();
}

void StepObserver::record(TraceEvent event) {
  event.device = ordinal_;
  listener_.trace(event);
}

std::vector<Merge> TaskRunner::run(const Task& task, bool first_try, StepObserver& observer) {
  const std::size_t planned =
      std::clamp<std::size_t>(task.count, 1, plan_.largest_chunk(task.cost));
  const std::uint64_t item_bytes = plan_.resident_allowance(task.cost, planned) / planned;
  std::vector<Merge> merges;
  for (std::size_t first = 0; first < task.count;) {
    const std::size_t left = task.count - first;
    const std::size_t count =
        divide_up(left, divide_up(left, std::min(planned, largest_piece_.load())));
    const auto attempt = [&](const std::shared_ptr<kernels::Quota>& quota) {
      observer.checkpoint();
      const auto start = TraceEvent::Clock::now();
      const ChunkPart part{device_, first, count, item_bytes * count,
                           std::exchange(first_try, false)};
      Merge merge;
      device_.with_worker(
          [&](kernels::Worker& worker) {
            const kernels::Quota::Scope capped(quota);
            merge = task.work(worker, part);
          },
          &observer);
      observer.record(
          {.activity = Activity::chunk, .name = "Chunk", .start = start, .size = count});
      merges.push_back(std::move(merge));
      first += count;
    };
    if (fits_in_memory([&] { attempt(device_.quota()); })) continue;
    if (count >= 2 * smallest_piece) {
      largest_piece_ = divide_up(count, 2);
    } else {
      attempt(nullptr);  // Without the cap: smaller pieces would need no less.
    }
  }
  return merges;
}

}  // namespace pointmill::scheduler
