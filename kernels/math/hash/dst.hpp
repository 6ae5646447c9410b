// Domain separation tags, as expand_message_xmd takes them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace pointmill::kernels {

/// The tag, or its hash if it is longer than 255 bytes, then the length of that (RFC 9380, 5.3.3).
/// `digest_size` picks the hash: 32 for SHA-256, and 64 for SHA-512.
std::vector<std::uint8_t> dst_prime(std::string_view dst, std::size_t digest_size);

}  // namespace pointmill::kernels
