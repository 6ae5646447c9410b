// Binary containers that name no curve. Each is a function that walks a file from its start to its
// end, and notes where the sections lie. It is tried on each curve and form.
//
//   void describe(Walk& walk) {
//     walk.kind = "example key";
//     walk.points("header_g2", walk.g2, 1);
//     walk.points("IC", walk.g1, walk.big_endian(4, "the count of IC"));
//   }
//   extern const Container example = binary_container<describe, Encoding::gnark>("example");
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "host/formats/containers/table.hpp"

namespace pointmill::formats {

enum class Infinity : std::uint8_t { refused, allowed };

/// Consecutive points in a file.
struct Run {
  std::uint64_t offset = 0;
  std::uint64_t count = 0;
};

/// Rewrites a record in place, for a file whose encoding differs a little from one of ours.
using Adjust = void (*)(std::span<std::uint8_t> record);

struct StoredSection {
  Section section;
  PointFormat format;
  Adjust adjust = nullptr;
  std::vector<Run> runs;
};

/// One try at reading a file. A step that does not fit throws an input error, which ends the try.
/// `what` names the bytes for that error.
class Walk {
 public:
  Walk(const Input& input, Group curve_g1, PointFormat point_format);

  Group g1;
  Group g2;
  PointFormat format;       ///< Of the points that follow. The walk may change it.
  std::string_view kind;    ///< A literal, such as "halo2 parameters".
  Adjust adjust = nullptr;  ///< For the sections that start from here on.
  Structure structure;
  bool wants_structure;  ///< If not, the walk may skip what only the structure needs.

  [[nodiscard]] std::uint64_t offset() const { return offset_; }
  /// Bytes up to the end. On a long pipe that is unknown, and very many, until `recognise`.
  [[nodiscard]] std::uint64_t left() const;
  [[nodiscard]] bool recognised() const { return recognised_; }
  [[nodiscard]] const std::vector<StoredSection>& sections() const { return sections_; }

  /// At most 64 KiB, valid until the next step. `peek` stays in place, and gives fewer at the end.
  ByteView peek(std::size_t count);
  ByteView take(std::size_t count, std::string_view what);
  std::uint64_t big_endian(std::size_t size, std::string_view what);
  std::uint64_t little_endian(std::size_t size, std::string_view what);
  void skip(std::uint64_t count, std::size_t size, std::string_view what);

  /// Adds the next points to the section of that name, and returns where they are in it. The first
  /// call for a name sets the section's place in the order, its format and its rule for infinity.
  Slice points(std::string_view name, Group group, std::uint64_t count,
               Infinity infinity = Infinity::refused);

  /// Whether the first point of the slice is in its group, and not infinity. False for a group that
  /// is not built.
  bool is_point(const Slice& slice);

  void require(bool holds, std::string_view cause) const;
  /// Says that what came so far is unmistakable: a marker, a generator, n times 1/n. A failure from
  /// here on is reported as damage. Spools a pipe, which can fit in no other way.
  void recognise();

 private:
  ByteView peek_at(std::uint64_t offset, std::size_t count);

  ByteStream* stream_;
  std::uint64_t offset_ = 0;
  bool recognised_ = false;
  std::vector<StoredSection> sections_;
  std::size_t run_count_ = 0;
};

using Describe = void (*)(Walk&);

/// Both try each curve that has a G2 and this encoding, in each form that the encoding has. Of the
/// tries that end where the file does, the one with a valid point is read.
Fit probe_binary(const Input& input, Describe describe, Encoding encoding);
Reader open_binary(const Input& input, Describe describe, Encoding encoding);

template <Describe describe, Encoding encoding>
constexpr Container binary_container(std::string_view name) {
  return {name, [](const Input& input) { return probe_binary(input, describe, encoding); },
          [](const Input& input) { return open_binary(input, describe, encoding); }};
}

}  // namespace pointmill::formats
