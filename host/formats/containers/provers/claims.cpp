#include "host/formats/containers/provers/claims.hpp"

#include <algorithm>

#include "host/formats/containers/point_shapes.hpp"
#include "host/formats/wording.hpp"
#include "kernels/api/worker.hpp"

namespace pointmill::formats {

void claim(Structure& structure, bool holds, std::string_view section, std::string_view cause) {
  structure.reader_checks = true;
  if (holds) return;
  structure.problems.push_back({.section = std::string(section), .message = std::string(cause)});
}

bool claim_count(Structure& structure, const Slice& list, std::uint64_t count,
                 std::string_view reason) {
  claim(structure, list.count == count, list.section,
        concat("it has ", quantity(list.count, "point"), " and should have ", count, ": ", reason));
  return list.count == count;
}

void claim_twins(Structure& structure, const Slice& g1, const Slice& g2) {
  if (claim_count(structure, g2, g1.count, "as many as " + g1.section)) {
    structure.twins.push_back({g1, g2});
  }
}

Slice counted_points(Walk& walk, std::string_view name, Group group, Infinity infinity) {
  const std::string what = concat("the count of section ", name);
  const bool is_wide =
      walk.format.encoding == Encoding::arkworks || walk.format.encoding == Encoding::montgomery;
  return walk.points(name, group, is_wide ? walk.little_endian(8, what) : walk.big_endian(4, what),
                     infinity);
}

Slice query_a(Walk& walk) {
  Slice a = counted_points(walk, "A", walk.g1, Infinity::allowed);
  claim(walk.structure, !walk.wants_structure || walk.is_point(a), a.section,
        "its first point is infinity or invalid: the key is damaged or forged");
  return a;
}

bool point_is_ahead(Walk& walk, std::size_t distance) {
  const PointFormat format = resolve(walk.g1, {walk.format.encoding, walk.format.form});
  return is_in_group(walk.g1, format,
                     clipped(walk.peek(distance + format.stride), distance, format.stride));
}

bool list_is_next(Walk& walk) {
  constexpr std::size_t prefix_bytes = 4;
  if (walk.left() <= prefix_bytes) return false;
  const std::uint64_t count = big_endian(walk.peek(prefix_bytes));
  return (count > 0 && count <= walk.left() / point_size(walk.g1, walk.format)) ||
         point_is_ahead(walk, prefix_bytes);
}

void recognise_by(Walk& walk, std::initializer_list<Slice> points, unsigned tolerated) {
  if (walk.recognised()) return;
  for (const Slice& each : points) {
    if (!walk.is_point(each) && tolerated-- == 0) return;
  }
  walk.recognise();
}

void require_point(Walk& walk, const Slice& point) {
  walk.require(
      walk.recognised() || (walk.offset() < ByteStream::look_ahead && walk.is_point(point)),
      concat("it lacks the valid points by which this kind is known: ", walk.kind));
}

bool is_generator(Group group, const PointFormat& format, ByteView record) {
  if (!info(group).built) return false;
  const auto worker = kernels::make_worker(kernels::TargetId::scalar);
  kernels::PointSteps& steps = worker->point_steps(group);
  return std::ranges::equal(record, steps.write(steps.generator(), format));
}

}  // namespace pointmill::formats
