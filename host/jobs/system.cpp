#include "pointmill/system.hpp"

#include <utility>

#include "host/scheduler/cores.hpp"
#include "host/scheduler/device.hpp"

namespace pointmill {

SystemInfo system_info() {
  kernels::CudaDevices cuda = kernels::cuda_devices();
  const auto cpu = kernels::ifma_available() ? kernels::Driver::ifma : kernels::Driver::scalar;
  return {.cpu_backend = std::string(scheduler::backend_name(cpu)),
          .cores = scheduler::usable_cores(),
          .cuda_built = cuda.built,
          .devices = std::move(cuda.devices),
          .cuda_problem = std::move(cuda.problem)};
}

}  // namespace pointmill
