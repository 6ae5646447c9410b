// Divides a memory limit among the jobs that run at once.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <set>
#include <thread>

#include "host/scheduler/listener.hpp"

namespace pointmill::scheduler {

/// Bytes that one job may take, on the host and on each GPU, until the last copy is gone.
using Lease = std::shared_ptr<const std::uint64_t>;

/// Safe to use from several threads at once. It must outlive its leases.
class MemoryBudget {
 public:
  /// `any_working` tells whether some job is computing, and so will end.
  MemoryBudget(std::uint64_t limit, std::function<bool()> any_working);

  /// Up to `need`, but never all that is free, so that a short job finds room beside long ones.
  /// Waits while that would be far less than `need`. If no job computes for a second, the others
  /// may be waiting for this one, so it then gets what is free, and at least `least_budget`.
  Lease lease(std::uint64_t need, const Listener& listener);

 private:
  [[nodiscard]] std::uint64_t available() const;

  std::uint64_t limit_;
  std::function<bool()> any_working_;
  std::mutex mutex_;
  std::condition_variable returned_;
  std::uint64_t leased_ = 0;
  std::multiset<std::thread::id> holders_;
};

}  // namespace pointmill::scheduler
