#include "host/formats/containers/snarkjs/contributions.hpp"

#include "host/formats/io/byte_stream.hpp"
#include "host/formats/wording.hpp"
#include "host/types/bytes.hpp"

namespace pointmill::formats {
namespace {

class RecordCursor {
 public:
  RecordCursor(const Ceremony& ceremony, const std::string& file_name)
      : left_(ceremony.records), offset_(ceremony.offset), file_name_(file_name) {}

  [[nodiscard]] bool at_end() const { return left_.empty(); }

  ByteView take(std::uint64_t count) {
    if (count > left_.size()) fail("they run past the end of their section or trailer");
    const ByteView taken = left_.first(count);
    left_ = left_.subspan(count);
    offset_ += count;
    return taken;
  }
  ByteView take_hash() {
    constexpr std::size_t blake2b_size = 64;
    const ByteView hash = take(blake2b_size);
    if (all_zero(hash.last(8))) fail("a hash ends in zeros, as after a broken download");
    return hash;
  }
  std::uint64_t number(std::size_t size) { return little_endian(take(size)); }

  /// A cursor for the next `count` bytes, which this one passes over.
  RecordCursor part(std::uint64_t count) {
    RecordCursor part = *this;
    part.left_ = take(count);
    return part;
  }

  [[noreturn]] void fail(std::string_view cause) const {
    throw Error(ErrorKind::input, concat(file_name_, ": offset ", offset_,
                                         ": the contributions are malformed: ", cause));
  }

 private:
  ByteView left_;
  std::uint64_t offset_;
  const std::string& file_name_;
};

void read_trailer(RecordCursor& cursor, ContributionRecord& record) {
  const bool is_beacon = cursor.number(4) == 1;
  RecordCursor fields = cursor.part(cursor.number(4));
  std::optional<unsigned> log2_iterations;
  std::optional<ByteView> value;
  for (std::uint64_t previous = 0; !fields.at_end();) {
    const std::uint64_t tag = fields.number(1);
    if (tag <= previous || tag > 3)
      fields.fail(concat("field ", tag, " is unknown or out of order"));
    previous = tag;
    const auto byte = static_cast<unsigned>(fields.number(1));
    if (tag == 1) {
      const ByteView name = fields.take(byte);
      record.name.assign(name.begin(), name.end());
      if (record.name.ends_with('\0'))
        fields.fail("a name ends in zeros, as after a broken download");
    } else if (tag == 2) {
      log2_iterations = byte;
    } else {
      value = fields.take(byte);
    }
  }
  if (!is_beacon) return;
  if (!log2_iterations || !value)
    fields.fail("a beacon lacks its value or its count of iterations");
  record.beacon = {*log2_iterations, *value};
}

}  // namespace

Contributions parse_contributions(const Ceremony& ceremony, Group g1, Group g2,
                                  const std::string& file_name) {
  constexpr std::size_t blake2b_state_size = 216;
  const std::string_view groups_of_points = ceremony.of_key ? "1112" : "12112111111222";
  RecordCursor cursor(ceremony, file_name);
  Contributions all{.circuit_hash = ceremony.of_key ? cursor.take_hash() : ByteView()};
  for (std::uint64_t left = cursor.number(4); left > 0; --left) {
    ContributionRecord& record = all.records.emplace_back();
    for (const char group : groups_of_points) {
      append(group == '1' ? record.g1 : record.g2,
             cursor.take(point_size(group == '1' ? g1 : g2, {Encoding::snarkjs})));
    }
    record.hash_state = cursor.take(ceremony.of_key ? 0 : blake2b_state_size);
    record.hash = cursor.take_hash();
    read_trailer(cursor, record);
  }
  if (!cursor.at_end()) cursor.fail("data follows the last one");
  return all;
}

}  // namespace pointmill::formats
