// What a job's futures share with the queue that runs it.
#pragma once

#include <any>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <utility>

#include "pointmill/job.hpp"

namespace pointmill::queue {

/// Longer waits are cut to this, so that no deadline overflows.
inline constexpr std::chrono::hours longest_wait{24 * 365 * 100};

/// A failure, or else a result.
struct Outcome {
  std::any result;
  std::exception_ptr failure;
};

}  // namespace pointmill::queue

namespace pointmill::detail {

/// Safe to use from several threads at once.
class JobState {
 public:
  /// `withdraw` ends the job if it is still waiting in its queue.
  JobState(std::function<void(const JobState&)> withdraw, std::uint64_t items)
      : withdraw_(std::move(withdraw)), progress_{.total = items} {}

  [[nodiscard]] JobStatus status() const { return status_; }
  [[nodiscard]] bool ended() const { return status_ > JobStatus::running; }
  [[nodiscard]] Progress progress() const;
  void set_progress(Progress progress);

  /// A job that is still queued ends at once.
  void cancel();
  [[nodiscard]] bool cancel_requested() const { return cancel_requested_; }

  void start() { status_ = JobStatus::running; }
  void end(queue::Outcome outcome);

  [[nodiscard]] bool wait_for(std::chrono::nanoseconds time) const;
  /// Waits for the end.
  const queue::Outcome& outcome() const;

 private:
  std::function<void(const JobState&)> withdraw_;
  std::atomic<JobStatus> status_ = JobStatus::queued;
  std::atomic<bool> cancel_requested_ = false;

  mutable std::mutex mutex_;
  mutable std::condition_variable has_ended_;
  Progress progress_;
  queue::Outcome outcome_;
};

}  // namespace pointmill::detail
