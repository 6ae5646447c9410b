// The steps in this build. CMake writes their table: see cmake/Groups.cmake.
#pragma once

#include <memory>
#include <span>

#include "kernels/backend.hpp"
#include "kernels/queue.hpp"

namespace pointmill::kernels {

template <class Steps>
using StepsFactory = std::unique_ptr<Steps> (*)(Queue&);

struct Registration {
  Driver driver;
  Group group;
  StepsFactory<PointSteps> point = nullptr;
  StepsFactory<SumSteps> sum = nullptr;
  StepsFactory<HashSteps> hash = nullptr;
};

std::span<const Registration> registrations();

/// Defined by cuda/cuda_queue.cpp, or by cuda/no_cuda.cpp in a build without CUDA.
std::unique_ptr<Queue> make_cuda_queue(int device);

}  // namespace pointmill::kernels
