// snarkjs's .wtns files.
#pragma once

#include "host/formats/io/byte_stream.hpp"
#include "pointmill/secrets.hpp"

namespace pointmill::formats {

/// Its values, little-endian and each less than the r of `group`. They are left in no other memory,
/// and never in a temporary file.
SecretBytes read_witness(ByteStream& stream, Group group);

}  // namespace pointmill::formats
