// A secret shuffle, on the host.
#pragma once

#include <cstdint>
#include <span>

#include "kernels/api/steps.hpp"

namespace pointmill::kernels {

/// Fills `order` with 0, 1, 2 and so on, each of their orders being equally likely.
void fill_in_random_order(const Key& key, std::span<std::uint32_t> order);

}  // namespace pointmill::kernels
