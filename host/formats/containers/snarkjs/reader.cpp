// The points of a .ptau or .zkey file, with every chunk checked against the header.
#include <algorithm>
#include <deque>
#include <utility>

#include "host/formats/containers/snarkjs/contributions.hpp"
#include "host/formats/containers/snarkjs/layouts.hpp"
#include "host/formats/containers/table.hpp"
#include "host/formats/limits.hpp"
#include "host/formats/wording.hpp"
#include "host/types/bytes.hpp"
#include "host/types/pairing_groups.hpp"

namespace pointmill::formats {
namespace {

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
  }

  /// They often end the file, where no point would show zeros, so every reading parses them.
  void read_contributions(const Chunk& chunk, Ceremony& ceremony) {
    if (!ceremony.records.empty()) return;
    if (chunk.length > limits::contribution_bytes) {
      file_.stream().fail_at(chunk.start, concat("its contributions take more than the limit of ",
                                                 limits::contribution_bytes, " bytes"));
    }
    ceremony.offset = chunk.start;
    while (const std::uint64_t left = chunk.length - ceremony.records.size()) {
      append(ceremony.records, file_.take(std::min<std::uint64_t>(left, ByteStream::look_ahead)));
    }
    const Group g1 = g1_of(contents_.group);
    parse_contributions(ceremony, g1, g2_of(g1), file_.stream().name());
  }

  void check(const Chunk& chunk) {
    if (layout_.circuit && chunk.id == coefficients_id) file_.take_u32();
    if (auto& ceremony = layout_.structure.ceremony;
        ceremony && chunk.id == layout_.contributions_id) {
      read_contributions(chunk, *ceremony);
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
      file_.fail_missing(id, id == layout_.contributions_id ? "contributions" : "circuit data");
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
