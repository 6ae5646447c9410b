#include "host/scheduler/memory_budget.hpp"

#include <algorithm>
#include <utility>

namespace pointmill::scheduler {
namespace {

/// A job waits if it would get less than a sixteenth of its need.
constexpr std::uint64_t least_fraction = 16;
constexpr auto idle_polls_to_give_up = std::chrono::seconds(1) / poll_interval;

}  // namespace

MemoryBudget::MemoryBudget(std::uint64_t limit, std::function<bool()> any_working)
    : limit_(limit), any_working_(std::move(any_working)) {}

std::uint64_t MemoryBudget::available() const {
  const std::uint64_t free = limit_ - std::min(leased_, limit_);
  return std::max(free / 4 * 3, std::min(free, least_budget));
}

Lease MemoryBudget::lease(std::uint64_t need, const Listener& listener) {
  const std::uint64_t least = std::min(least_budget, limit_);
  const std::uint64_t for_items = need - std::min(need, base_need);
  const std::uint64_t enough = std::max(std::min(for_items, limit_) / least_fraction, least);
  const std::thread::id holder = std::this_thread::get_id();
  const auto bytes = std::make_shared<std::uint64_t>();

  std::unique_lock lock(mutex_);
  // A call from within a sink would wait for its own caller.
  const bool nested = holders_.contains(holder);
  for (int idle_polls = 0; !nested && available() < enough && idle_polls < idle_polls_to_give_up;) {
    const bool timed_out = returned_.wait_for(lock, poll_interval) == std::cv_status::timeout;
    lock.unlock();
    listener.poll();
    idle_polls = timed_out && !any_working_() ? idle_polls + 1 : 0;
    lock.lock();
  }
  const auto entry = holders_.insert(holder);
  *bytes = std::max(std::min(need, available()), least);
  leased_ += *bytes;
  lock.unlock();

  return {bytes.get(), [this, bytes, entry](const std::uint64_t*) {
            const std::scoped_lock returning(mutex_);
            leased_ -= *bytes;
            holders_.erase(entry);
            returned_.notify_all();
          }};
}

}  // namespace pointmill::scheduler
