// A submitted job's work, which may run alone or as part of one call for many jobs.
#pragma once

#include <any>
#include <cstdint>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "host/queue/job_state.hpp"
#include "pointmill/engine.hpp"

namespace pointmill::queue {

class Request {
 public:
  Request() = default;
  Request(const Request&) = delete;
  Request& operator=(const Request&) = delete;
  virtual ~Request() = default;

  /// Serves this request alone.
  virtual std::any run(Engine& engine) = 0;

  /// Whether one call can serve both. Asked only if both are `mergeable`.
  [[nodiscard]] virtual bool is_like(const Request& /*other*/) const { return false; }

  /// Serves requests that are all like this one. Those that it leaves without an outcome, by
  /// throwing or otherwise, are run alone, so that one request's failure is not another's.
  virtual void run_merged(Engine& /*engine*/, std::span<Request* const> /*requests*/) const {}

  /// Sets the outcome to what `make` returns or throws.
  void settle(const std::function<std::any()>& make) noexcept;

  std::uint64_t items = 0;
  std::uint64_t bytes = 0;  ///< Of input.
  bool mergeable = false;   ///< Never if an argument is wrong.
  std::shared_ptr<detail::JobState> job;
  std::optional<Outcome> outcome;
};

using Requests = std::list<std::unique_ptr<Request>>;

/// Gives each request an outcome. If there are several, they are alike.
void serve(const Engine& engine, const Requests& requests) noexcept;

/// A result as `Future` reads it.
template <class Result>
std::any boxed(Result result) {
  return std::make_shared<Result>(std::move(result));
}

/// Gives each request its next `records_of(request)` records of a merged call's output.
void share_out(ByteView output, std::span<Request* const> requests,
               const std::function<std::uint64_t(const Request&)>& records_of);

std::unique_ptr<Request> validate_request(Group group, Input points,
                                          const ValidateOptions& options);
std::unique_ptr<Request> hash_request(Group group, std::vector<std::string> messages,
                                      const HashOptions& options);
/// Requests of `short_items` or more are not prepared for merging.
std::unique_ptr<Request> sum_request(Group group, Input points, Input scalars,
                                     const MsmOptions& options, std::size_t short_items);
std::unique_ptr<Request> sum_request(const Bases& bases, Input scalars, const SumOptions& options,
                                     std::size_t short_items);
std::unique_ptr<Request> work_request(std::function<std::any(Engine&)> work, std::uint64_t items);

}  // namespace pointmill::queue
