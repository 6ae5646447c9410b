#include "host/jobs/scalars.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <string>

#include "host/jobs/arguments.hpp"
#include "pointmill/error.hpp"

namespace pointmill::jobs {
namespace {

ScalarFormat resolve_scalars(ScalarFormat format) {
  if (format.encoding > ScalarEncoding::montgomery) {
    throw Error(ErrorKind::usage, "unknown scalar encoding");
  }
  if (format.stride == 0) format.stride = scalar_size;
  if (format.stride < scalar_size) {
    throw Error(ErrorKind::usage, "a stride of " + counted(format.stride, "byte") +
                                      " is shorter than a scalar of " +
                                      std::to_string(scalar_size));
  }
  return format;
}

ByteView scalar_at(const kernels::ScalarView& scalars, std::size_t index) {
  return {scalars.data + (index * scalars.format.stride), scalar_size};
}

}  // namespace

kernels::ScalarView view_scalars(ByteView scalars, const ScalarOptions& options) {
  const ScalarFormat format = resolve_scalars(options.format);
  return {.data = scalars.data(),
          .count = whole_records(scalars, format.stride, "scalars").count,
          .format = format};
}

kernels::ScalarView view_scalars(const DeviceScalars& scalars, const ScalarOptions& options) {
  if (options.bit_reverse) {
    throw Error(ErrorKind::usage, "scalars on a device cannot be bit-reversed");
  }
  if (scalars.data == nullptr && scalars.count != 0) {
    throw Error(ErrorKind::usage, "the pointer to the device scalars is null");
  }
  return {.data = static_cast<const std::uint8_t*>(scalars.data),
          .count = scalars.count,
          .format = resolve_scalars(options.format),
          .on_device = true};
}

kernels::ScalarView sub_view(kernels::ScalarView scalars, std::size_t first, std::size_t count) {
  scalars.data += first * scalars.format.stride;
  scalars.count = count;
  return scalars;
}

void append_bit_reversed(const kernels::ScalarView& row, std::size_t first, std::size_t count,
                         Bytes& out) {
  const int bits = std::countr_zero(row.count);
  for (std::size_t position = first; position < first + count; ++position) {
    std::size_t index = 0;
    for (int bit = 0; bit < bits; ++bit) index = (index << 1) | ((position >> bit) & 1);
    const ByteView scalar = scalar_at(row, index);
    out.insert(out.end(), scalar.begin(), scalar.end());
  }
}

std::size_t first_unreduced(Group group, const kernels::ScalarView& scalars) {
  const Bytes order = modulus_bytes(info(group).order);
  for (std::size_t index = 0; index < scalars.count; ++index) {
    std::array<std::uint8_t, scalar_size> value{};
    std::ranges::copy(scalar_at(scalars, index), value.begin());
    if (scalars.format.encoding != ScalarEncoding::big_endian) std::ranges::reverse(value);
    if (!std::ranges::lexicographical_compare(value, order)) return index;
  }
  return scalars.count;
}

}  // namespace pointmill::jobs
