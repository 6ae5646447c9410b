#include "host/jobs/transfer.hpp"

#include <algorithm>

#include "host/jobs/arguments.hpp"

namespace pointmill::jobs {

kernels::Points read_transferred(kernels::PointSteps& steps, Group group, ByteView records) {
  const PointFormat format = transfer_format(group);
  kernels::Points points = steps.allocate(records.size() / format.stride);
  steps.read(records, format, points);
  if (group != Group::curve25519) return points;
  kernels::Indices zeros;
  for (std::uint32_t i = 0; i < points.size(); ++i) {
    const ByteView record = records.subspan(i * format.stride, format.stride);
    if (std::ranges::count(record, 0) == std::ssize(record)) zeros.push_back(i);
  }
  if (!zeros.empty()) steps.erase(points, zeros);
  return points;
}

}  // namespace pointmill::jobs
