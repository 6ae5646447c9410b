// Jobs that run in the background, for a service with many callers.
#pragma once

#include <any>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "pointmill/engine.hpp"
#include "pointmill/job.hpp"

namespace pointmill {

namespace detail {
class JobQueueState;
}  // namespace detail

enum class WhenFull : std::uint8_t {
  wait,    ///< Submitting blocks until there is room.
  refuse,  ///< Submitting throws an `Error` of kind `queue_full`.
};

/// Short jobs, those with fewer than `short_items` items, wait in a queue of their own, so long
/// ones never hold them up. The bounds apply to each of the two queues, and count jobs that wait or
/// run.
struct QueueOptions {
  std::size_t max_jobs = 16384;
  /// Of input. A larger job is admitted when its queue is empty.
  std::uint64_t max_bytes = std::uint64_t{1} << 30;
  WhenFull when_full = WhenFull::wait;
  /// Long jobs that run at once. They share the cores, the devices and the memory limit.
  unsigned max_running = 4;
  std::size_t short_items = 4096;
  /// Short requests that are alike merge into batches of up to this many items. 0: none merge.
  std::size_t coalesce_items = std::size_t{1} << 16;
  /// How long a request may wait for others to join it.
  std::chrono::microseconds coalesce_delay{1000};
};

/// Runs an engine's operations in the background. Any thread may submit. Each result is what the
/// engine's own call gives, and each failure, a wrong argument included, is thrown by the future.
/// Callbacks in a job's options run on a thread of the queue.
class JobQueue {
 public:
  /// Shares the engine's devices and settings, and may outlive it.
  explicit JobQueue(const Engine& engine, const QueueOptions& options = {});
  JobQueue(JobQueue&&) noexcept;
  JobQueue& operator=(JobQueue&&) noexcept;
  /// Cancels the jobs that are left, and waits for them to stop. Their futures stay valid.
  ~JobQueue();

  /// These four coalesce. A caller gets only its own verdicts and results, with its own indices,
  /// and no input of another caller can make it fail.
  Future<Report> validate(Group group, Input points, const ValidateOptions& options = {});
  Future<Bytes> hash(Group group, std::vector<std::string> messages, const HashOptions& options);
  Future<Bytes> msm(Group group, Input points, Input scalars, const MsmOptions& options = {});
  Future<Bytes> msm(const Bases& bases, Input scalars, const SumOptions& options = {});

  /// Any other work, as `work(engine)`: a file to validate, say. Calls on that engine report their
  /// progress to the future, and obey its `cancel`. The job is long unless `items` says otherwise.
  template <class Work, class Result = std::invoke_result_t<Work&, Engine&>>
  Future<Result> submit(Work work, std::uint64_t items = UINT64_MAX) {
    auto erased = [held = std::make_shared<Work>(std::move(work))](Engine& engine) -> std::any {
      if constexpr (std::is_void_v<Result>) {
        (*held)(engine);
        return {};
      } else {
        return std::make_shared<Result>((*held)(engine));
      }
    };
    return Future<Result>(submit_erased(std::move(erased), items));
  }

  /// Starts the batches that are still collecting requests, without their delay.
  void flush();
  /// Flushes, and waits until no job is left.
  void drain();

 private:
  std::shared_ptr<detail::JobState> submit_erased(std::function<std::any(Engine&)> work,
                                                  std::uint64_t items);

  std::unique_ptr<detail::JobQueueState> state_;
};

}  // namespace pointmill
