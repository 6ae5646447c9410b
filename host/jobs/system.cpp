#include "pointmill/system.hpp"

#include <utility>

#include "host/scheduler/cores.hpp"
#include "host/scheduler/device.hpp"

namespace pointmill {

bool has_cuda() {
#ifdef POINTMILL_HAS_CUDA
  return true;
#else
  return false;
#endif
}

SystemInfo system_info() {
  kernels::CudaDevices cuda = kernels::cuda_devices();
  return {.cpu_backend = std::string(info(kernels::processor_targets().back()).name),
          .cores = scheduler::usable_cores(),
          .cuda_built = cuda.built,
          .devices = std::move(cuda.devices),
          .cuda_problem = std::move(cuda.problem)};
}

}  // namespace pointmill
