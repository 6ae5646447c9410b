#include "host/cli/commands/suggest.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "host/cli/output/file_guards.hpp"
#include "host/cli/output/text.hpp"
#include "pointmill/engine.hpp"
#include "pointmill/error.hpp"

namespace pointmill::cli {
namespace {

constexpr std::size_t points_tried = 16;
constexpr std::size_t sample_bytes = 4096;  // That many of the largest records.

/// Every way to read a file, the plainest first.
std::vector<PointFileOptions> readings(PointFileOptions reading, bool try_layouts) {
  std::vector<FileFormat> layouts{reading.format};
  if (try_layouts && reading.format == FileFormat::automatic) {
    layouts.insert(layouts.end(),
                   {FileFormat::gnark_slice, FileFormat::gnark_srs, FileFormat::arkworks_vec});
  }
  std::vector<PointFileOptions> all;
  for (const FileFormat layout : layouts) {
    reading.format = layout;
    for (const GroupInfo& group : groups()) {
      if (!group.built) continue;
      reading.group = group.group;
      std::vector<Encoding> encodings{Encoding::standard};
      encodings.insert(encodings.end(), group.encodings.begin(), group.encodings.end());
      for (const Encoding encoding : encodings) {
        reading.encoding = encoding;
        for (const bool uncompressed : {false, true}) {
          reading.uncompressed = uncompressed;
          all.push_back(reading);
        }
      }
    }
  }
  return all;
}

std::optional<Sample> reopen(const std::string& path, const PointFileOptions& reading) {
  const auto file = open_points(path, reading);
  const auto block = file->next(points_tried);
  if (!block) return std::nullopt;
  return Sample(*block);
}

std::optional<Sample> reinterpret(Sample sample, const PointFileOptions& reading) {
  const PointFormat old = sample.format;
  sample.group = reading.group.value_or(sample.group);
  sample.format =
      resolve(sample.group, {.encoding = reading.encoding,
                             .form = reading.uncompressed ? Form::uncompressed : Form::compressed});
  // Compressed records that were read as `mixed` have been padded to twice their size.
  if (old.form == Form::mixed && 2 * sample.format.stride == old.stride) {
    sample.format.stride = old.stride;
  }
  if (sample.from_lines && sample.format.stride != old.stride) return std::nullopt;
  return sample;
}

/// The sample's first points in one format, if they are valid. Infinity alone shows nothing, as
/// zeros are infinity in many encodings.
std::optional<Bytes> valid_points(Engine& engine, const std::optional<Sample>& sample) {
  if (!sample || sample->bytes.empty()) return std::nullopt;
  const std::size_t stride = sample->format.stride;
  const ByteView records =
      ByteView(sample->bytes).first(std::min(points_tried, sample->bytes.size() / stride) * stride);
  const Checks checks{.method = Method::exact};
  const Report report = engine.validate(sample->group, records, {sample->format, checks});
  if (!report.valid() || report.count == report.infinity_count) return std::nullopt;
  return engine.convert(sample->group, records, {.format = sample->format, .checks = checks});
}

std::string spell(const PointFileOptions& reading, const PointFileOptions& given) {
  const Group group = reading.group.value_or(Group::bls12_381_g1);
  std::string text = concat("--group ", to_string(group));
  if (reading.encoding != Encoding::standard) {
    text += concat(" --encoding ", to_string(reading.encoding));
  } else if (given.encoding != Encoding::standard) {
    text += concat(" --encoding ", to_string(info(group).default_encoding));
  }
  if (reading.format != given.format) text += concat(" --format ", to_string(reading.format));
  if (reading.uncompressed) return text + " --uncompressed";
  return given.uncompressed ? text + ", without --uncompressed" : text;
}

}  // namespace

Sample::Sample(const PointBlock& block)
    : group(block.section.group),
      format(resolve(group, block.format)),
      from_lines(!block.records.lines.empty()) {
  const ByteView all = block.records.bytes;
  const ByteView kept = all.first(std::min(all.size(), sample_bytes));
  bytes.assign(kept.begin(), kept.end());
}

std::string suggest_options(const std::string& path, const PointFileOptions& given,
                            const Sample& sample) {
  const bool reopens = can_reopen(path);
  if (!reopens && sample.bytes.empty()) return "";

  Engine engine({.backend = Backend::cpu, .threads = 1});
  const auto points_under = [&](const PointFileOptions& reading) -> std::optional<Bytes> {
    try {
      return valid_points(engine, reopens ? reopen(path, reading) : reinterpret(sample, reading));
    } catch (const Error&) {
      return std::nullopt;
    }
  };
  if (reopens ? points_under(given) : valid_points(engine, sample)) return "";

  // Encodings that differ only in their rule for the sign all give valid points, but not the same.
  std::vector<Bytes> meanings;
  std::string advice;
  std::optional<PointFileOptions> first;
  for (const PointFileOptions& reading : readings(given, reopens)) {
    if (first && (reading.group != first->group || reading.format != first->format)) break;
    if (first && reading.uncompressed != first->uncompressed) continue;
    const std::optional<Bytes> points = points_under(reading);
    if (!points || std::ranges::count(meanings, *points) != 0) continue;
    advice += concat(first ? ", and as other points with " : "The first points are valid with ",
                     spell(reading, given));
    meanings.push_back(*points);
    if (!first) first = reading;
  }
  return meanings.size() > 1 ? advice + ": choose by the program that wrote the file" : advice;
}

}  // namespace pointmill::cli
