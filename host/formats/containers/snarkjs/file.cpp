#include "host/formats/containers/snarkjs/file.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "host/formats/containers/point_shapes.hpp"
#include "host/formats/limits.hpp"
#include "host/formats/text/hex.hpp"
#include "host/formats/wording.hpp"
#include "host/types/hex.hpp"

namespace pointmill::formats {
namespace {

constexpr std::size_t magic_size = 4;
constexpr std::size_t file_header_size = 12;
constexpr std::size_t chunk_header_size = 12;

struct TypeInfo {
  std::string_view name;  ///< Ends in the magic number.
  std::uint32_t latest_version;
  std::uint32_t header_chunks;  ///< Those with the ids from 1 to this one describe the others.
};

// In the order of the enumerators.
constexpr std::array types{TypeInfo{"snarkjs .ptau", 1, 1}, TypeInfo{"snarkjs .zkey", 1, 2},
                           TypeInfo{"snarkjs .wtns", 2, 1}, TypeInfo{"circom .r1cs", 1, 1}};

const TypeInfo& about(SnarkjsType type) { return types[static_cast<std::size_t>(type)]; }

std::uint32_t u32_at(ByteView bytes, std::size_t offset) {
  return static_cast<std::uint32_t>(little_endian(bytes.subspan(offset, 4)));
}

Chunk parse_chunk(ByteView header, std::uint64_t offset) {
  return {u32_at(header, 0), offset + chunk_header_size, little_endian(header.subspan(4, 8))};
}

std::string describe(const Chunk& chunk) { return concat("section ", chunk.id); }

}  // namespace

std::string_view to_string(SnarkjsType type) { return about(type).name; }

std::optional<SnarkjsType> snarkjs_type(ByteStream& stream) {
  const ByteView head = stream.peek();
  // With the upper bytes of the version, raw data has 56 bits to match.
  if (!all_zero(clipped(head, magic_size + 1, 3))) return std::nullopt;
  for (std::size_t i = 0; i < types.size(); ++i) {
    const std::string_view name = types[i].name;
    if (std::ranges::equal(clipped(head, 0, magic_size), name.substr(name.size() - magic_size))) {
      return static_cast<SnarkjsType>(i);
    }
  }
  return std::nullopt;
}

SnarkjsFile::SnarkjsFile(ByteStream& stream, SnarkjsType type) : stream_(&stream), type_(type) {
  if (snarkjs_type(stream) != type) stream.fail(concat("this is not a ", to_string(type), " file"));
  if (!stream.size() && !headers_lead()) stream.spool();
  const ByteView header = stream.take(file_header_size, "its header");
  const std::uint32_t version = u32_at(header, 4);
  if (version == 0 || version > about(type).latest_version) {
    stream.fail_at(4, concat("version ", version, " of ", to_string(type), " is unknown"));
  }
  chunk_count_ = u32_at(header, 8);
  if (chunk_count_ == 0 || chunk_count_ > limits::snarkjs_sections) {
    stream.fail_at(
        8, concat("the header counts ", chunk_count_, " sections, which no ", to_string(type),
                  " file has: the limit is ", limits::snarkjs_sections));
  }
  rewind();
  if (stream.size()) {
    check_rest();
    rewind();
  }
}

bool SnarkjsFile::headers_lead() const {
  const ByteView head = stream_->peek();
  std::uint64_t offset = file_header_size;
  for (std::uint32_t i = 0; i < about(type_).header_chunks; ++i) {
    const Chunk chunk = parse_chunk(head.subspan(offset), offset);
    if (chunk.id > about(type_).header_chunks || chunk.length > head.size() / 4) return false;
    offset = chunk.end();
  }
  return true;
}

std::optional<Chunk> SnarkjsFile::next() {
  stream_->seek(current_.end());
  const std::uint64_t offset = stream_->offset();
  if (offset < current_.end()) stream_->fail_cut_off(offset, describe(current_));
  if (seen_.size() == chunk_count_) {
    stream_->expect_end(
        concat("the ", quantity(chunk_count_, "section"), " that the header counts"));
    return std::nullopt;
  }
  const std::string place =
      concat("its table of sections, after ", seen_.size(), " of ", chunk_count_);
  current_ = parse_chunk(stream_->take(chunk_header_size, place), offset);
  if (current_.id == 0) {
    stream_->fail_at(offset, "zeros where a section should start, as after a broken download");
  }
  if (has_seen(current_.id)) stream_->fail_at(offset, describe(current_) + " is repeated");
  const auto size = stream_->size();
  if (current_.length > size.value_or(std::numeric_limits<std::int64_t>::max()) - current_.start) {
    stream_->fail_at(offset, concat(describe(current_), " claims ", current_.length,
                                    " bytes, which runs past the end of the file",
                                    size ? concat(" at offset ", *size) : "",
                                    ": the file is cut off or damaged"));
  }
  seen_.push_back(current_.id);
  return current_;
}

void SnarkjsFile::check_rest() {
  while (next()) {
  }
}

bool SnarkjsFile::has_seen(std::uint32_t id) const { return std::ranges::count(seen_, id) != 0; }

void SnarkjsFile::rewind() {
  current_ = {.start = file_header_size};
  seen_.clear();
}

Chunk SnarkjsFile::find(std::uint32_t id) {
  rewind();
  while (const auto chunk = next()) {
    if (chunk->id == id) return *chunk;
  }
  fail_missing(id, id <= about(type_).header_chunks ? "the header" : "circuit data");
}

ByteView SnarkjsFile::take(std::size_t count) {
  if (count > current_.end() - stream_->offset()) {
    stream_->fail_at(stream_->offset(), describe(current_) + " is too short for its content");
  }
  return stream_->take(count, describe(current_));
}

std::uint32_t SnarkjsFile::take_u32() { return u32_at(take(4), 0); }

const GroupInfo& SnarkjsFile::take_prime(std::string_view GroupInfo::* member) {
  const std::uint64_t offset = stream_->offset();
  const std::size_t size = take_u32();
  std::vector<std::string> known;
  for (const GroupInfo& group : groups()) {
    const bool has_files = type_ >= SnarkjsType::wtns || has_encoding(group, Encoding::snarkjs);
    if (group.degree != 1 || !has_files || (group.*member).empty()) continue;
    Bytes prime = hex_constant(group.*member);
    std::ranges::reverse(prime);
    if (size == prime.size() && std::ranges::equal(stream_->peek(size), prime)) {
      take(size);
      return group;
    }
    known.emplace_back(group.curve);
  }
  stream_->fail_at(offset, concat("unknown prime: it is not that of ", listed(known, "or")));
}

void SnarkjsFile::require_length(const Chunk& chunk, std::uint64_t length,
                                 std::string_view content) const {
  if (chunk.length == length) return;
  stream_->fail_at(chunk.start - chunk_header_size,
                   concat(describe(chunk), " has ", quantity(chunk.length, "byte"), ", but ",
                          length, " are needed for ", content));
}

void SnarkjsFile::fail_missing(std::uint32_t id, std::string_view content) const {
  stream_->fail_at(stream_->offset(), concat("section ", id, " (", content, ") is missing"));
}

}  // namespace pointmill::formats
