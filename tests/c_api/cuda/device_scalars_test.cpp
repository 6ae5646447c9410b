// Scalars in a GPU's memory, through the C API.
#include <cuda_runtime_api.h>

#include "tests/c_api/calls.hpp"

namespace pointmill::test {
namespace {

TEST_CASE("C: scalars on a device give the host's sum", "[backends][cuda]") {
  constexpr std::size_t count = 20;
  const auto engine = engine_on(Backend::cuda);
  const Bytes points = reference().generate(g1_group, count);
  const Bytes scalars = generate_scalars(g1_group, count);
  const auto bases = made<pointmill_bases>(pointmill_prepare, engine.get(), g1, points.data(),
                                           points.size(), nullptr);

  void* resident = nullptr;
  REQUIRE(cudaSetDevice(pointmill_bases_device(bases.get(), 0)) == cudaSuccess);
  REQUIRE(cudaMalloc(&resident, scalars.size()) == cudaSuccess);
  REQUIRE(cudaMemcpy(resident, scalars.data(), scalars.size(), cudaMemcpyHostToDevice) ==
          cudaSuccess);
  CHECK(bytes_from(pointmill_msm_device_scalars, engine.get(), bases.get(), resident, count,
                   nullptr, nullptr) == reference().msm(g1_group, points, scalars));
  cudaFree(resident);
}

}  // namespace
}  // namespace pointmill::test
