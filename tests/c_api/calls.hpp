// Calls to the C API whose handles free themselves.
#pragma once

#include <catch2/catch_test_macros.hpp>
#include <memory>
#include <string>

#include "pointmill/pointmill.h"
#include "pointmill/pointmill.hpp"
#include "tests/support/support.hpp"

namespace pointmill::test {

inline constexpr const char* g1 = "bls12-381-g1";
inline constexpr Group g1_group = Group::bls12_381_g1;

struct Free {
  void operator()(pointmill_engine* handle) const { pointmill_engine_free(handle); }
  void operator()(pointmill_bases* handle) const { pointmill_bases_free(handle); }
  void operator()(pointmill_buffer* handle) const { pointmill_buffer_free(handle); }
  void operator()(pointmill_error* handle) const { pointmill_error_free(handle); }
  void operator()(pointmill_report* handle) const { pointmill_report_free(handle); }
  void operator()(pointmill_system* handle) const { pointmill_system_free(handle); }
  void operator()(pointmill_queue* handle) const { pointmill_queue_free(handle); }
  void operator()(pointmill_prover* handle) const { pointmill_prover_free(handle); }
  void operator()(pointmill_proof* handle) const { pointmill_proof_free(handle); }
  void operator()(pointmill_verifying_key* handle) const { pointmill_verifying_key_free(handle); }
  void operator()(pointmill_job* handle) const { pointmill_job_free(handle); }
};

template <class Handle>
using Owned = std::unique_ptr<Handle, Free>;

/// Calls a function whose last two arguments are for its result and its error. It must succeed.
template <class Handle, class Function, class... Arguments>
Owned<Handle> made(Function function, Arguments... arguments) {
  Handle* handle = nullptr;
  pointmill_error* error = nullptr;
  const pointmill_status status = function(arguments..., &handle, &error);
  const Owned<pointmill_error> failure(error);
  INFO(pointmill_error_message(error));
  REQUIRE(status == POINTMILL_OK);
  REQUIRE(error == nullptr);
  return Owned<Handle>(handle);
}

template <class... Call>
Bytes bytes_from(Call... call) {
  const auto buffer = made<pointmill_buffer>(call...);
  const std::uint8_t* data = pointmill_buffer_data(buffer.get());
  return {data, data + pointmill_buffer_size(buffer.get())};
}

/// The same for a call that must fail, and must clear its result.
template <class Handle, class Function, class... Arguments>
Owned<pointmill_error> failure(Function function, Arguments... arguments) {
  pointmill_error* error = nullptr;
  auto* handle = reinterpret_cast<Handle*>(&error);
  const pointmill_status status = function(arguments..., &handle, &error);
  REQUIRE(status != POINTMILL_OK);
  CHECK(status == pointmill_error_status(error));
  CHECK(handle == nullptr);
  return Owned<pointmill_error>(error);
}

/// A failure as "status: message".
template <class Handle, class... Call>
std::string refusal(Call... call) {
  const auto error = failure<Handle>(call...);
  return std::string(pointmill_status_name(pointmill_error_status(error.get()))) + ": " +
         pointmill_error_message(error.get());
}

inline Owned<pointmill_engine> engine_on(Backend backend = Backend::cpu) {
  require_group(g1_group);
  const pointmill_engine_options options{.size = sizeof options,
                                         .backend = static_cast<std::uint32_t>(backend)};
  return made<pointmill_engine>(pointmill_engine_new, &options);
}

/// The C++ API on the host, whose results the C API must repeat.
inline Engine reference() { return Engine({.backend = Backend::cpu}); }

inline void check_same(const pointmill_report& got, const Report& expected) {
  CHECK(got.valid == expected.valid());
  CHECK(got.count == expected.count);
  CHECK(got.invalid_count == expected.invalid_count);
  CHECK(got.infinity_count == expected.infinity_count);
  CHECK(got.soundness_bits == expected.soundness_bits);
  CHECK(got.section_count == expected.sections.size());
  std::vector<InvalidPoint> listed;
  for (const pointmill_invalid_point& point : std::span(got.invalid, got.listed_count)) {
    listed.push_back({point.index, static_cast<Reason>(point.reason), point.section, point.line});
  }
  CHECK(listed == expected.invalid);
}

}  // namespace pointmill::test
