// SHA-256 of one message, on the calling thread.
#pragma once

#include <array>
#include <cstdint>

#include "pointmill/types.hpp"

namespace pointmill::kernels {

using Sha256Digest = std::array<std::uint8_t, 32>;

Sha256Digest sha256(ByteView message);

}  // namespace pointmill::kernels
