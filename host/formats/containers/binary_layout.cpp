#include "host/formats/containers/binary_layout.hpp"

#include <algorithm>
#include <exception>
#include <utility>

#include "host/formats/containers/point_shapes.hpp"
#include "host/formats/io/block_buffer.hpp"
#include "host/formats/limits.hpp"
#include "host/formats/wording.hpp"
#include "host/types/pairing_groups.hpp"

namespace pointmill::formats {
namespace {

std::uint64_t points_in(const StoredSection& stored) {
  std::uint64_t count = 0;
  for (const Run& run : stored.runs) count += run.count;
  return count;
}

/// A section that is gathered from several places, or whose records are adjusted.
class ScatteredList final : public RecordList {
 public:
  ScatteredList(const ByteStream& stream, StoredSection stored)
      : stream_(&stream), count_(points_in(stored)), stored_(std::move(stored)) {}

  Records read(std::size_t max_count) override {
    const std::size_t size = stored_.format.stride;
    BlockBuffer block(size, max_count, count_);
    while (!block.full() && position_ < stored_.runs.size()) {
      Run& run = stored_.runs[position_];
      const auto room = block.room();
      const std::size_t taken = std::min<std::uint64_t>(run.count, room.size() / size);
      stream_->read_at(run.offset, room.first(taken * size));
      for (std::size_t i = 0; i < taken && stored_.adjust != nullptr; ++i) {
        stored_.adjust(room.subspan(i * size, size));
      }
      block.commit(taken);
      run = {run.offset + (taken * size), run.count - taken};
      if (run.count == 0) ++position_;
    }
    return std::move(block).finish();
  }

  [[nodiscard]] std::optional<std::uint64_t> count() const override { return count_; }

 private:
  const ByteStream* stream_;
  std::uint64_t count_;
  StoredSection stored_;
  std::size_t position_ = 0;
};

class WalkedFile final : public SectionReader {
 public:
  WalkedFile(ByteStream& stream, Walk walk) : stream_(&stream), walk_(std::move(walk)) {
    structure = std::move(walk_.structure);
  }

  [[nodiscard]] Contents contents() const override {
    Contents all{.kind = walk_.kind, .group = walk_.g1, .estimate = 0};
    for (const StoredSection& each : walk_.sections()) {
      all.names.push_back(each.section.name);
      all.estimate = all.estimate.value_or(0) + points_in(each);
    }
    return all;
  }

  std::optional<PointList> next() override {
    if (position_ == walk_.sections().size()) return std::nullopt;
    const StoredSection& own = walk_.sections()[position_++];
    if (own.runs.size() > 1 || own.adjust != nullptr) {
      return PointList{own.section, own.format, std::make_unique<ScatteredList>(*stream_, own)};
    }
    stream_->seek(own.runs.front().offset);
    return PointList{
        own.section, own.format,
        binary_list(*stream_, own.format.stride, points_in(own), "section " + own.section.name)};
  }

