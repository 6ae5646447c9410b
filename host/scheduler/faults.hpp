// Which failures are a GPU's fault, and what a job then tells its caller.
#pragma once

#include <optional>
#include <string>

#include "host/scheduler/device.hpp"
#include "pointmill/error.hpp"

namespace pointmill::scheduler {

/// A failure that is not the fault of the device that runs the job, whatever its kind.
class ForeignFault : public Error {
 public:
  explicit ForeignFault(const Error& error) : Error(error) {}
};

/// Whether another device might succeed where `device` failed with `error`.
bool is_fault_of(const Device& device, const Error& error);

/// Says that the work of `device` goes to other GPUs, or else to the processor.
std::string handover_warning(const Device& device, const Error& fault, bool to_gpus);

/// Why no device is left for a job.
class DeviceFaults {
 public:
  /// Without a `fault`, another job has retired the device.
  void add(const Device& device, const std::optional<Error>& fault);
  /// A memory error if all the devices were only full.
  [[nodiscard]] Error error() const { return {kind_, "no device is left for the job: " + causes_}; }

 private:
  ErrorKind kind_ = ErrorKind::memory;
  std::string causes_;
};

}  // namespace pointmill::scheduler
