// What a worker found in one chunk of points.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "host/jobs/validate/duplicates.hpp"
#include "host/jobs/validate/point_queue.hpp"

namespace pointmill::jobs {

using Slices = std::vector<scheduler::Slice<PointBlock>>;

/// A bad point, by its place among the points of a chunk.
struct BadPoint {
  std::uint32_t place = 0;
  Reason reason = Reason::bad_encoding;
};

/// Where a slice's points lie in their section. It does not keep their bytes.
struct Origin {
  std::uint64_t first_index = 0;
  std::size_t count = 0;
  std::vector<std::uint64_t> lines;
};

struct ChunkFindings {
  std::size_t section = 0;
  std::uint64_t count = 0;
  std::uint64_t infinity_count = 0;
  std::vector<BadPoint> bad;              ///< Ascending.
  std::vector<Origin> origins;            ///< Of each slice, if any point is or may prove bad.
  std::vector<Fingerprint> fingerprints;  ///< Of each point, where duplicates are sought.
  Method method = Method::exact;
  double error = 0;

  /// A point keeps the first reason that it is given. `places` are ascending.
  void add(const kernels::Indices& places, Reason reason) {
    const std::ptrdiff_t before = std::ssize(bad);
    for (const std::uint32_t place : places) bad.push_back({place, reason});
    std::ranges::inplace_merge(bad, bad.begin() + before, {}, &BadPoint::place);
    bad.erase(std::ranges::unique(bad, {}, &BadPoint::place).begin(), bad.end());
  }

  void add(const kernels::RaisedFlags& statuses) {
    infinity_count = statuses.unlisted;
    bad.reserve(statuses.listed.size());
    for (const auto& [place, value] : statuses.listed) {
      const auto status = static_cast<kernels::ReadStatus>(value);
      Reason reason =
          status == kernels::ReadStatus::not_on_curve ? Reason::not_on_curve : Reason::bad_encoding;
      if (status == kernels::ReadStatus::infinity) {
        ++infinity_count;
        reason = Reason::infinity;
      }
      bad.push_back({place, reason});
    }
  }

  /// Adds the good points that `seen` has already, and enters the other good ones in it.
  void add_duplicates(FingerprintSet& seen) {
    kernels::Indices repeats;
    auto next_bad = bad.begin();
    for (std::uint32_t place = 0; place < fingerprints.size(); ++place) {
      if (next_bad != bad.end() && next_bad->place == place) {
        ++next_bad;
      } else if (!seen.insert(fingerprints[place])) {
        repeats.push_back(place);
      }
    }
    add(repeats, Reason::duplicate);
  }

  void locate(const Slices& slices) {
    for (const auto& [block, first, size] : slices) {
      std::span<const std::uint64_t> lines = block->records.lines;
      if (!lines.empty()) lines = lines.subspan(first, size);
      origins.push_back({block->first_index + first, size, {lines.begin(), lines.end()}});
    }
  }
};

}  // namespace pointmill::jobs
