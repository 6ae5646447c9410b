// The points of a .ptau or .zkey file, with every chunk checked against the header.
#include <algorithm>
#include <deque>
#include <utility>

#include "host/formats/containers/snarkjs/layouts.hpp"
#include "host/formats/containers/table.hpp"
#include "host/formats/wording.hpp"

namespace pointmill::formats {
namespace {

/// Walks the list of contributions, which often ends the file: no point would show zeros there.
class ContributionCheck {
 public:
  explicit ContributionCheck(SnarkjsFile& file) : file_(&file) {}

  void run(const Chunk& chunk, const ContributionsLayout& layout) {
    if (layout.hash_size != 0) take_hashed(layout.hash_size);
    const std::uint32_t count = file_->take_u32();
    for (std::uint32_t i = 0; i < count; ++i) {
      take_hashed(layout.record_size);
      file_->take_u32();  // Whether it was a beacon.
      take_parameters();
    }
    if (offset() != chunk.end()) refuse();
  }

 private:
  [[nodiscard]] std::uint64_t offset() const { return file_->stream().offset(); }

  void take_hashed(std::size_t size) {
    constexpr std::size_t never_zero = 8;
    if (all_zero(file_->take(size).last(never_zero))) refuse();
  }

  void take_parameters() {
    constexpr std::uint8_t name = 1;
    constexpr std::uint8_t iterations = 2;
    const std::uint64_t length = file_->take_u32();
    const std::uint64_t end = offset() + length;
    for (std::uint8_t previous = 0; offset() < end;) {
      const std::uint8_t type = file_->take(1)[0];
      if (type <= std::exchange(previous, type)) refuse();
      const ByteView value = file_->take(type == iterations ? 1 : file_->take(1)[0]);
      if (type == name && !value.empty() && value.back() == 0) refuse();
    }
    if (offset() != end) refuse();
  }

  [[noreturn]] void refuse() const {
    file_->stream().fail_at(
        offset(),
        "the list of contributions is damaged, or ends in zeros as after a broken download");
  }

  SnarkjsFile* file_;
};

class SnarkjsReader final : public SectionReader {
 public:
  SnarkjsReader(ByteStream& stream, SnarkjsType type, bool wants_structure)
      : file_(stream, type),
        layout_(type == SnarkjsType::ptau ? read_ptau_header(file_) : read_zkey_header(file_)),
        contents_{.kind = layout_.kind, .group = layout_.sections.front().section.group} {
    file_.rewind();
    if (stream.size()) {
      while (const auto chunk = file_.next()) check(*chunk);
      check_complete();
    }
    std::uint64_t points = 0;
    for (const SnarkjsSection& each : layout_.sections) {
      const bool certain = !each.optional || file_.has_seen(each.id);
      if (certain || !stream.size()) contents_.names.push_back(each.section.name);
      if (certain || file_.chunk_count() > layout_.last_required_id) points += each.count;
    }
    contents_.estimate = points;
    if (wants_structure) state_structure();
    file_.rewind();
  }

  [[nodiscard]] Contents contents() const override { return contents_; }

  std::optional<PointList> next() override {
    while (waiting_.empty()) {
      const auto chunk = file_.next();
      if (!chunk) {
        check_complete();
        if (structure.reader_checks)
          structure.problems = Groth16Key(file_.stream()).find_problems();
        return std::nullopt;
      }
      check(*chunk);
      for (const SnarkjsSection& each : layout_.sections) {
        if (each.id == chunk->id) waiting_.push_back(&each);
      }
    }
    const SnarkjsSection& own = *waiting_.front();
    waiting_.pop_front();
    const PointFormat format = format_of(own);
    return PointList{own.section, format,
                     own.header_points.empty()
                         ? binary_list(file_.stream(), format.stride, own.count,
                                       concat("section ", own.id, " (", own.section.name, ")"))
                         : memory_list(own.header_points, format.stride)};
  }

 private:
  static PointFormat format_of(const SnarkjsSection& own) {
    return resolve(own.section.group, {Encoding::snarkjs});
  }

  /// Needs every chunk to have been seen.
  void state_structure() {
    structure = layout_.structure;
    if (!file_.has_seen(layout_.sections.back().id)) structure.lagrange.clear();
    if (!structure.ceremony) return;
    Ceremony& ceremony = *structure.ceremony;
    const Chunk chunk = file_.find(layout_.contributions.id);
    ceremony.offset = chunk.start;
    ceremony.records.resize(chunk.length);
    file_.stream().read_at(chunk.start, ceremony.records);
  }

  void check(const Chunk& chunk) {
    if (layout_.circuit && chunk.id == coefficients_id) file_.take_u32();
    if (chunk.id == layout_.contributions.id) {
      ContributionCheck(file_).run(chunk, layout_.contributions);
    }
    for (const SnarkjsSection& each : layout_.sections) {
      if (each.id != chunk.id || !each.header_points.empty()) continue;
      file_.require_length(
          chunk, each.count * format_of(each).stride,
          concat("the ", quantity(each.count, "point"), " of ", each.section.name));
    }
  }

  void check_complete() const {
    const bool any_optional = std::ranges::any_of(layout_.sections, [&](const auto& each) {
      return each.optional && file_.has_seen(each.id);
    });
    for (const SnarkjsSection& each : layout_.sections) {
      if (!file_.has_seen(each.id) && (any_optional || !each.optional)) {
        file_.fail_missing(each.id, each.section.name);
      }
    }
    for (std::uint32_t id = 1; id <= layout_.last_required_id; ++id) {
      if (file_.has_seen(id)) continue;
      file_.fail_missing(id, id == layout_.contributions.id ? "contributions" : "circuit data");
    }
  }

  SnarkjsFile file_;
  SnarkjsLayout layout_;
  Contents contents_;
  std::deque<const SnarkjsSection*> waiting_;  ///< Those of the current chunk.
};

template <SnarkjsType type>
Reader open_snarkjs(const Input& input) {
  if (snarkjs_type(input.stream) == SnarkjsType::wtns) {
    input.stream.fail("this is a snarkjs .wtns file, which holds scalars, not points");
  }
  if (snarkjs_type(input.stream) == SnarkjsType::r1cs) {
    input.stream.fail("this is a circom .r1cs file, which holds no points; give it as --circuit");
  }
  if (input.wants_structure()) input.stream.spool();
  return std::make_unique<SnarkjsReader>(input.stream, type, input.wants_structure());
}

Fit probe_ptau(const Input& input) {
  return snarkjs_type(input.stream) == SnarkjsType::ptau ? Fit::marked : Fit::none;
}

/// Also takes the files that go with a key, to say what they are.
Fit probe_zkey(const Input& input) {
  return snarkjs_type(input.stream) > SnarkjsType::ptau ? Fit::marked : Fit::none;
}

}  // namespace

extern const Container ptau_container{"ptau", probe_ptau, open_snarkjs<SnarkjsType::ptau>};
extern const Container zkey_container{"zkey", probe_zkey, open_snarkjs<SnarkjsType::zkey>};

}  // namespace pointmill::formats
