#include "host/jobs/msm/scalars.hpp"

#include <algorithm>
#include <bit>
#include <string>

#include "host/jobs/arguments.hpp"
#include "host/scheduler/task.hpp"
#include "host/types/hex.hpp"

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

}  // namespace

Scalars::Scalars(ByteView buffer, const ScalarOptions& options)
    : view_{.data = buffer.data(), .format = resolve_scalars(options.format)} {
  view_.count = whole_records(buffer, view_.format.stride, "scalars").count;
}

Scalars::Scalars(const DeviceScalars& scalars, int device, const ScalarOptions& options)
    : view_{.data = static_cast<const std::uint8_t*>(scalars.data),
            .count = scalars.count,
            .format = resolve_scalars(options.format),
            .on_device = true},
      device_(device) {
  if (options.bit_reverse) {
    throw Error(ErrorKind::usage, "scalars on a device cannot be bit-reversed");
  }
  if (scalars.data == nullptr && scalars.count != 0) {
    throw Error(ErrorKind::usage, "the pointer to the device scalars is null");
  }
  if (device < 0) {
    throw Error(ErrorKind::usage, "scalars on a device need bases that were prepared on CUDA");
  }
}

Scalars::Scalars(const ScalarSource& source)
    : view_{.count = source.size(), .format = resolve_scalars({source.encoding()})},
      source_(&source) {}

std::optional<kernels::ScalarView> Scalars::in_place(std::uint64_t first, std::size_t count,
                                                     int ordinal) const {
  if (source_ != nullptr || (on_device() && ordinal != device_)) return {};
  kernels::ScalarView part = view_;
  part.data += first * view_.format.stride;
  part.count = count;
  return part;
}

void Scalars::read(std::uint64_t first, std::span<std::uint8_t> out) const {
  if (source_ != nullptr) {
    source_->read(first, out);
    return;
  }
  const std::size_t count = out.size() / scalar_size;
  const std::size_t stride = view_.format.stride;
  const std::uint8_t* at = view_.data + (first * stride);
  Bytes fetched;
  if (on_device()) {
    fetched.resize(((count - 1) * stride) + scalar_size);
    try {
      kernels::cuda_read(device_, at, fetched);
    } catch (const Error& error) {
      throw scheduler::ForeignFault(error);
    }
    at = fetched.data();
  }
  for (std::size_t i = 0; i < count; ++i) {
    std::copy_n(at + (i * stride), scalar_size, &out[i * scalar_size]);
  }
}

void Scalars::read_reversed(std::uint64_t row_start, std::uint64_t row_length, std::uint64_t first,
                            std::span<std::uint8_t> out) const {
  const int bits = std::countr_zero(row_length);
  for (std::uint64_t place = first - row_start; !out.empty(); ++place) {
    std::uint64_t index = 0;
    for (int bit = 0; bit < bits; ++bit) index = (index << 1) | ((place >> bit) & 1);
    read(row_start + index, out.first(scalar_size));
    out = out.subspan(scalar_size);
  }
}

std::uint64_t Scalars::first_unreduced(Group group) const {
  const Bytes order = hex_constant(info(group).order);
  Bytes value(scalar_size);
  for (std::uint64_t index = 0; index < size(); ++index) {
    read(index, value);
    if (encoding() != ScalarEncoding::big_endian) std::ranges::reverse(value);
    if (!std::ranges::lexicographical_compare(value, order)) return index;
  }
  return size();
}

}  // namespace pointmill::jobs
