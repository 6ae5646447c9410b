// Valid points that stay where MSMs use them.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "host/jobs/validate/point_pass.hpp"
#include "host/scheduler/resident_job.hpp"

namespace pointmill::jobs {

/// `count` of the bases, from `first`.
struct Partition {
  std::uint64_t first = 0;
  std::uint64_t count = 0;
  scheduler::Device* device = nullptr;
  kernels::BaseTable table;  ///< On `device`. Empty if that failed or had no room.
};

/// The devices are those of the scheduler that placed them.
struct ResidentBases {
  Group group = Group::bls12_381_g1;
  std::uint64_t count = 0;
  scheduler::Devices devices;         ///< Those that may compute with them.
  std::vector<Partition> partitions;  ///< At least one, in order.
  /// All the points in the transfer format, so that any device can take over a partition. Empty
  /// where there is no other device.
  Bytes records;
  /// All the points, on each device where a resident job needed them and no partition has them.
  scheduler::PerDevice<kernels::BaseTable> whole_tables;
};

struct PlacedBases {
  ResidentBases bases;  ///< Not to be used if there were invalid points.
  PassOutcome outcome;
};

enum class Placement : std::uint8_t {
  partitioned,  ///< In equal partitions, one on each device.
  whole,        ///< For resident jobs, which need all the points on whichever device runs them.
};

/// Validates the points, and keeps them for `pass.devices`.
PlacedBases place_bases(Context& context, PointQueue& points, PointPass pass,
                        Placement placement = Placement::partitioned);

/// Validates all the points, and keeps the first `count`. Gives nothing, with no point read, if the
/// only device has no room for them.
std::optional<PlacedBases> try_place_bases(Context& context, PointQueue& points, PointPass pass,
                                           std::uint64_t count);

/// Gives the partitions multiples that take at most `bytes` together, and fewer where memory runs
/// out. Partitions that have some already are left alone.
std::vector<Partition> with_multiples(Context& context, const ResidentBases& bases,
                                      std::uint64_t bytes);

/// A table of `count` bases from `first`, made from their records.
kernels::BaseTable upload(scheduler::ResidentJob& job, const ResidentBases& bases,
                          std::uint64_t first, std::uint64_t count);

/// Tables that last only for one job are its working memory. While the result lives, they count
/// against their devices' memory limit.
std::vector<std::shared_ptr<void>> charge_tables(const std::vector<Partition>& partitions);

/// Device memory that the partitions' tables take together.
std::uint64_t table_bytes(const std::vector<Partition>& partitions);

}  // namespace pointmill::jobs
