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

namespace pointmill {

namespace detail {
class JobState;
class JobQueueState;
}  // namespace detail

enum class JobStatus : std::uint8_t { queued, running, succeeded, failed, cancelled };

struct Progress {
  std::uint64_t done = 0;
  std::uint64_t total = 0;  ///< An estimate, or 0 if unknown.
};

/// A submitted job, whatever its result. Copies refer to the same job, and any thread may use them.
/// Dropping the last copy neither waits for the job nor cancels it.
class Job {
 public:
  [[nodiscard]] JobStatus status() const;
  [[nodiscard]] Progress progress() const;
  /// Whether the job has ended. It then no longer uses its input or its callbacks.
  [[nodiscard]] bool ready() const;
  void wait() const;
  /// Returns `ready()`.
  [[nodiscard]] bool wait_for(std::chrono::nanoseconds time) const;
  /// Asks the job to stop, and returns at once. One that is about to end may still succeed.
  void cancel() const;

 protected:
  explicit Job(std::shared_ptr<detail::JobState> state) : state_(std::move(state)) {}
  [[nodiscard]] const std::any& result() const;

 private:
  std::shared_ptr<detail::JobState> state_;
};

template <class Result>
class Future : public Job {
 public:
  /// Waits, then returns the result or throws what the job threw: after a `cancel` that came in
  /// time, an `Error` of kind `cancelled`. The result lives as long as a copy of this future.
  [[nodiscard]] decltype(auto) get() const& {
    [[maybe_unused]] const std::any& held = result();
    if constexpr (!std::is_void_v<Result>) {
      return std::as_const(*std::any_cast<const std::shared_ptr<Result>&>(held));
    }
  }
  /// The same on a temporary, which gives a copy.
  [[nodiscard]] Result get() const&& { return get(); }

 private:
  friend class JobQueue;
  explicit Future(std::shared_ptr<detail::JobState> state) : Job(std::move(state)) {}
};

/// A job's bytes, which it owns, shares or borrows.
class Input {
 public:
  Input(Bytes bytes);
  /// `owner` keeps `bytes` alive, and is released before the job is `ready`.
  Input(ByteView bytes, std::shared_ptr<const void> owner)
      : bytes_(bytes), owner_(std::move(owner)) {}
  /// The caller keeps `bytes` alive and unchanged until the job is `ready`, even after `cancel`.
  static Input borrowed(ByteView bytes) { return {bytes, nullptr}; }

  [[nodiscard]] ByteView bytes() const { return bytes_; }

 private:
  ByteView bytes_;
  std::shared_ptr<const void> owner_;
};

enum class WhenFull : std::uint8_t {
  wait,    ///< Submitting blocks until there is room.
  refuse,  ///< Submitting throws an `Error` of kind `queue_full`.
};

/// Short jobs, those with fewer than `short_items` items, have a lane of their own, so long ones
/// never hold them up. The bounds apply to each lane, and count jobs that wait or run.
struct QueueOptions {
  std::size_t max_jobs = 16384;
  /// Of input. A larger job is admitted when its lane is empty.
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
