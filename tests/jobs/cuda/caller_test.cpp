// The engine inside an application that uses CUDA itself.
#include <cuda_runtime_api.h>

#include <catch2/catch_test_macros.hpp>
#include <cstring>

#include "pointmill/pointmill.hpp"
#include "tests/support/support.hpp"

namespace pointmill {
namespace {

constexpr Group group = Group::bls12_381_g1;
constexpr std::size_t count = 50;

TEST_CASE("device scalars are read after the work on the caller's stream", "[backends][cuda]") {
  test::require_group(group);
  Engine host({.backend = Backend::cpu});
  const Bytes points = host.generate(group, count);
  const Bytes scalars = generate_scalars(group, count);
  Engine engine({.backend = Backend::cuda, .devices = {0}});
  const Bases bases = engine.prepare(group, points);

  void* pinned = nullptr;
  void* resident = nullptr;
  cudaStream_t own = nullptr;
  REQUIRE(cudaMallocHost(&pinned, scalars.size()) == cudaSuccess);
  REQUIRE(cudaMalloc(&resident, scalars.size()) == cudaSuccess);
  REQUIRE(cudaStreamCreateWithFlags(&own, cudaStreamNonBlocking) == cudaSuccess);
  std::memcpy(pinned, scalars.data(), scalars.size());
  for (auto* const stream : {own, cudaStreamPerThread}) {
    REQUIRE(cudaMemset(resident, 0, scalars.size()) == cudaSuccess);
    REQUIRE(cudaDeviceSynchronize() == cudaSuccess);
    REQUIRE(cudaMemcpyAsync(resident, pinned, scalars.size(), cudaMemcpyHostToDevice, stream) ==
            cudaSuccess);
    CHECK(engine.msm(bases, DeviceScalars{resident, count, stream}) ==
          host.msm(group, points, scalars));
  }
  cudaStreamDestroy(own);
  cudaFree(resident);
  cudaFreeHost(pinned);
}

TEST_CASE("a job leaves the caller's current device as it was", "[backends][cuda]") {
  test::require_group(group);
  const int last = system_info().devices.back().ordinal;
  REQUIRE(cudaSetDevice(0) == cudaSuccess);
  const Bytes points = Engine({.backend = Backend::cpu}).generate(group, count);
  CHECK(Engine({.backend = Backend::cuda, .devices = {last}}).validate(group, points).valid());
  int current = -1;
  REQUIRE(cudaGetDevice(&current) == cudaSuccess);
  CHECK(current == 0);
}

}  // namespace
}  // namespace pointmill
