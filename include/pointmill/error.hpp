// Failures. The library throws these, and never aborts or prints.
#pragma once

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>

#include "pointmill/report.hpp"

namespace pointmill {

enum class ErrorKind : std::uint8_t {
  usage,           ///< The arguments make no sense together.
  input,           ///< A file or buffer is not what it claims to be.
  invalid_points,  ///< An operation that needs valid points met others: see `InvalidPoints`.
  device,          ///< A back end is missing or failed.
  memory,
  system,           ///< The operating system refused: randomness, threads, output.
  cancelled,        ///< By `Job::cancel` or `Watch::should_stop`.
  queue_full,       ///< See `WhenFull::refuse`.
  invalid_witness,  ///< It does not satisfy the circuit.
};

class Error : public std::runtime_error {
 public:
  Error(ErrorKind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}
  [[nodiscard]] ErrorKind kind() const noexcept { return kind_; }

 private:
  ErrorKind kind_;
};

/// Thrown in place of a result by operations that validate their points first. `Engine::validate`
/// returns its report instead.
class InvalidPoints : public Error {
 public:
  InvalidPoints(const std::string& message, Report report)
      : Error(ErrorKind::invalid_points, message),
        report_(std::make_shared<const Report>(std::move(report))) {}
  [[nodiscard]] const Report& report() const noexcept { return *report_; }

 private:
  std::shared_ptr<const Report> report_;
};

}  // namespace pointmill
