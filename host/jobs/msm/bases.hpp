// Valid points that stay where MSMs use them.
#pragma once

#include <cstdint>
#include <vector>

#include "host/jobs/validate/point_pass.hpp"

namespace pointmill::jobs {

/// `count` of the bases, from `first`.
struct Partition {
  std::uint64_t first = 0;
  std::uint64_t count = 0;
  scheduler::Device* home = nullptr;
  kernels::BaseTable table;  ///< On `home`. Empty if that failed or had no room.
};

/// The devices are those of the scheduler that placed them.
struct ResidentBases {
  Group group = Group::bls12_381_g1;
  std::uint64_t count = 0;
  scheduler::Devices devices;         ///< That may compute with them.
  std::vector<Partition> partitions;  ///< At least one, in order.
  /// All the points in the transfer format, so that any device can stand in for a partition's home.
  /// Empty where there is no other device.
  Bytes records;
};

struct PlacedBases {
  ResidentBases bases;  ///< Not to be used if there were invalid points.
  PassOutcome outcome;
};

/// Validates the points, and keeps them on `pass.devices`.
PlacedBases place_bases(Context& context, PointQueue& points, PointPass pass);

/// Validates all the points, and keeps the first `count`. Gives nothing, with no point read, if the
/// only device has no room for them.
std::optional<PlacedBases> try_place_bases(Context& context, PointQueue& points, PointPass pass,
                                           std::uint64_t count);

/// Gives the partitions multiples that take at most `bytes` together, and fewer where memory runs
/// out. Shards that have some already are left alone.
std::vector<Partition> with_multiples(Context& context, const ResidentBases& bases,
                                      std::uint64_t bytes);

/// Device memory that the partitions' tables take together.
std::uint64_t table_bytes(const std::vector<Partition>& partitions);

}  // namespace pointmill::jobs
