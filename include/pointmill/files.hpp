// Files as sources. They are recognised by content and read as a stream; the path "-" is standard
// input. A file that is not what it claims to be is an input error that names it, the place and the
// cause. docs/formats.md lists what is read.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "pointmill/sources.hpp"
#include "pointmill/types.hpp"

namespace pointmill {

/// Layouts that content alone cannot always tell apart.
enum class FileFormat : std::uint8_t { automatic, raw, hex, gnark_slice, gnark_srs, arkworks_vec };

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
};

class PointFile : public PointSource {
 public:
  /// What the file was recognised as, such as "snarkjs .ptau".
  [[nodiscard]] virtual std::string_view kind() const = 0;
  /// The group of the first section that will be read.
  [[nodiscard]] virtual Group group() const = 0;
};

std::unique_ptr<PointFile> open_points(const std::string& path,
                                       const PointFileOptions& options = {});

struct ScalarFileOptions {
  FileFormat format = FileFormat::automatic;             ///< `raw` or `hex`.
  ScalarEncoding encoding = ScalarEncoding::big_endian;  ///< A `.wtns` file names its own.
  std::optional<Group> group;  ///< If set, a `.wtns` file for another curve is an error.
  std::optional<Range> range;
  /// Refuse a value of the group's r or above, naming its place. Needs `group`.
  bool strict = false;
};

struct ScalarFile {
  Bytes bytes;
  ScalarFormat format;
};

/// Raw binary, hex with one or several scalars on a line, or a snarkjs `.wtns` file.
ScalarFile read_scalars(const std::string& path, const ScalarFileOptions& options = {});

/// The same files in bounded memory, checked in full before this returns. A raw or `.wtns` file is
/// then read in place, and must not change. Text and pipes of over 1 MiB of scalars are copied to a
/// nameless file under TMPDIR.
std::unique_ptr<ScalarSource> open_scalars(const std::string& path,
                                           const ScalarFileOptions& options = {});

/// Records of `record_size` bytes, as raw binary or hex lines.
std::unique_ptr<RecordSource> open_records(const std::string& path, std::size_t record_size,
                                           FileFormat format = FileFormat::automatic);

/// One message a line, less its line end: the line's bytes, or the bytes that its hex spells. An
/// empty line is the empty message.
enum class MessageFormat : std::uint8_t { lines, hex };

std::unique_ptr<MessageSource> open_messages(const std::string& path,
                                             MessageFormat format = MessageFormat::lines);
/// For an engine with this `EngineOptions::memory_limit`: blocks stay well within it, and a message
/// of more than a quarter of it is a memory error.
std::unique_ptr<MessageSource> open_messages(const std::string& path, MessageFormat format,
                                             std::uint64_t memory_limit);

}  // namespace pointmill
