// What the header of a .ptau or .zkey file says about its other chunks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "host/formats/containers/snarkjs/groth16_key.hpp"
#include "host/formats/structure.hpp"

namespace pointmill::formats {

/// A section of points, and the chunk that holds it.
struct SnarkjsSection {
  std::uint32_t id = 0;
  Section section;
  std::uint64_t count = 0;
  bool optional = false;  ///< A file has all of its optional sections, or none.
  Bytes header_points;    ///< For a section that is gathered from the header: its points.
};

struct SnarkjsLayout {
  std::string_view kind;
  std::uint32_t last_required_id = 0;  ///< Every chunk from 1 to this one must be there.
  std::vector<SnarkjsSection> sections;
  std::uint32_t contributions_id = 0;  ///< 0 if it has none.
  /// As if every optional section were there, and with no records in its ceremony.
  Structure structure;
  std::optional<CircuitSizes> circuit;  ///< Of a Groth16 key.
};

SnarkjsLayout read_ptau_header(SnarkjsFile& file);
SnarkjsLayout read_zkey_header(SnarkjsFile& file);

}  // namespace pointmill::formats
