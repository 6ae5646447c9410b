// SHA-256's compression function on x86's SHA extensions.
#pragma once

#include <cstdint>

namespace pointmill::kernels {

/// Needs `cpu_features.sha`. `state` has 8 words, and `block` 64 bytes.
void sha256_compress_x86(std::uint32_t* state, const std::uint8_t* block);

}  // namespace pointmill::kernels
