#include "kernels/targets/cuda/cuda_target.cuh"

#include "tests/kernels/probe_tasks.hpp"

namespace pointmill::kernels {

Probes cuda_probes() { return probes_on<CudaTarget>("cuda"); }

}  // namespace pointmill::kernels
