// The steps that all blocking operations of the C API share.
#pragma once

#include "host/c_api/boundary.hpp"
#include "host/c_api/handles.hpp"
#include "host/c_api/options.hpp"

namespace pointmill::c_api {

/// Returns `work(engine, options)`, with the engine watched by the options' callbacks.
template <class Work>
auto with_engine(pointmill_engine* handle, const pointmill_options* given, const Work& work) {
  Engine& engine = required(handle, "engine").engine;
  const CallOptions options(given);
  Watch watch = options.watch();
  if (!watch.on_progress && !watch.should_stop) return work(engine, options);
  Engine watched = engine.watched(std::move(watch));
  return work(watched, options);
}

template <class Result, class Work>
pointmill_status call(pointmill_engine* engine, const pointmill_options* options, Result* result,
                      pointmill_error** error, const Work& work) noexcept {
  return producing(result, error, [&] { return with_engine(engine, options, work); });
}

}  // namespace pointmill::c_api
