// gnark-crypto's kzg.SRS, as WriteTo, WriteRawTo and WriteDump leave it. None names its curve, so
// the generators in it do.
#include <algorithm>
#include <array>
#include <utility>

#include "host/formats/containers/point_shapes.hpp"
#include "host/formats/containers/table.hpp"
#include "host/formats/text/hex.hpp"
#include "host/formats/wording.hpp"
#include "host/types/hex.hpp"
#include "host/types/pairing_groups.hpp"

namespace pointmill::formats {
namespace {

constexpr std::string_view container_name = "gnark KZG SRS";
constexpr std::size_t count_size = 4;
constexpr std::size_t word = 8;

struct SrsCurve {
  Group g1;
  std::size_t lines_size;  ///< Of the pairing's precomputed lines.
  /// Bytes 24 to 31 of each generator's record, which hold no flag and are the same in both forms.
  std::string_view g1_mark;
  std::string_view g2_mark;
};

constexpr std::size_t mark_offset = 24;
constexpr std::array srs_curves{
    SrsCurve{Group::bls12_381_g1, 48384, "a14e3a3f171bac58", "b5da61bbdc7f5049"},
    SrsCurve{Group::bls12_377_g1, 48384, "188282c8bd37cb5c", "e7223ece0799c9de"},
    SrsCurve{Group::bn254_g1, 33792, "0000000000000001", "97e485b7aef312c2"},
};

/// The points of the verifying key: two of G2, then one of G1.
std::size_t key_points_size(const SrsCurve& curve, Form form) {
  constexpr std::size_t g1_equivalents = 5;
  return g1_equivalents * point_size(curve.g1, {Encoding::gnark, form});
}

/// Looks at the record at `offset`, which on a pipe lies in its head.
bool has_mark(ByteStream& stream, std::uint64_t offset, std::string_view mark) {
  stream.seek(offset + mark_offset);
  const bool found = std::ranges::equal(stream.peek(word), hex_constant(mark));
  stream.seek(0);
  return found;
}

bool is_chosen(const SrsCurve& curve, const PointFileOptions& options) {
  return info(curve.g1).curve == info(plain_group(options)).curve;
}

// Each G2 point has a table of lines with the same unused slots, so an honest second table ends in
// exactly as many zeros as the first.
std::vector<PairingLines> take_lines(ByteStream& stream, const SrsCurve& curve) {
  const std::uint64_t start = stream.offset();
  std::vector<PairingLines> lines;
  std::array<std::size_t, 2> used{};
  for (std::size_t i = 0; i < used.size(); ++i) {
    ByteView table = stream.take(curve.lines_size / 2, "the verifying key's pairing lines");
    lines.push_back({.point = {"header_g2", g2_of(curve.g1), i},
                     .table = {table.begin(), table.end()},
                     .descending = true});
    while (!table.empty() && all_zero(table.last(word))) table = table.first(table.size() - word);
    used[i] = table.size();
  }
  if (used[0] == 0 || used[1] < used[0]) {
    stream.fail_at(start + (used[1] == 0 ? used[0] : (curve.lines_size / 2) + used[1]),
                   "the verifying key's pairing lines end in zeros, as after a broken download");
  }
  return lines;
}

Structure srs_structure(const SrsCurve& curve, std::uint64_t count,
                        std::vector<PairingLines> lines) {
  Structure structure;
  structure.generators = {{"header_g1", curve.g1}};
  structure.powers = {{{"tau_g1", curve.g1, 0, count}}, {{"header_g2", g2_of(curve.g1), 0, 2}}};
  structure.lines = std::move(lines);
  return structure;
}

PointList setup_list(std::string name, Group group, PointFormat format,
                     std::unique_ptr<RecordList> records) {
  return {{.name = std::move(name), .group = group, .infinity_allowed = false},
          resolve(group, format),
          std::move(records)};
}

/// Adds the verifying key's two sections, each made by `records(record_size, count)`.
void add_key(std::vector<PointList>& lists, const SrsCurve& curve, Form form, const auto& records) {
  const PointFormat format{Encoding::gnark, form};
  const Group g2 = g2_of(curve.g1);
  lists.push_back(setup_list("header_g2", g2, format, records(point_size(g2, format), 2)));
  lists.push_back(
      setup_list("header_g1", curve.g1, format, records(point_size(curve.g1, format), 1)));
}

/// Powers of tau from where the stream stands. Where the length is known, checks at once that they
/// fit, and that `check_rest` passes after them.
PointList powers(ByteStream& stream, const SrsCurve& curve, PointFormat format, std::uint64_t count,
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

/// Before gnark-crypto 0.13 the file ended after the key's points.
Reader open_written(ByteStream& stream, const SrsCurve& curve, Form form) {
  constexpr std::string_view key = "the verifying key";
  const std::uint64_t count = big_endian(stream.take(count_size, "the SRS's count"));
  const auto take_rest = [&stream, &curve, key] {
    auto lines = stream.peek(1).empty() ? std::vector<PairingLines>() : take_lines(stream, curve);
    stream.expect_end(key);
    return lines;
  };
  std::vector<PairingLines> lines;
  std::vector<PointList> lists;
  lists.push_back(powers(stream, curve, {Encoding::gnark, form}, count, [&] {
    stream.take(key_points_size(curve, form), key);
    lines = take_rest();
  }));
  add_key(lists, curve, form, [&](std::size_t size, std::size_t points) {
    return binary_list(stream, size, points, std::string(key));
  });
  return in_sequence(container_name, std::move(lists),
                     srs_structure(curve, count, std::move(lines)), take_rest);
}

bool has_dump_marker(ByteView bytes) { return little_endian(bytes) == 0xdeadbeef; }

Reader open_dump(ByteStream& stream, const SrsCurve& curve) {
  std::vector<PointList> lists;
  add_key(lists, curve, Form::uncompressed, [&](std::size_t size, std::size_t points) {
    const ByteView bytes = stream.take(size * points, "the verifying key");
    return memory_list(Bytes(bytes.begin(), bytes.end()), size);
  });
  std::vector<PairingLines> lines = take_lines(stream, curve);
  if (!has_dump_marker(stream.take(word, "the dump's marker"))) {
    stream.fail_at(stream.offset() - word, "the marker of a gnark SRS dump is missing");
  }
  const std::uint64_t count = little_endian(stream.take(word, "the SRS's count"));
  const auto check_rest = [&stream] { stream.expect_end("the last power of tau"); };
  lists.push_back(powers(stream, curve, {Encoding::montgomery}, count, check_rest));
  return in_sequence(container_name, std::move(lists),
                     srs_structure(curve, count, std::move(lines)), check_rest);
}

struct SrsReading {
  Fit fit = Fit::none;
  const SrsCurve* curve = nullptr;
  std::optional<Form> form;  ///< Unset for a dump.
  int signs = 0;             ///< Tells apart the two curves that have the same lengths.
};

SrsReading as_dump(const Input& input, const SrsCurve& curve) {
  ByteStream& stream = input.stream;
  const std::size_t points = key_points_size(curve, Form::uncompressed);
  const bool has_g2 = has_mark(stream, 0, curve.g2_mark);
  const int signs = (has_g2 ? 2 : 0) + (is_chosen(curve, input.options) ? 1 : 0);
  if (has_dump_marker(clipped(stream.peek(), points + curve.lines_size, word))) {
    return {Fit::marked, &curve, {}, signs};
  }
  // A raw list may start with G2's generator too, but has not G1's as its third record.
  if (!has_g2 || !has_mark(stream, points / 5 * 4, curve.g1_mark)) return {};
  return {Fit::start, &curve, {}, signs};
}

SrsReading as_written(const Input& input, const SrsCurve& curve, Form form) {
  ByteStream& stream = input.stream;
  const PointShape shape(curve.g1, Encoding::gnark);
  const std::uint64_t count = big_endian(clipped(stream.peek(), 0, count_size));
  const std::uint64_t key = count_size + (count * shape.size(form));
  const std::uint64_t points_end = key + key_points_size(curve, form);
  const ByteView points = clipped(stream.peek(), count_size, key - count_size);
  const bool legal = shape.support(points, form) > 0;
  const bool has_g1 = legal && has_mark(stream, count_size, curve.g1_mark);
  const bool has_g2 = stream.size() && has_mark(stream, key, curve.g2_mark);
  const int signs = (has_g2 ? 4 : 0) + (has_g1 ? 2 : 0) + (is_chosen(curve, input.options) ? 1 : 0);
  const bool with_lines = stream.size() == points_end + curve.lines_size;
  if (has_g2 && (with_lines || stream.size() == points_end)) {
    return {Fit::marked, &curve, form, signs};
  }
  // A slice of powers that is whole fits better than any of these.
  const bool ends_early = has_g1 && stream.size().value_or(all_records) < points_end;
  const bool starts = (legal && (has_g2 || with_lines)) || ends_early;
  return {starts ? Fit::start : Fit::none, &curve, form, (signs * 2) + (legal ? 1 : 0)};
}

SrsReading best_srs_reading(const Input& input) {
  SrsReading best{.signs = -1};
  for (const SrsCurve& curve : srs_curves) {
    for (const SrsReading& each :
         {as_written(input, curve, Form::compressed), as_written(input, curve, Form::uncompressed),
          as_dump(input, curve)}) {
      if (std::pair(each.fit, each.signs) > std::pair(best.fit, best.signs)) best = each;
    }
  }
  return best;
}

Reader open_srs(const Input& input) {
  if (input.wants_structure()) input.stream.spool();
  const SrsReading best = best_srs_reading(input);
  if (best.form) return open_written(input.stream, *best.curve, *best.form);
  return open_dump(input.stream, *best.curve);
}

}  // namespace

extern const Container gnark_srs_container{
    "gnark-srs", [](const Input& input) { return best_srs_reading(input).fit; }, open_srs};

}  // namespace pointmill::formats
