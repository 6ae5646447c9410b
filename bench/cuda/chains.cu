// Kernels that counts.py disassembles: chains of one and two field operations, and G1's bucket
// kernel.
#include "kernels/targets/cuda/cuda_target.cuh"

#include "kernels/math/curve/parameters/bls12_381.hpp"

namespace pointmill::kernels::inline PM_TARGET {

using Curve = curves::bls12_381_g1;
using F = PtxField<Curve::Prime, Products::inlined>;

template <int Length, bool Squares>
__device__ __forceinline__ void chain(F* values) {
  F a = values[threadIdx.x];
  const F b = values[threadIdx.x + blockDim.x];
  PM_UNROLL
  for (int i = 0; i < Length; ++i) a = Squares ? square(a) : a * b;
  values[threadIdx.x] = a;
}

extern "C" __global__ void multiplication_1(F* values) { chain<1, false>(values); }
extern "C" __global__ void multiplication_2(F* values) { chain<2, false>(values); }
extern "C" __global__ void squaring_1(F* values) { chain<1, true>(values); }
extern "C" __global__ void squaring_2(F* values) { chain<2, true>(values); }

template __global__ void for_each(
    const __grid_constant__ Counted<RunSumsTask<F, Curve, StoredAffine<Curve>>>);

}  // namespace pointmill::kernels::inline PM_TARGET
