#include "host/formats/containers/snarkjs/r1cs.hpp"

#include <algorithm>

#include "host/formats/wording.hpp"

namespace pointmill::formats {
namespace {

ByteStream& circuit_stream(ByteStream& stream) {
  if (snarkjs_type(stream) != SnarkjsType::r1cs) stream.fail("this is not a circom .r1cs file");
  return stream;
}

}  // namespace

R1csFile::R1csFile(const std::string& path)
    : stream_(path), file_(circuit_stream(stream_), SnarkjsType::r1cs) {
  const Chunk header = file_.find(1);
  g1 = file_.take_prime(&GroupInfo::order).group;
  wires = file_.take_u32();
  const std::uint64_t outputs = file_.take_u32();
  const std::uint64_t inputs = file_.take_u32();
  file_.take(12);  // The counts of private inputs and of labels.
  constraints = file_.take_u32();
  if (outputs + inputs >= wires) {
    stream_.fail_at(header.start, concat("no circuit has ", quantity(wires, "wire"), ", of which ",
                                         outputs + inputs, " are public"));
  }
  public_wires = static_cast<std::uint32_t>(outputs + inputs);
  entries_ = file_.find(2);
}

std::optional<MatrixEntry> R1csFile::next() {
  for (; left_in_row_ == 0; ++rows_started_) {
    if (rows_started_ == std::uint64_t{3} * constraints) {
      file_.require_length(entries_, stream_.offset() - entries_.start, "its constraints");
      stream_.require_unchanged();
      return std::nullopt;
    }
    left_in_row_ = file_.take_u32();
  }
  --left_in_row_;
  MatrixEntry entry{.matrix = static_cast<std::uint32_t>((rows_started_ - 1) % 3),
                    .constraint = static_cast<std::uint32_t>((rows_started_ - 1) / 3),
                    .wire = file_.take_u32()};
  if (entry.wire >= wires) {
    stream_.fail_at(
        stream_.offset() - sizeof entry.wire,
        concat("constraint ", entry.constraint, " uses wire ", entry.wire, " of ", wires));
  }
  std::ranges::copy(file_.take(scalar_size), entry.value.begin());
  return entry;
}

}  // namespace pointmill::formats
