// Short signatures on the ternary curves.
//
// They run on the calling thread, one at a time. Arguments are trusted: the group is a ternary one
// that is built, sizes are right and `dst` is not empty. pointmill/ternary.hpp has the formats.
#pragma once

#include <string_view>

#include "pointmill/ternary.hpp"
#include "pointmill/types.hpp"

namespace pointmill::kernels {

/// Whether the big-endian integer is from 1 to r - 1.
bool is_ternary_secret(Group group, ByteView integer);

/// These two need a secret that passes that test.
Bytes ternary_public_key(Group group, ByteView secret);
Bytes ternary_sign(Group group, ByteView secret, ByteView message, std::string_view dst);

pointmill::ternary::Verdict ternary_verify(Group group, ByteView public_key, ByteView message,
                                           ByteView signature, std::string_view dst);

}  // namespace pointmill::kernels
