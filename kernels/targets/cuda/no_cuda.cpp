// What a build without CUDA says of it.
#include "kernels/api/cuda_devices.hpp"
#include "kernels/targets/queue.hpp"
#include "pointmill/error.hpp"

namespace pointmill::kernels {
namespace {

constexpr const char* problem = "this build has no CUDA; rebuild with POINTMILL_CUDA=ON";

}  // namespace

CudaDevices cuda_devices() { return {.problem = problem}; }

std::uint64_t cuda_free_memory(int /*device*/) { throw Error(ErrorKind::device, problem); }

void cuda_wait_for(int /*device*/, void* /*stream*/) { throw Error(ErrorKind::device, problem); }

void cuda_read(int /*device*/, const void* /*resident*/, std::span<std::uint8_t> /*host*/) {
  throw Error(ErrorKind::device, problem);
}

bool cuda_is_current(int /*device*/) { return true; }

std::unique_ptr<Queue> make_cuda_queue(int /*device*/) { throw Error(ErrorKind::device, problem); }

}  // namespace pointmill::kernels
