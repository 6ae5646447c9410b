#include <algorithm>

#include "host/queue/job_state.hpp"
#include "host/types/held.hpp"
#include "pointmill/error.hpp"

namespace pointmill {
namespace {

JobStatus status_after(const std::exception_ptr& failure) {
  if (!failure) return JobStatus::succeeded;
  try {
    std::rethrow_exception(failure);
  } catch (const Error& error) {
    return error.kind() == ErrorKind::cancelled ? JobStatus::cancelled : JobStatus::failed;
  } catch (...) {
    return JobStatus::failed;
  }
}

detail::JobState& job_of(const std::shared_ptr<detail::JobState>& state) {
  return held(state, "this job was");
}

}  // namespace

namespace detail {

Progress JobState::progress() const {
  const std::scoped_lock lock(mutex_);
  return progress_;
}

void JobState::set_progress(Progress progress) {
  const std::scoped_lock lock(mutex_);
  progress_ = progress;
}

void JobState::cancel() {
  cancel_requested_ = true;
  if (status_ == JobStatus::queued) withdraw_(*this);
}

void JobState::end(queue::Outcome outcome) {
  const JobStatus status = status_after(outcome.failure);
  const std::scoped_lock lock(mutex_);
  outcome_ = std::move(outcome);
  if (status == JobStatus::succeeded) {
    const std::uint64_t items = std::max(progress_.done, progress_.total);
    progress_ = {items, items};
  }
  status_ = status;
  has_ended_.notify_all();
}

bool JobState::wait_for(std::chrono::nanoseconds time) const {
  std::unique_lock lock(mutex_);
  return has_ended_.wait_for(lock, std::min<std::chrono::nanoseconds>(time, queue::longest_wait),
                             [this] { return ended(); });
}

const queue::Outcome& JobState::outcome() const {
  std::unique_lock lock(mutex_);
  has_ended_.wait(lock, [this] { return ended(); });
  return outcome_;
}

}  // namespace detail

Input::Input(Bytes bytes) {
  auto owner = std::make_shared<const Bytes>(std::move(bytes));
  bytes_ = *owner;
  owner_ = std::move(owner);
}

JobStatus Job::status() const { return job_of(state_).status(); }
Progress Job::progress() const { return job_of(state_).progress(); }
bool Job::ready() const { return job_of(state_).ended(); }
void Job::wait() const { job_of(state_).outcome(); }
bool Job::wait_for(std::chrono::nanoseconds time) const { return job_of(state_).wait_for(time); }
void Job::cancel() const { job_of(state_).cancel(); }

const std::any& Job::result() const {
  const queue::Outcome& outcome = job_of(state_).outcome();
  if (outcome.failure) std::rethrow_exception(outcome.failure);
  return outcome.result;
}

}  // namespace pointmill
