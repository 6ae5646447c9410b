// The public queue: it turns calls into requests, and picks their subqueue.
#include "pointmill/job_queue.hpp"

#include <algorithm>

#include "host/queue/subqueue.hpp"
#include "host/types/held.hpp"
#include "pointmill/error.hpp"

namespace pointmill {
namespace {

using queue::Request;
using queue::Subqueue;

/// Every so many bytes of input count as an item, so that a few huge messages make a long job.
constexpr std::uint64_t most_bytes_per_item = 4096;

}  // namespace

namespace detail {

class JobQueueState {
 public:
  JobQueueState(const Engine& engine, const QueueOptions& options)
      : short_items(options.short_items),
        short_subqueue_(
            std::make_shared<Subqueue>(engine, options, std::max(engine.threads(), 2U))),
        long_subqueue_(std::make_shared<Subqueue>(engine, options, options.max_running)) {}
  JobQueueState(const JobQueueState&) = delete;
  JobQueueState& operator=(const JobQueueState&) = delete;

  ~JobQueueState() {
    short_subqueue_->cancel_all();
    long_subqueue_->cancel_all();
    short_subqueue_->close();
    long_subqueue_->close();
  }

  std::shared_ptr<JobState> submit(std::unique_ptr<Request> request) {
    const bool is_short =
        std::max(request->items, request->bytes / most_bytes_per_item) < short_items;
    request->mergeable = request->mergeable && is_short;
    return (is_short ? short_subqueue_ : long_subqueue_)
        ->submit(std::move(request), !inside_a_job());
  }

  void flush() { short_subqueue_->flush(); }

  void drain() {
    if (inside_a_job())
      throw Error(ErrorKind::usage, "a job cannot wait for its own queue to drain");
    // A job may submit others, to either subqueue.
    for (bool waited = true; waited;) {
      waited = short_subqueue_->drain();
      waited = long_subqueue_->drain() || waited;
    }
  }

  const std::size_t short_items;

 private:
  [[nodiscard]] bool inside_a_job() const {
    return Subqueue::current() == short_subqueue_.get() ||
           Subqueue::current() == long_subqueue_.get();
  }

  std::shared_ptr<Subqueue> short_subqueue_;
  std::shared_ptr<Subqueue> long_subqueue_;
};

}  // namespace detail

namespace {

detail::JobQueueState& queue_of(const std::unique_ptr<detail::JobQueueState>& state) {
  return held(state, "this queue was");
}

}  // namespace

JobQueue::JobQueue(const Engine& engine, const QueueOptions& options) {
  if (options.max_jobs == 0 || options.max_running == 0) {
    throw Error(ErrorKind::usage, "a queue's max_jobs and max_running are at least 1");
  }
  if (options.when_full > WhenFull::refuse) throw Error(ErrorKind::usage, "unknown when_full");
  state_ = std::make_unique<detail::JobQueueState>(engine, options);
}

JobQueue::JobQueue(JobQueue&&) noexcept = default;
JobQueue& JobQueue::operator=(JobQueue&&) noexcept = default;
JobQueue::~JobQueue() = default;

Future<Report> JobQueue::validate(Group group, Input points, const ValidateOptions& options) {
  return Future<Report>(
      queue_of(state_).submit(queue::validate_request(group, std::move(points), options)));
}

Future<Bytes> JobQueue::hash(Group group, std::vector<std::string> messages,
                             const HashOptions& options) {
  return Future<Bytes>(
      queue_of(state_).submit(queue::hash_request(group, std::move(messages), options)));
}

Future<Bytes> JobQueue::msm(Group group, Input points, Input scalars, const MsmOptions& options) {
  detail::JobQueueState& state = queue_of(state_);
  return Future<Bytes>(state.submit(queue::sum_request(group, std::move(points), std::move(scalars),
                                                       options, state.short_items)));
}

Future<Bytes> JobQueue::msm(const Bases& bases, Input scalars, const SumOptions& options) {
  detail::JobQueueState& state = queue_of(state_);
  return Future<Bytes>(
      state.submit(queue::sum_request(bases, std::move(scalars), options, state.short_items)));
}

std::shared_ptr<detail::JobState> JobQueue::submit_erased(std::function<std::any(Engine&)> work,
                                                          std::uint64_t items) {
  return queue_of(state_).submit(queue::work_request(std::move(work), items));
}

void JobQueue::flush() { queue_of(state_).flush(); }
void JobQueue::drain() { queue_of(state_).drain(); }

}  // namespace pointmill
