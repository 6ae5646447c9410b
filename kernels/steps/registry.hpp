// The steps in this build. CMake writes their table from cmake/Curves.cmake.
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "kernels/api/steps.hpp"
#include "kernels/api/targets.hpp"
#include "kernels/targets/queue.hpp"

namespace pointmill::kernels {

using StepsFactory = std::unique_ptr<Steps> (*)(Queue&);

/// A kind of step that belongs to a curve has a row, with the same factory, for each of its groups.
struct Registration {
  TargetId target;
  Group group;
  std::string_view kind;
  StepsFactory make;
};

std::span<const Registration> registrations();

}  // namespace pointmill::kernels
