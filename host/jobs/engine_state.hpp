// What stands behind an `Engine`, and how its calls run jobs.
#pragma once

#include <memory>
#include <new>
#include <stdexcept>
#include <utility>

#include "host/jobs/context.hpp"
#include "host/types/held.hpp"
#include "pointmill/error.hpp"

namespace pointmill::detail {

class EngineState : public jobs::Context {
 public:
  explicit EngineState(Context context) : Context(std::move(context)) {}
};

using State = std::shared_ptr<EngineState>;

template <class Work>
auto reporting_memory(const Work& work) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    throw Error(ErrorKind::memory, "out of host memory");
  } catch (const std::length_error&) {
    throw Error(ErrorKind::memory, "out of host memory: more items than a buffer can hold");
  }
}

inline EngineState& context_of(const State& state) { return held(state, "this engine was"); }

template <class Job>
auto run(const State& state, const Job& job) {
  return reporting_memory([&] { return job(context_of(state)); });
}

}  // namespace pointmill::detail