 private:
  ByteStream* stream_;
  Walk walk_;
  std::size_t position_ = 0;
};

struct Tries {
  std::vector<Walk> whole;
  /// Of the failures, the recognised one that came furthest, or else the furthest.
  std::exception_ptr failure;
  std::pair<bool, std::uint64_t> progress;
};

Tries try_each_curve(const Input& input, Describe describe, Encoding encoding) {
  Tries tries;
  for (const GroupInfo& group : groups()) {
    if (group.degree != 2 || !has_encoding(group, encoding)) continue;
    const Group g1 = g1_of(group.group);
    for (const Form form : {Form::compressed, Form::uncompressed}) {
      if (resolve(g1, {encoding, form}).form != form) continue;
      Walk walk(input, g1, {encoding, form});
      try {
        describe(walk);
        walk.require(walk.left() == 0,
                     concat("there is more data after the end of the ", walk.kind));
        tries.whole.push_back(std::move(walk));
      } catch (const Error& error) {
        if (error.kind() != ErrorKind::input) throw;
        const std::pair progress{walk.recognised(), walk.offset()};
        if (tries.failure && progress <= tries.progress) continue;
        tries.failure = std::current_exception();
        tries.progress = progress;
      }
    }
  }
  input.stream.seek(0);
  return tries;
}

bool has_point(Walk& walk) {
  constexpr std::uint64_t tried = 4;
  return std::ranges::any_of(walk.sections(), [&](const StoredSection& each) {
    for (std::uint64_t i = 0; i < std::min(tried, points_in(each)); ++i) {
      if (walk.is_point({each.section.name, each.section.group, i})) return true;
    }
    return false;
  });
}

}  // namespace

Walk::Walk(const Input& input, Group curve_g1, PointFormat point_format)
    : g1(curve_g1),
      g2(g2_of(curve_g1)),
      format(point_format),
      wants_structure(input.wants_structure()),
      stream_(&input.stream) {}

std::uint64_t Walk::left() const { return stream_->size().value_or(all_records / 2) - offset_; }

ByteView Walk::peek_at(std::uint64_t offset, std::size_t count) {
  if (!stream_->size()) return clipped(stream_->peek(), offset, count);
  stream_->seek(offset);
  return stream_->peek(count);
}

ByteView Walk::peek(std::size_t count) { return peek_at(offset_, count); }

ByteView Walk::take(std::size_t count, std::string_view what) {
  const ByteView bytes = peek(count);
  if (bytes.size() < count) stream_->fail_cut_off(offset_ + bytes.size(), what);
  offset_ += count;
  return bytes;
}

std::uint64_t Walk::big_endian(std::size_t size, std::string_view what) {
  return formats::big_endian(take(size, what));
}

std::uint64_t Walk::little_endian(std::size_t size, std::string_view what) {
  return formats::little_endian(take(size, what));
}

void Walk::skip(std::uint64_t count, std::size_t size, std::string_view what) {
  if (size != 0 && count > left() / size) stream_->fail_cut_off(offset_ + left(), what);
  offset_ += count * size;
}

Slice Walk::points(std::string_view name, Group group, std::uint64_t count, Infinity infinity) {
  if (++run_count_ > limits::runs_of_points) {
    require(false,
            concat("it has more lists of points than the limit of ", limits::runs_of_points));
  }
  auto own = std::ranges::find_if(
      sections_, [&](const StoredSection& each) { return each.section.name == name; });
  if (own == sections_.end()) {
    own = sections_.insert(own, {{std::string(name), group, infinity == Infinity::allowed},
                                 resolve(group, {format.encoding, format.form}),
                                 adjust});
  }
  const Slice slice{std::string(name), group, points_in(*own), count};
  const std::uint64_t start = offset_;
  skip(count, own->format.stride, concat("section ", name));
  std::vector<Run>& runs = own->runs;
  if (!runs.empty() && runs.back().offset + (runs.back().count * own->format.stride) == start) {
    runs.back().count += count;
  } else {
    runs.push_back({start, count});
  }
  return slice;
}

bool Walk::is_point(const Slice& slice) {
  for (const StoredSection& each : sections_) {
    if (each.section.name != slice.section) continue;
    const std::size_t size = each.format.stride;
    std::uint64_t index = slice.first;
    for (const Run& run : each.runs) {
      if (index < run.count) {
        const ByteView stored = peek_at(run.offset + (index * size), size);
        Bytes record(stored.begin(), stored.end());
        if (each.adjust != nullptr) each.adjust(record);
        return is_in_group(each.section.group, each.format, record);
      }
      index -= run.count;
    }
  }
  return false;
}

void Walk::require(bool holds, std::string_view cause) const {
  if (!holds) stream_->fail_at(offset_, cause);
}

void Walk::recognise() {
  recognised_ = true;
  stream_->spool();
  if (offset_ > stream_->size()) stream_->fail_cut_off(stream_->size().value_or(0), kind);
}

Fit probe_binary(const Input& input, Describe describe, Encoding encoding) {
  // Failed tries would cost a short text more than the rest of its job. Counts have zero bytes, and
  // so many bytes of points look like text less than once in 2^100.
  constexpr std::size_t sample = 128;
  const auto is_text = [](std::uint8_t byte) { return byte >= '\t' && byte <= '~'; };
  if (std::ranges::all_of(clipped(input.stream.peek(), 0, sample), is_text)) return Fit::none;
  const Tries tries = try_each_curve(input, describe, encoding);
  if (!tries.whole.empty()) return Fit::whole;
  return tries.progress.first ? Fit::start : Fit::none;
}

Reader open_binary(const Input& input, Describe describe, Encoding encoding) {
  input.stream.spool();
  Tries tries = try_each_curve(input, describe, encoding);
  std::vector<Walk>& fits = tries.whole;
  if (fits.empty()) std::rethrow_exception(tries.failure);
  auto chosen = fits.size() == 1 ? fits.begin() : std::ranges::find_if(fits, has_point);
  if (chosen == fits.end() && input.options.group) {
    chosen = std::ranges::find(fits, info(plain_group(input.options)).curve,
                               [](const Walk& walk) { return info(walk.g1).curve; });
  }
  if (chosen == fits.end()) {
    std::vector<std::string> choices;
    choices.reserve(fits.size());
    for (const Walk& each : fits) choices.push_back(concat("--group ", to_string(each.g1)));
    input.stream.fail(concat("its lengths fit the ", fits.front().kind,
                             " of more than one curve; give ", listed(choices, "or")));
  }
  return std::make_unique<WalkedFile>(input.stream, std::move(*chosen));
}

}  // namespace pointmill::formats
