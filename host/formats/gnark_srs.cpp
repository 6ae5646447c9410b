// gnark-crypto's kzg.SRS, as WriteTo, WriteRawTo and WriteDump leave it. None names its curve, so
// the generators in it do.
#include <algorithm>
#include <array>
#include <utility>

#include "host/formats/hex.hpp"
#include "host/formats/point_shapes.hpp"
#include "host/formats/readers.hpp"
#include "host/formats/wording.hpp"

namespace pointmill::formats {
namespace {

constexpr std::string_view container_name = "gnark KZG SRS";
constexpr std::size_t count_size = 4;
constexpr std::size_t word = 8;

struct Curve {
  Group g1;
  std::size_t lines_size;  ///< Of the pairing's precomputed lines.
  /// Bytes 24 to 31 of each generator's record, which hold no flag and are the same in both forms.
  std::string_view g1_mark;
  std::string_view g2_mark;
};

constexpr std::size_t mark_offset = 24;
constexpr std::array curves{
    Curve{Group::bls12_381_g1, 48384, "a14e3a3f171bac58", "b5da61bbdc7f5049"},
    Curve{Group::bls12_377_g1, 48384, "188282c8bd37cb5c", "e7223ece0799c9de"},
    Curve{Group::bn254_g1, 33792, "0000000000000001", "97e485b7aef312c2"},
};

/// The verifying key: two points of G2, one of G1, then the lines.
std::size_t key_size(const Curve& curve, Form form) {
  constexpr std::size_t g1_equivalents = 5;
  return (g1_equivalents * point_size(curve.g1, {Encoding::gnark, form})) + curve.lines_size;
}

std::uint64_t key_offset(const Curve& curve, Form form, std::uint64_t count) {
  return count_size + (count * point_size(curve.g1, {Encoding::gnark, form}));
}

/// Looks at the record at `offset`, and returns to the start.
bool has_mark(ByteStream& stream, std::uint64_t offset, std::string_view mark) {
  stream.seek(offset + mark_offset);
  const bool found = std::ranges::equal(stream.peek(word), hex_constant(mark));
  stream.seek(0);
  return found;
}

bool is_chosen(const Curve& curve, const PointFileOptions& options) {
  return info(curve.g1).curve == info(plain_group(options)).curve;
}

// Each G2 point has a table of lines with the same unused slots, so an honest second table ends in
// exactly as many zeros as the first.
void check_lines(ByteStream& stream, const Curve& curve) {
  const auto used_size = [&] {
    ByteView table = stream.take(curve.lines_size / 2, "the verifying key's pairing lines");
    while (!table.empty() && all_zero(table.last(word))) table = table.first(table.size() - word);
    return table.size();
  };
  const std::uint64_t start = stream.offset();
  const std::size_t first = used_size();
  const std::size_t second = used_size();
  if (first == 0 || second < first) {
    stream.fail_at(start + (second == 0 ? first : (curve.lines_size / 2) + second),
                   "the verifying key's pairing lines end in zeros, as after a broken download");
  }
}

PointList setup_list(std::string name, Group group, PointFormat format,
                     std::unique_ptr<RecordList> records) {
  return {{.name = std::move(name), .group = group, .infinity_allowed = false},
          resolve(group, format),
          std::move(records)};
}

/// Adds the verifying key's two sections, each made by `records(record_size, count)`.
void add_key(std::vector<PointList>& lists, const Curve& curve, Form form, const auto& records) {
  const PointFormat format{Encoding::gnark, form};
  const Group g2 = twist_of(curve.g1);
  lists.push_back(setup_list("header_g2", g2, format, records(point_size(g2, format), 2)));
  lists.push_back(
      setup_list("header_g1", curve.g1, format, records(point_size(curve.g1, format), 1)));
}

/// Powers of tau from where the stream stands. Where the length is known, checks at once that they
/// fit, and that `check_rest` passes after them.
PointList powers(ByteStream& stream, const Curve& curve, PointFormat format, std::uint64_t count,
                 const std::function<void()>& check_rest) {
  if (count == 0) stream.fail_at(stream.offset(), "the SRS is empty: its count is 0");
  const auto records = [&] {
    return binary_list(stream, point_size(curve.g1, format), count,
                       concat("the SRS's ", quantity(count, "power"), " of tau"));
  };
  if (stream.size()) {
    const std::uint64_t start = stream.offset();
    records()->skip(count);
    check_rest();
    stream.seek(start);
  }
  return setup_list("tau_g1", curve.g1, format, records());
}

Reader open_written(ByteStream& stream, const Curve& curve, Form form) {
  constexpr std::string_view key = "the verifying key";
  const std::uint64_t count = big_endian(stream.take(count_size, "the SRS's count"));
  const auto check_rest = [&stream, &curve, key] {
    check_lines(stream, curve);
    stream.expect_end(key);
  };
  std::vector<PointList> lists;
  lists.push_back(powers(stream, curve, {Encoding::gnark, form}, count, [&] {
    stream.take(key_size(curve, form) - curve.lines_size, key);
    check_rest();
  }));
  add_key(lists, curve, form, [&](std::size_t size, std::size_t points) {
    return binary_list(stream, size, points, std::string(key));
  });
  return in_sequence(container_name, std::move(lists), check_rest);
}

bool has_dump_marker(ByteView bytes) { return little_endian(bytes) == 0xdeadbeef; }

Reader open_dump(ByteStream& stream, const Curve& curve) {
  std::vector<PointList> lists;
  add_key(lists, curve, Form::uncompressed, [&](std::size_t size, std::size_t points) {
    const ByteView bytes = stream.take(size * points, "the verifying key");
    return memory_list(Bytes(bytes.begin(), bytes.end()), size);
  });
  check_lines(stream, curve);
  if (!has_dump_marker(stream.take(word, "the dump's marker"))) {
    stream.fail_at(stream.offset() - word, "the marker of a gnark SRS dump is missing");
  }
  const std::uint64_t count = little_endian(stream.take(word, "the SRS's count"));
  const auto check_rest = [&stream] { stream.expect_end("the last power of tau"); };
  lists.push_back(powers(stream, curve, {Encoding::montgomery}, count, check_rest));
  return in_sequence(container_name, std::move(lists), check_rest);
}

/// A dump whose marker is in place. Two curves have it at one offset, so the key decides, or else
/// the user.
const Curve* marked_dump(ByteStream& stream, const PointFileOptions& options) {
  const Curve* found = nullptr;
  for (const Curve& curve : curves) {
    if (!has_dump_marker(clipped(stream.peek(), key_size(curve, Form::uncompressed), word))) {
      continue;
    }
    if (has_mark(stream, 0, curve.g2_mark)) return &curve;
    if (found == nullptr || is_chosen(curve, options)) found = &curve;
  }
  return found;
}

}  // namespace

Reader recognise_gnark_dump(ByteStream& stream, const PointFileOptions& options) {
  if (const Curve* curve = marked_dump(stream, options)) return open_dump(stream, *curve);
  // A dump that is cut off or zeroed before its marker. A raw list may start with G2's generator
  // too, but has not G1's as its third record.
  for (const Curve& curve : curves) {
    const std::size_t g1_offset = 2 * point_size(twist_of(curve.g1), {.form = Form::uncompressed});
    if (has_mark(stream, 0, curve.g2_mark) &&
        std::ranges::equal(clipped(stream.peek(), g1_offset + mark_offset, word),
                           hex_constant(curve.g1_mark))) {
      return open_dump(stream, curve);
    }
  }
  return nullptr;
}

Reader recognise_gnark_srs(ByteStream& stream, const PointFileOptions& options,
                           bool could_be_slice) {
  const std::uint64_t count = big_endian(clipped(stream.peek(), 0, count_size));
  std::optional<std::pair<const Curve*, Form>> found;
  for (const Curve& curve : curves) {
    for (const Form form : {Form::compressed, Form::uncompressed}) {
      const std::uint64_t key = key_offset(curve, form, count);
      if (stream.size() != key + key_size(curve, form)) continue;
      if (has_mark(stream, key, curve.g2_mark)) return open_written(stream, curve, form);
      const ByteView points = clipped(stream.peek(), count_size, key - count_size);
      if (could_be_slice || PointShape(curve.g1, Encoding::gnark).support(points, form) == 0) {
        continue;
      }
      if (has_mark(stream, count_size, curve.g1_mark)) return open_written(stream, curve, form);
      if (!found || is_chosen(curve, options)) found = {&curve, form};
    }
  }
  return found ? open_written(stream, *found->first, found->second) : nullptr;
}

Reader open_gnark_srs(ByteStream& stream, const PointFileOptions& options) {
  if (auto dump = recognise_gnark_dump(stream, options)) return dump;
  if (auto srs = recognise_gnark_srs(stream, options, false)) return srs;

  // A pipe, or a damaged file: only its start can tell.
  const auto* curve = std::ranges::find_if(
      curves, [&](const Curve& each) { return has_mark(stream, count_size, each.g1_mark); });
  if (curve == curves.end()) {
    curve =
        std::ranges::find_if(curves, [&](const Curve& each) { return is_chosen(each, options); });
  }
  if (curve == curves.end()) {
    stream.fail(concat("gnark has no SRS for ", to_string(plain_group(options))), ErrorKind::usage);
  }
  const ByteView head = stream.peek();
  const PointShape shape(curve->g1, Encoding::gnark);
  const std::uint64_t count = big_endian(clipped(head, 0, count_size));
  const ByteView points = clipped(head, count_size, count * shape.size(Form::compressed));
  return open_written(stream, *curve, shape.likely_form(points, options.uncompressed));
}

}  // namespace pointmill::formats
