#include "host/jobs/validate/point_queue.hpp"

#include <optional>
#include <utility>

#include "host/jobs/arguments.hpp"
#include "pointmill/error.hpp"

namespace pointmill::jobs {

PointQueue queue_points(Group group, ByteView points, const PointFormat& format) {
  require_built(group);
  PointBlock block;
  block.section.group = group;
  block.format = resolve(group, format);
  block.records = whole_records(points, block.format.stride, "points");
  const std::size_t count = block.records.count;
  return {std::move(block), count, "input"};
}

PointQueue queue_points(Context& context, PointSource& source, Sections sections) {
  auto admit = [name = source.name(), sections,
                first = std::optional<Section>()](PointBlock& block) mutable {
    require_built(block.section.group);
    block.format = resolve(block.section.group, block.format);
    require_consistent(block.records, block.format.stride, name);
    if (!first) first = block.section;
    if (sections == Sections::one && !same_section(*first, block.section)) {
      throw Error(ErrorKind::usage, name + ": one list of points is needed, but section '" +
                                        block.section.name + "' follows '" + first->name + "'");
    }
    return scheduler::BlockSize{block.records.count, block.records.bytes.size()};
  };
  return {source, std::move(admit), context.scheduler->look_ahead_bytes()};
}

bool same_section(const Section& a, const Section& b) {
  return a.name == b.name && a.group == b.group;
}

}  // namespace pointmill::jobs
