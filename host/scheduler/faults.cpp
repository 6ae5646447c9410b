#include "host/scheduler/faults.hpp"

namespace pointmill::scheduler {

bool is_fault_of(const Device& device, const Error& error) {
  return device.is_cuda() && dynamic_cast<const ForeignFault*>(&error) == nullptr &&
         (error.kind() == ErrorKind::device || error.kind() == ErrorKind::memory);
}

std::string handover_warning(const Device& device, const Error& fault, bool to_gpus) {
  return device.describe(fault.what()) + "; its work goes to " +
         (to_gpus ? "the other GPUs" : "the CPU");
}

void DeviceFaults::add(const Device& device, const std::optional<Error>& fault) {
  const bool is_full = fault && fault->kind() == ErrorKind::memory;
  if (!is_full) kind_ = ErrorKind::device;
  causes_ += causes_.empty() ? "" : "; ";
  causes_ += is_full ? device.describe(fault->what()) : device.problem();
}

}  // namespace pointmill::scheduler
