// Files of scalars: raw, hex lines and snarkjs witnesses.
#include <algorithm>
#include <new>
#include <ranges>
#include <utility>

#include "host/formats/hex.hpp"
#include "host/formats/snarkjs_file.hpp"
#include "host/formats/text_list.hpp"
#include "host/formats/wording.hpp"
#include "pointmill/files.hpp"

namespace pointmill {
namespace formats {
namespace {

constexpr std::uint32_t witness_header = 1;
constexpr std::uint32_t witness_values = 2;

/// Checks a witness's header, and leaves `file` at its values.
std::unique_ptr<RecordList> open_witness(SnarkjsFile& file, std::optional<Group> group) {
  ByteStream& stream = file.stream();
  const Chunk header = file.find(witness_header);
  const GroupInfo& curve = file.take_prime(&GroupInfo::order);
  const std::uint64_t count = file.take_u32();
  file.require_length(header, stream.offset() - header.start, "the header");
  if (group && info(*group).order != curve.order) {
    stream.fail(concat("this is a witness for ", curve.curve, ", but the points are in ",
                       to_string(*group)));
  }
  file.rewind();
  while (const auto chunk = file.next()) {
    if (chunk->id != witness_values) continue;
    file.require_length(*chunk, count * scalar_size, quantity(count, "value"));
    return binary_list(stream, scalar_size, count, "the witness");
  }
  file.fail_missing(witness_values, "the witness");
}

/// `first_index` is that of the first of `records` in the file.
void require_reduced(const Records& records, std::uint64_t first_index, ScalarEncoding encoding,
                     Group group, const ByteStream& stream) {
  const Bytes order = hex_constant(info(group).order);
  for (std::size_t i = 0; i < records.count; ++i) {
    const ByteView scalar = records.bytes.subspan(i * scalar_size, scalar_size);
    if (encoding == ScalarEncoding::big_endian
            ? std::ranges::lexicographical_compare(scalar, order)
            : std::ranges::lexicographical_compare(std::views::reverse(scalar), order)) {
      continue;
    }
    stream.fail(concat(records.lines.empty() ? "" : concat("line ", records.lines[i], ": "),
                       "scalar ", first_index + i, " is not less than r, the order of ",
                       to_string(group)));
  }
}

ScalarFile read_scalar_file(ByteStream& stream, const ScalarFileOptions& options) {
  constexpr std::size_t block_size = 2048;
  ScalarFile result{.format = {.encoding = options.encoding}};
  std::optional<SnarkjsFile> witness;
  std::unique_ptr<RecordList> list;
  if (const auto type = snarkjs_type(stream); type && options.format == FileFormat::automatic) {
    if (*type != SnarkjsType::wtns) {
      stream.fail(concat("this is a ", to_string(*type), " file, which holds points, not scalars"));
    }
    list = open_witness(witness.emplace(stream, *type), options.group);
    result.format.encoding = ScalarEncoding::little_endian;
  } else {
    list = raw_or_hex(stream, options.format,
                      {.noun = "scalar", .sizes = {scalar_size}, .several_a_line = true});
  }
  const Range range = options.range.value_or(Range{});
  list = restrict_to(std::move(list), range, stream, "the list of scalars");

  if (stream.size()) result.bytes.reserve(list->estimate().value_or(0) * scalar_size);
  for (Records block = list->read(block_size); block.count > 0; block = list->read(block_size)) {
    if (options.strict && options.group) {
      require_reduced(block, range.begin + (result.bytes.size() / scalar_size),
                      result.format.encoding, *options.group, stream);
    }
    result.bytes.insert(result.bytes.end(), block.bytes.begin(), block.bytes.end());
  }
  if (witness) witness->check_rest();
  return result;
}

}  // namespace
}  // namespace formats

ScalarFile read_scalars(const std::string& path, const ScalarFileOptions& options) {
  if (options.strict && !options.group) {
    throw Error(ErrorKind::usage, "strict scalars need a group, whose order bounds them");
  }
  if (options.group && !info(*options.group).has_msm) {
    throw Error(ErrorKind::usage,
                formats::concat(to_string(*options.group), " has no MSM, and so no scalars"));
  }
  formats::ByteStream stream(path);
  try {
    return formats::read_scalar_file(stream, options);
  } catch (const std::bad_alloc&) {
    stream.fail("no memory for its scalars", ErrorKind::memory);
  }
}

}  // namespace pointmill
