// Files as sources. They are recognised by content and read as a stream; the path "-" is standard
// input. A file that is not what it claims to be is an input error that names it, the place and the
// cause. docs/formats.md lists what is read.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "pointmill/sources.hpp"
#include "pointmill/types.hpp"

namespace pointmill {

/// Names a file's layout where its content does not tell. `parse_file_format` gives a value for
/// every other kind of file too, which holds only within one release.
enum class FileFormat : std::uint8_t {
  automatic,
  raw,
  hex,
  gnark_slice,
  gnark_srs,
  arkworks_vec,
  decimal,  ///< Of scalars only.
};

/// The name of each format, in the order of their values.
std::span<const std::string_view> file_format_names();
std::string_view to_string(FileFormat format);
FileFormat parse_file_format(std::string_view name);

/// Half-open, from 0. Without an end it runs to the last item.
struct Range {
  std::uint64_t begin = 0;
  std::optional<std::uint64_t> end;
};

struct PointFileOptions {
  /// For a plain list, BLS12-381 G1 if unset. A container names its own groups, and one that
  /// contradicts this is an error.
  std::optional<Group> group;
  Encoding encoding = Encoding::standard;
  bool uncompressed = false;  ///< Needed only where the flag bits cannot tell.
  FileFormat format = FileFormat::automatic;
  std::string section;  ///< Read only this section of a container.
  /// Refuse a container, naming its sections, unless `section` picks one.
  bool single_section = false;
  std::optional<Range> range;  ///< Of the one section. Points keep their indices.
  /// Accept infinity in every section, and a binary list that ends in 2,048 or more zero bytes.
  bool allow_infinity = false;
  /// In a CSV file, the name of the column of points, or its number from 1. In JSON, their member.
  std::string column;
  /// The file's structure will not be checked, so a container on a pipe needs no temporary copy.
  bool points_only = false;
};

class PointFile : public PointSource {
 public:
  /// What the file was recognised as, such as "snarkjs .ptau".
  [[nodiscard]] virtual std::string_view kind() const = 0;
  /// The group of the first section that will be read.
  [[nodiscard]] virtual Group group() const = 0;
  /// Whether it is one list of points, with no other sections or columns.
  [[nodiscard]] virtual bool is_plain_list() const { return false; }
};

std::unique_ptr<PointFile> open_points(const std::string& path,
                                       const PointFileOptions& options = {});

/// The checks, beside `Check::points`, that `Engine::validate` has for this file.
std::vector<Check> structure_checks(const PointFile& file);

struct ScalarFileOptions {
  FileFormat format = FileFormat::automatic;  ///< `raw`, `hex` or `decimal`.
  /// Of raw scalars, and of hex with all 64 digits. Unset, they are big-endian, and a file that
  /// only the other order keeps below the r of `group` is an error.
  std::optional<ScalarEncoding> encoding;
  std::optional<Group> group;  ///< If set, a `.wtns` file for another curve is an error.
  std::optional<Range> range;
  /// Refuse a value of the group's r or above, naming its place. Needs `group`.
  bool strict = false;
  /// `open_scalars` keeps this much of a text or a pipe in memory, and more in a file under TMPDIR.
  std::uint64_t held_bytes = std::uint64_t{1} << 20;
};

struct ScalarFile {
  Bytes bytes;
  ScalarFormat format;
};

/// Raw binary, lines of hex or decimal, a JSON list, or a snarkjs `.wtns` file.
ScalarFile read_scalars(const std::string& path, const ScalarFileOptions& options = {});

/// The same files in bounded memory, checked in full before this returns. A raw or `.wtns` file is
/// then read in place, and must not change.
std::unique_ptr<ScalarSource> open_scalars(const std::string& path,
                                           const ScalarFileOptions& options = {});

/// Records of `record_size` bytes, as raw binary or hex lines.
std::unique_ptr<RecordSource> open_records(const std::string& path, std::size_t record_size,
                                           FileFormat format = FileFormat::automatic);

enum class MessageFormat : std::uint8_t {
  lines,  ///< Each line's bytes, less its line end. An empty line is the empty message.
  hex,    ///< The bytes that each line spells.
  raw,    ///< The whole file, or each `message_size` bytes of it.
};

struct MessageFileOptions {
  /// Unset: `lines`, which must then be clean UTF-8, not look like hex, and not end in blank lines.
  std::optional<MessageFormat> format;
  std::size_t message_size = 0;  ///< For `raw`.
  /// The engine's `EngineOptions::memory_limit`. Blocks stay well within it, and a message of more
  /// than a quarter of it is a memory error.
  std::uint64_t memory_limit = 0;
};

std::unique_ptr<MessageSource> open_messages(const std::string& path,
                                             const MessageFileOptions& options = {});

}  // namespace pointmill
