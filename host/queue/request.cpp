#include "host/queue/request.hpp"

#include <algorithm>

#include "host/scheduler/listener.hpp"

namespace pointmill::queue {
namespace {

void run_alone(const Engine& engine, Request& request) {
  request.settle([&] {
    // The job's work may keep the engine that it is given, even in its result.
    const std::weak_ptr<detail::JobState> job = request.job;
    const auto should_stop = [job] {
      const auto held = job.lock();
      return held && held->cancel_requested();
    };
    if (should_stop()) throw scheduler::cancellation();
    const auto on_progress = [job](std::uint64_t done, std::uint64_t total) {
      if (const auto held = job.lock()) held->set_progress({done, total});
    };
    Engine watched = engine.watched({on_progress, should_stop});
    return request.run(watched);
  });
}

void run_together(const Engine& engine, const Requests& batch) noexcept {
  std::vector<Request*> requests;
  const auto on_progress = [&](std::uint64_t done, std::uint64_t total) {
    for (const Request* request : requests) {
      request->job->set_progress({total == 0 ? 0 : request->items * done / total, request->items});
    }
  };
  const auto should_stop = [&] {
    return std::ranges::all_of(requests,
                               [](const Request* each) { return each->job->cancel_requested(); });
  };
  try {
    for (const std::unique_ptr<Request>& request : batch) requests.push_back(request.get());
    Engine watched = engine.watched({on_progress, should_stop});
    requests.front()->run_merged(watched, requests);
  } catch (...) {  // NOLINT(bugprone-empty-catch)
    // Each request is then run alone, and fails only if it is at fault.
  }
}

}  // namespace

void Request::settle(const std::function<std::any()>& make) noexcept {
  try {
    outcome = {.result = make()};
  } catch (...) {
    outcome = {.failure = std::current_exception()};
  }
}

void serve(const Engine& engine, const Requests& requests) noexcept {
  if (requests.size() > 1) run_together(engine, requests);
  for (const std::unique_ptr<Request>& request : requests) {
    if (!request->outcome) run_alone(engine, *request);
  }
}

void share_out(ByteView output, std::span<Request* const> requests,
               const std::function<std::uint64_t(const Request&)>& records_of) {
  std::uint64_t records = 0;
  for (const Request* request : requests) records += records_of(*request);
  const std::size_t record_size = output.size() / std::max<std::uint64_t>(records, 1);
  for (Request* request : requests) {
    const ByteView own = output.first(records_of(*request) * record_size);
    output = output.subspan(own.size());
    request->outcome = {.result = boxed(Bytes(own.begin(), own.end()))};
  }
}

}  // namespace pointmill::queue
