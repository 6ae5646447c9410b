#include "host/c_api/boundary.hpp"

#include <array>
#include <new>
#include <stdexcept>

#include "host/c_api/handles.hpp"
#include "host/c_api/results.hpp"
#include "host/types/names.hpp"
#include "pointmill/error.hpp"

namespace pointmill::c_api {
namespace {

/// Handed out when there is no memory for an error. Its message is too short to need any.
pointmill_error* out_of_memory() {
  static pointmill_error error{POINTMILL_ERROR_MEMORY, "out of memory", nullptr};
  return &error;
}

pointmill_status status_of(ErrorKind kind) {
  switch (kind) {
    case ErrorKind::usage:
      return POINTMILL_ERROR_USAGE;
    case ErrorKind::input:
      return POINTMILL_ERROR_INPUT;
    case ErrorKind::invalid_points:
      return POINTMILL_ERROR_INVALID_POINTS;
    case ErrorKind::device:
      return POINTMILL_ERROR_DEVICE;
    case ErrorKind::memory:
      return POINTMILL_ERROR_MEMORY;
    case ErrorKind::system:
      return POINTMILL_ERROR_SYSTEM;
    case ErrorKind::cancelled:
      return POINTMILL_ERROR_CANCELLED;
    case ErrorKind::queue_full:
      return POINTMILL_ERROR_QUEUE_FULL;
    case ErrorKind::invalid_witness:
      return POINTMILL_ERROR_INVALID_WITNESS;
  }
  return POINTMILL_ERROR_INTERNAL;
}

pointmill_error describe_current_exception() {
  try {
    throw;
  } catch (const InvalidPoints& failure) {
    return {POINTMILL_ERROR_INVALID_POINTS,
            failure.what(),
            {new_report(failure.report()), pointmill_report_free}};
  } catch (const Error& failure) {
    return {status_of(failure.kind()), failure.what()};
  } catch (const std::bad_alloc&) {
    return {POINTMILL_ERROR_MEMORY, "out of host memory"};
  } catch (const std::length_error&) {
    return {POINTMILL_ERROR_MEMORY, "out of host memory: more items than a buffer can hold"};
  } catch (const std::exception& failure) {
    return {POINTMILL_ERROR_INTERNAL, failure.what()};
  } catch (...) {
    return {POINTMILL_ERROR_INTERNAL, "an exception of unknown type"};
  }
}

}  // namespace

pointmill_status current_failure(pointmill_error** error) noexcept {
  try {
    pointmill_error described = describe_current_exception();
    const pointmill_status status = described.status;
    if (error != nullptr) *error = new pointmill_error(std::move(described));
    return status;
  } catch (...) {
    if (error != nullptr) *error = out_of_memory();
    return POINTMILL_ERROR_MEMORY;
  }
}

}  // namespace pointmill::c_api

using namespace pointmill;
using namespace pointmill::c_api;

pointmill_status pointmill_error_status(const pointmill_error* error) {
  return error != nullptr ? error->status : pointmill_status{POINTMILL_OK};
}

const char* pointmill_error_message(const pointmill_error* error) {
  return error != nullptr ? error->message.c_str() : "";
}

const pointmill_report* pointmill_error_report(const pointmill_error* error) {
  return error != nullptr ? error->report.get() : nullptr;
}

void pointmill_error_free(pointmill_error* error) {
  if (error != out_of_memory()) delete error;
}

const char* pointmill_status_name(pointmill_status status) {
  static constexpr auto names = std::to_array<std::string_view>(
      {"ok", "usage", "input", "invalid_points", "device", "memory", "system", "cancelled",
       "queue_full", "internal", "invalid_witness"});
  return c_string(name_of(status, names));
}
