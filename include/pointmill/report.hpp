// What validation found.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "pointmill/types.hpp"

namespace pointmill {

/// One list of points in a source.
struct Section {
  std::string name;  ///< Empty for a plain list.
  Group group = Group::bls12_381_g1;
  bool infinity_allowed = true;  ///< False where an honest file cannot hold infinity.
};

struct InvalidPoint {
  std::uint64_t index = 0;  ///< From 0, within its section.
  Reason reason = Reason::bad_encoding;
  std::size_t section = 0;  ///< Position in `Report::sections`.
  std::uint64_t line = 0;   ///< From 1; 0 where the source has no lines.

  friend bool operator==(const InvalidPoint&, const InvalidPoint&) = default;
};

struct SectionReport {
  Section section;
  std::uint64_t count = 0;
  std::uint64_t invalid_count = 0;
  std::uint64_t infinity_count = 0;  ///< Whether allowed or not.
};

struct Report {
  std::uint64_t count = 0;
  std::uint64_t invalid_count = 0;
  std::uint64_t infinity_count = 0;
  std::vector<SectionReport> sections;  ///< In the source's order.
  /// Every bad point in the source's order, unless `Checks::on_invalid` took them.
  std::vector<InvalidPoint> invalid;
  std::string backend;  ///< What ran: "cuda", "cpu-avx512ifma" or "scalar".
  /// The method asked for; under `automatic`, the one that tested the most points.
  Method method = Method::exact;
  unsigned soundness_bits = 0;  ///< As asked for.
  /// log2 of the proven bound on the chance that the list misses a bad point. At most
  /// -soundness_bits, and minus infinity when every test was exact.
  double error_log2 = -std::numeric_limits<double>::infinity();

  [[nodiscard]] bool valid() const { return invalid_count == 0; }
};

}  // namespace pointmill
