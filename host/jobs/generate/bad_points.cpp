#include "host/jobs/generate/bad_points.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "host/jobs/keys.hpp"
#include "pointmill/error.hpp"

namespace pointmill::jobs {
namespace {

using kernels::Indices;
using kernels::Points;
using kernels::PointSteps;
using kernels::ReadStatus;

/// Overwrites `record` with a point outside the subgroup, if it finds one. A compressed record in
/// which about half the bytes are changed is such a point about once in 15 tries.
bool move_out_of_subgroup(PointSteps& steps, Group group, const PointFormat& format,
                          std::uint64_t seed, std::uint64_t position,
                          std::span<std::uint8_t> record) {
  constexpr std::uint32_t most_tries = 1024;
  const Points point = steps.allocate(1);
  steps.read(record, format, point);
  const PointFormat compressed = compressed_format(group);
  const Bytes original = steps.write(point, compressed);
  for (std::uint32_t round = 0; round < most_tries; ++round) {
    std::array<std::uint8_t, 64> noise{};
    kernels::fill_from_key(seeded_key(seed, SeedUse::bad_points, round), position, noise);
    Bytes changed = original;
    for (std::size_t i = 0; i < std::min(changed.size(), noise.size()); ++i) {
      if (noise[i] >= 0x80) changed[i] ^= noise[i] & 0x7f;
    }
    const bool on_curve = steps.read(changed, compressed, point).front() == ReadStatus::finite;
    if (on_curve && !steps.exact_test(point).empty()) {
      std::ranges::copy(steps.write(point, format), record.begin());
      return true;
    }
  }
  return false;
}

}  // namespace

Points point_outside_subgroup(PointSteps& steps, Group group) {
  // On a pairing curve this flag marks one of the two points with an x. On Curve25519 it is part of
  // u.
  constexpr std::uint8_t compressed_flag = 0x80;
  const PointFormat format = resolve(group, {});
  Points point = steps.allocate(1);
  Bytes record(format.stride);
  record.front() = compressed_flag;
  for (record.back() = 3; record.back() != 0; ++record.back()) {
    const bool on_curve = steps.read(record, format, point).front() == ReadStatus::finite;
    if (on_curve && !steps.exact_test(point).empty()) return point;
  }
  throw Error(ErrorKind::device, "the back end finds no point outside the subgroup");
}

void move_off_curve(PointSteps& steps, Group group, const PointFormat& format, Indices pending,
                    Bytes& records) {
  const std::size_t size = format.stride;
  // The Gray code of `tweak` visits every other value of the byte.
  for (unsigned tweak = 1; !pending.empty(); ++tweak) {
    if (tweak > 255) throw Error(ErrorKind::device, "the back end finds every point on the curve");
    Bytes tweaked;
    for (const std::uint32_t index : pending) {
      const std::span record = std::span(records).subspan(index * size, size);
      record[info(group).element_size / 2] ^= 1U << std::countr_zero(tweak);
      tweaked.insert(tweaked.end(), record.begin(), record.end());
    }
    const std::vector<ReadStatus> statuses =
        steps.read(tweaked, format, steps.allocate(pending.size()));
    Indices again;
    for (std::size_t i = 0; i < pending.size(); ++i) {
      if (statuses[i] != ReadStatus::not_on_curve) again.push_back(pending[i]);
    }
    pending = std::move(again);
  }
}

void make_invalid(Group group, const PointFormat& format, std::uint64_t seed,
                  std::uint64_t first_position, const Indices& indices, Bytes& records) {
  if (indices.empty()) return;
  // The search takes one point at a time, which would waste a GPU or a vector.
  const auto worker = kernels::make_worker(kernels::TargetId::scalar);
  PointSteps& steps = worker->point_steps(group);
  Indices still_valid;
  for (const std::uint32_t index : indices) {
    const std::span record = std::span(records).subspan(index * format.stride, format.stride);
    if (steps.facts().cofactor_is_one ||
        !move_out_of_subgroup(steps, group, format, seed, first_position + index, record)) {
      still_valid.push_back(index);
    }
  }
  move_off_curve(steps, group, format, still_valid, records);
}

}  // namespace pointmill::jobs
