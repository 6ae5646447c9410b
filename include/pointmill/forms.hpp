// Telling compressed points from uncompressed ones in a buffer.
#pragma once

#include "pointmill/types.hpp"

namespace pointmill {

/// The form that the flags of the first points vote for, as in a raw file. Compressed where the
/// encoding has no such flags. Says nothing of whether the points are valid.
Form likely_form(Group group, ByteView points, Encoding encoding = Encoding::standard);

}  // namespace pointmill
