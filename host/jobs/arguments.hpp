// Checks of what callers pass, as the steps of a back end trust their arguments.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "pointmill/options.hpp"
#include "pointmill/sources.hpp"

namespace pointmill::jobs {

void require_built(Group group);

/// Throws a usage error that lists the groups for which `has` holds, unless `group` is one and is
/// built. `operation` is such as "hashing".
void require_operation(Group group, std::string_view operation, bool (*has)(const GroupInfo&));
void require_msm(Group group);
/// As `resolve_map`, for a group that is built.
Map require_map(Group group, Map map, Construction construction = Construction::random_oracle);
/// As `string_size`, for a group that is built.
std::size_t require_scheme(Group group, Scheme scheme);

void require_valid(const Checks& checks);
void require_sink(const Sink& sink);

/// `format` resolved, if points can be written in it. Its stride is then the size of a record.
PointFormat resolve_output(Group group, const PointFormat& format);

/// The format in which points pass between devices, and whose records are as large as a resident
/// point.
PointFormat transfer_format(Group group);

/// A buffer as records `stride` apart. `what` is a plural, such as "points".
Records whole_records(ByteView buffer, std::size_t stride, std::string_view what);

/// Throws unless a block from the source called `source` holds what it claims to.
void require_consistent(const Records& records, std::size_t stride, const std::string& source);

/// `count` times `record_size`. Throws a memory error if no buffer can be so large.
std::size_t buffer_size(std::uint64_t count, std::size_t record_size);

/// "1 point", "2 points".
std::string counted(std::uint64_t count, std::string_view singular);

}  // namespace pointmill::jobs
