// The kernels whose registers are capped, so that more of their blocks run at once.
#pragma once

#include "kernels/targets/cuda/ptx_field.cuh"

namespace pointmill::kernels::inline PM_TARGET {

/// The blocks of a task's kernel that a multiprocessor must have room for. 0 leaves it to ptxas,
/// which given any other number also spends more registers on kernels that need few.
template <class Task>
inline constexpr unsigned least_blocks = 0;

// With 12 limbs and in a field of this degree, each task below would take so many registers that
// only two blocks would fit. Its inner loops need fewer than the 168 that three blocks leave.
template <class F, unsigned Degree>
inline constexpr unsigned three_blocks = F::degree == Degree && F::Base::N == 12 ? 3 : 0;

enum class Test : u8;
template <class F, class Curve, Test Which>
struct TestTask;
template <class F, class Curve>  // the exact test
inline constexpr unsigned least_blocks<TestTask<F, Curve, Test{}>> = three_blocks<F, 1>;

template <class F, class Curve>
struct MapTask;
template <class F, class Curve>
inline constexpr unsigned least_blocks<MapTask<F, Curve>> = three_blocks<F, 1>;

template <class F, class Curve>
struct LiftG1Task;
template <class F, class Curve>
inline constexpr unsigned least_blocks<LiftG1Task<F, Curve>> = three_blocks<F, 1>;

template <class F, class Curve>
struct ReadTask;
template <class F, class Curve>
inline constexpr unsigned least_blocks<ReadTask<F, Curve>> = three_blocks<F, 2>;

template <class F, class Curve>
struct QuadraticTask;
template <class F, class Curve>
inline constexpr unsigned least_blocks<QuadraticTask<F, Curve>> = three_blocks<F, 2>;

template <class F, class Curve>
struct PreimageTask;
template <class F, class Curve>
inline constexpr unsigned least_blocks<PreimageTask<F, Curve>> = three_blocks<F, 2>;

template <class F, class Projective, class Curve, Timing T>
struct NormalizeTask;
template <class F, class Projective, class Curve, Timing T>
inline constexpr unsigned least_blocks<NormalizeTask<F, Projective, Curve, T>> = three_blocks<F, 2>;

}  // namespace pointmill::kernels::inline PM_TARGET
