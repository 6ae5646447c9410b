#include "host/queue/subqueue.hpp"

#include <algorithm>
#include <string>
#include <system_error>
#include <utility>

#include "host/scheduler/listener.hpp"
#include "pointmill/error.hpp"

namespace pointmill::queue {
namespace {

/// Bounds the search for a batch to join, where few requests are alike.
constexpr std::size_t max_open_batches = 64;

thread_local const Subqueue* current_subqueue = nullptr;

/// A merged call copies its inputs. Under a memory limit, the copies of all the calls that may run
/// at once take a quarter of it at most.
std::uint64_t max_batch_bytes(std::uint64_t memory_limit, unsigned runners) {
  constexpr std::uint64_t most = std::uint64_t{32} << 20;
  return memory_limit == 0 ? most : std::min(most, memory_limit / 4 / runners);
}

Outcome cancelled() { return {.failure = std::make_exception_ptr(scheduler::cancellation())}; }

}  // namespace

Subqueue::Subqueue(const Engine& engine, const QueueOptions& options, unsigned max_runners)
    : engine_(engine.watched({})),
      options_(options),
      max_runners_(max_runners),
      max_batch_bytes_(max_batch_bytes(engine.memory_limit(), max_runners)) {
  options_.coalesce_delay =
      std::clamp<std::chrono::microseconds>(options.coalesce_delay, {}, longest_wait);
}

const Subqueue* Subqueue::current() { return current_subqueue; }

std::shared_ptr<detail::JobState> Subqueue::submit(std::unique_ptr<Request> request,
                                                   bool may_wait) {
  const std::uint64_t known_items = request->items == UINT64_MAX ? 0 : request->items;
  const auto withdraw_job = [weak = weak_from_this()](const detail::JobState& cancelled_job) {
    if (const std::shared_ptr<Subqueue> subqueue = weak.lock()) subqueue->withdraw(cancelled_job);
  };
  auto job = std::make_shared<detail::JobState>(withdraw_job, known_items);
  request->job = job;
  Requests own;
  const Request& added = *own.emplace_back(std::move(request));

  std::unique_lock lock(mutex_);
  admit(lock, added, may_wait);
  if (closing_) throw Error(ErrorKind::cancelled, "the queue is being destroyed");
  Place& place = waiting_[job.get()];
  try {
    place = {batch_for(added), own.begin()};
  } catch (...) {
    waiting_.erase(job.get());
    throw;
  }
  Batch& batch = *place.batch;
  batch.requests.splice(batch.requests.end(), own);
  batch.items += added.items;
  batch.bytes += added.bytes;
  ++jobs_;
  bytes_ += added.bytes;
  const bool subqueue_is_full = jobs_ >= options_.max_jobs || bytes_ >= options_.max_bytes;
  if (!added.mergeable || batch.items >= options_.coalesce_items) seal(place.batch);
  if (subqueue_is_full) seal_all();
  return job;
}

bool Subqueue::has_room_for(const Request& request) const {
  return jobs_ == 0 || (jobs_ < options_.max_jobs && bytes_ + request.bytes <= options_.max_bytes);
}

void Subqueue::admit(std::unique_lock<std::mutex>& lock, const Request& request, bool may_wait) {
  if (has_room_for(request) && (serving_ticket_ == next_ticket_ || !may_wait)) return;
  seal_all();  // No more requests can join them, so they need not wait.
  if (options_.when_full == WhenFull::refuse || !may_wait) {
    throw Error(ErrorKind::queue_full, "the queue is full: it holds " + std::to_string(jobs_) +
                                           " such jobs, with " + std::to_string(bytes_) + " bytes");
  }
  const std::uint64_t ticket = next_ticket_++;
  while (ticket != serving_ticket_ || !has_room_for(request)) {
    if (ticket == serving_ticket_) seal_all();
    room_made_.wait(lock);
  }
  ++serving_ticket_;
  room_made_.notify_all();
}

Subqueue::Batches::iterator Subqueue::batch_for(const Request& request) {
  if (request.mergeable) {
    const auto alike = std::ranges::find_if(
        open_, [&](const Batch& batch) { return batch.requests.front()->is_like(request); });
    if (alike != open_.end()) {
      if (alike->items + request.items <= options_.coalesce_items &&
          alike->bytes + request.bytes <= max_batch_bytes_) {
        return alike;
      }
      seal(alike);
    }
  }
  if (open_.size() >= max_open_batches) seal(open_.begin());
  ensure_runner();
  work_arrived_.notify_one();
  return open_.insert(open_.end(), {.due = Clock::now() + options_.coalesce_delay, .open = true});
}

void Subqueue::ensure_runner() {
  const std::size_t batches = open_.size() + sealed_.size();
  if (runners_.size() >= max_runners_ || runners_.size() > running_.size() + batches) return;
  try {
    runners_.emplace_back([subqueue = shared_from_this()] { subqueue->run_jobs(); });
  } catch (const std::system_error& refusal) {
    // Fewer threads only make the work slower.
    if (!runners_.empty()) return;
    throw Error(ErrorKind::system, std::string("cannot start a thread: ") + refusal.what());
  }
}

void Subqueue::seal(Batches::iterator batch) {
  batch->open = false;
  sealed_.splice(sealed_.end(), open_, batch);
  work_arrived_.notify_one();
}

void Subqueue::seal_all() {
  while (!open_.empty()) seal(open_.begin());
}

Requests Subqueue::take(std::unique_lock<std::mutex>& lock) {
  for (;;) {
    const bool oldest_is_open = !open_.empty() && open_.front().due <= Clock::now() &&
                                (sealed_.empty() || open_.front().due < sealed_.front().due);
    if (Batches& from = oldest_is_open ? open_ : sealed_; !from.empty()) {
      Requests requests = std::move(from.front().requests);
      from.pop_front();
      if (!open_.empty() || !sealed_.empty()) work_arrived_.notify_one();
      return requests;
    }
    if (closing_) return {};
    if (open_.empty()) {
      work_arrived_.wait(lock);
    } else {
      const Clock::time_point due = open_.front().due;  // The batch may go meanwhile.
      work_arrived_.wait_until(lock, due);
    }
  }
}

void Subqueue::run_jobs() {
  current_subqueue = this;
  std::unique_lock lock(mutex_);
  for (Requests requests = take(lock); !requests.empty(); requests = take(lock)) {
    for (const std::unique_ptr<Request>& request : requests) {
      waiting_.erase(request->job.get());
      request->job->start();
    }
    const auto entry = running_.insert(running_.end(), &requests);
    lock.unlock();
    serve(engine_, requests);
    lock.lock();
    running_.erase(entry);
    lock.unlock();
    end(std::move(requests));
    lock.lock();
  }
}

void Subqueue::end(Requests requests) {
  // Room comes first, so that a caller who has seen its job end can submit another.
  const std::size_t count = requests.size();
  {
    const std::scoped_lock lock(mutex_);
    jobs_ -= count;
    ending_ += count;
    for (const std::unique_ptr<Request>& request : requests) bytes_ -= request->bytes;
  }
  for (std::unique_ptr<Request>& request : requests) {
    const std::shared_ptr<detail::JobState> job = std::move(request->job);
    Outcome outcome = request->outcome ? std::move(*request->outcome) : cancelled();
    request.reset();
    job->end(std::move(outcome));
  }
  const std::scoped_lock lock(mutex_);
  ending_ -= count;
  room_made_.notify_all();
}

void Subqueue::withdraw(const detail::JobState& job) {
  Requests own;
  {
    const std::scoped_lock lock(mutex_);
    const auto found = waiting_.find(&job);
    if (found == waiting_.end()) return;
    const auto [batch, request] = found->second;
    waiting_.erase(found);
    batch->items -= (*request)->items;
    batch->bytes -= (*request)->bytes;
    own.splice(own.end(), batch->requests, request);
    if (batch->requests.empty()) (batch->open ? open_ : sealed_).erase(batch);
  }
  end(std::move(own));
}

void Subqueue::flush() {
  const std::scoped_lock lock(mutex_);
  seal_all();
}

bool Subqueue::drain() {
  std::unique_lock lock(mutex_);
  const bool had_jobs = jobs_ + ending_ != 0;
  while (jobs_ + ending_ != 0) {
    seal_all();
    room_made_.wait(lock);
  }
  return had_jobs;
}

void Subqueue::cancel_all() {
  Requests never_started;
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
    seal_all();
    for (Batch& batch : sealed_) never_started.splice(never_started.end(), batch.requests);
    sealed_.clear();
    waiting_.clear();
    for (const Requests* requests : running_) {
      for (const std::unique_ptr<Request>& request : *requests) request->job->cancel();
    }
    work_arrived_.notify_all();
  }
  end(std::move(never_started));
}

void Subqueue::close() {
  for (std::thread& runner : runners_) {
    // A job may own the queue that runs it.
    if (runner.get_id() == std::this_thread::get_id()) {
      runner.detach();
    } else {
      runner.join();
    }
  }
}

}  // namespace pointmill::queue
