// A job's input points, from a buffer or a source, with their blocks checked as they arrive.
#pragma once

#include <cstdint>

#include "host/jobs/context.hpp"
#include "host/scheduler/block_queue.hpp"

namespace pointmill::jobs {

/// Its blocks have resolved formats and groups that are built.
using PointQueue = scheduler::BlockQueue<PointBlock>;

enum class Sections : std::uint8_t { any, one };

PointQueue queue_points(Group group, ByteView points, const PointFormat& format);
PointQueue queue_points(Context& context, PointSource& source, Sections sections);

bool same_section(const Section& a, const Section& b);

}  // namespace pointmill::jobs
