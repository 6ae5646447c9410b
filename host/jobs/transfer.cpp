#include "host/jobs/transfer.hpp"

#include <algorithm>

#include "host/jobs/arguments.hpp"

namespace pointmill::jobs {

kernels::Points read_transferred(kernels::PointSteps& steps, Group group, ByteView records) {
  kernels::Points points = steps.allocate(records.size() / transfer_format(group).stride);
  read_transferred(steps, group, records, points);
  return points;
}

void read_transferred(kernels::PointSteps& steps, Group group, ByteView records,
                      const kernels::Points& out) {
  const PointFormat format = transfer_format(group);
  steps.read(records, format, out);
  if (group != Group::curve25519) return;
  kernels::Indices zeros;
  for (std::uint32_t i = 0; i < out.size(); ++i) {
    const ByteView record = records.subspan(i * format.stride, format.stride);
    if (std::ranges::count(record, 0) == std::ssize(record)) zeros.push_back(i);
  }
  if (!zeros.empty()) steps.erase(out, zeros);
}

}  // namespace pointmill::jobs
