#include "host/jobs/verify/inspection.hpp"

#include <algorithm>
#include <utility>

#include "pointmill/error.hpp"

namespace pointmill::jobs {
namespace {

constexpr unsigned most_bits_of_round = 200;
/// The passes over the points leave over an eighth of the allowed error, which a few checks share.
constexpr unsigned margin_bits = 8;

}  // namespace

std::optional<Point> Inspection::point(formats::Slice slice, std::uint64_t offset) const {
  slice.first += offset;
  slice.count = 1;
  const std::unique_ptr<PointSource> source = file.reread(slice);
  const std::optional<PointBlock> block = source->next(1);
  if (!block || block->records.count != 1) return std::nullopt;
  return calculator.read(slice.group, block->records.bytes, block->format).front();
}

Point Inspection::valid_point(const formats::Slice& slice, std::uint64_t offset) const {
  if (std::optional<Point> found = point(slice, offset)) return *std::move(found);
  throw Error(ErrorKind::input, file.name() + ": the file changed while it was read");
}

Check Inspection::agreement() const {
  return structure.powers.empty() ? Check::consistency : Check::powers;
}

unsigned Inspection::rounds() const {
  return options.checks.soundness_bits + margin_bits > most_bits_of_round ? 2 : 1;
}

unsigned Inspection::bits_of_round() const {
  return std::min(options.checks.soundness_bits + margin_bits, most_bits_of_round);
}

kernels::Fr Inspection::random_scalar(Group group) const {
  return kernels::Fr::read(group, RandomVector{context.keys(), scalar_size - 1}[0],
                           ScalarEncoding::little_endian);
}

RandomVector Inspection::random_vector() const {
  return {context.keys(), (bits_of_round() + 7) / 8};
}

void Inspection::fail(Check check, std::string message) {
  findings.problems.push_back({.check = check, .message = std::move(message)});
}

void Inspection::fail(Check check, const formats::Slice& slice, std::uint64_t offset,
                      std::string message) {
  findings.problems.push_back({check, slice.section, slice.first + offset, std::move(message)});
}

void Inspection::note(const std::string& sentence) {
  if (std::ranges::count(findings.notes, sentence) == 0) findings.notes.push_back(sentence);
}

}  // namespace pointmill::jobs
