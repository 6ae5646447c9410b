// Files that people hold in place of the one that they meant.
#pragma once

#include "host/formats/io/byte_stream.hpp"

namespace pointmill::formats {

/// Throws an input error that says what to do, if the stream starts as one of them does.
void refuse_wrong_file(ByteStream& stream);

}  // namespace pointmill::formats
