// Buffers of bytes.
#pragma once

#include "pointmill/types.hpp"

namespace pointmill {

/// `more` must not lie in `bytes`.
inline void append(Bytes& bytes, ByteView more) {
  bytes.insert(bytes.end(), more.begin(), more.end());
}

}  // namespace pointmill
