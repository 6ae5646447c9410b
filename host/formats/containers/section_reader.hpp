// What every layout of points comes down to: lists, one after another.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "host/formats/io/record_list.hpp"
#include "host/formats/structure.hpp"

namespace pointmill::formats {

struct PointList {
  Section section;
  PointFormat format;
  std::unique_ptr<RecordList> records;
};

/// What is known of a file before its points are read.
struct Contents {
  std::string_view kind;
  Group group;  ///< Any group of the file's curve.
  /// The sections that it may have; none for a plain list.
  std::vector<std::string> names;
  std::optional<std::uint64_t> estimate;  ///< Points in all sections.
  bool plain = false;                     ///< As `PointFile::is_plain_list`.
  bool has_columns = false;               ///< Whether the reader takes `PointFileOptions::column`.
};

class SectionReader {
 public:
  SectionReader() = default;
  SectionReader(const SectionReader&) = delete;
  SectionReader& operator=(const SectionReader&) = delete;
  virtual ~SectionReader() = default;

  [[nodiscard]] virtual Contents contents() const = 0;

  /// The next list in file order, once the one before has been read or skipped to its end. Returns
  /// nothing, once, when the rest of the file has been checked.
  virtual std::optional<PointList> next() = 0;

  /// A reader may leave it empty unless `Input::wants_structure`.
  Structure structure;
};

using Reader = std::unique_ptr<SectionReader>;

/// For a layout whose lists are all known at the start. `check_rest` runs after the last.
Reader in_sequence(
    std::string_view kind, std::vector<PointList> lists, Structure structure = {},
    std::function<void()> check_rest = [] {});

/// The same, for one list with no name. `contents` needs no group, names or estimate.
Reader single_list(Contents contents, PointList list, std::function<void()> check_rest = [] {});

/// Refuses a binary list that ends in zeros, unless `options` allow infinity. For a long pipe it
/// does nothing, and returns the check to make at its end.
std::function<void()> refuse_zero_tail(const ByteStream& stream, const PointFileOptions& options);

/// The group that a plain list is read in.
inline Group plain_group(const PointFileOptions& options) {
  return options.group.value_or(Group::bls12_381_g1);
}

}  // namespace pointmill::formats
