// A job that was submitted to a `JobQueue`: its input, its progress and its result.
#pragma once

#include <any>
#include <chrono>
#include <cstdint>
#include <memory>
#include <type_traits>
#include <utility>

#include "pointmill/types.hpp"

namespace pointmill {

namespace detail {
class JobState;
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

}  // namespace pointmill
