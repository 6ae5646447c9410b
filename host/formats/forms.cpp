#include "pointmill/forms.hpp"

#include "host/formats/containers/point_shapes.hpp"
#include "host/formats/io/byte_stream.hpp"

namespace pointmill {

Form likely_form(Group group, ByteView points, Encoding encoding) {
  return formats::PointShape(group, encoding)
      .likely_form(formats::clipped(points, 0, formats::ByteStream::look_ahead), false,
                   points.size());
}

}  // namespace pointmill
