// A count, then points: gnark's slices and arkworks' vectors. Neither has a magic number or names
// its group.
#include <algorithm>
#include <utility>

#include "host/formats/containers/point_shapes.hpp"
#include "host/formats/containers/table.hpp"
#include "host/formats/io/block_buffer.hpp"
#include "host/formats/wording.hpp"

namespace pointmill::formats {
namespace {

struct CountedLayout {
  std::string_view kind;
  Encoding encoding;
  std::size_t count_size;
  std::uint64_t (*parse_count)(ByteView);
  /// Larger counts are read when the length or the user bears them out, but are not guessed at.
  std::uint64_t likely_limit;
  bool may_mix;
};

constexpr CountedLayout gnark_slice{"gnark slice", Encoding::gnark, 4, big_endian, 1 << 28, true};
constexpr CountedLayout arkworks_vector{"arkworks vector", Encoding::arkworks,     8,
                                        little_endian,     std::uint64_t{1} << 40, false};

/// Records whose flags give their size, spread out to the uncompressed size.
class MixedList final : public RecordList {
 public:
  MixedList(ByteStream& stream, const PointShape& shape, std::uint64_t count, std::string what)
      : stream_(&stream), shape_(shape), count_(count), what_(std::move(what)) {}

  Records read(std::size_t max_count) override {
    const std::size_t stride = shape_.size(Form::mixed);
    const std::uint64_t wanted = std::min<std::uint64_t>(max_count, count_ - done_);
    BlockBuffer block(stride, wanted, stream_->size() ? wanted : done_);
    for (; !block.full(); block.commit(1), ++done_) {
      const ByteView flags = stream_->peek(1);
      const Form form = flags.empty() ? Form::compressed : shape_.flagged_form(flags[0]);
      const auto slot = block.room().first(stride);
      std::fill(std::ranges::copy(stream_->take(shape_.size(form), what_), slot.begin()).out,
                slot.end(), 0);
    }
    return std::move(block).finish();
  }

  [[nodiscard]] std::optional<std::uint64_t> count() const override { return count_; }

 private:
  ByteStream* stream_;
  PointShape shape_;
  std::uint64_t count_;
  std::string what_;
  std::uint64_t done_ = 0;
};

/// The form in which `count` points take exactly `length` bytes.
std::optional<Form> form_of_length(const PointShape& shape, std::uint64_t count,
                                   std::uint64_t length) {
  for (const Form form : {Form::compressed, Form::uncompressed}) {
    if (length % shape.size(form) == 0 && length / shape.size(form) == count) return form;
  }
  return std::nullopt;
}

bool is_mixed_length(const PointShape& shape, std::uint64_t count, std::uint64_t length) {
  const std::uint64_t coordinates = length / shape.size(Form::compressed);
  return length % shape.size(Form::compressed) == 0 && count < coordinates &&
         coordinates < 2 * count;
}

/// The groups in which a file fits a layout best, and how well.
struct Readings {
  Fit fit = Fit::none;
  std::uint64_t count = 0;
  std::vector<Group> groups;
};

Readings find_readings(const Input& input, const CountedLayout& layout) {
  // Random bytes pass as this many records with legal flags less than once in a million.
  constexpr std::uint64_t beyond_chance = 32;
  const ByteView head = input.stream.peek();
  const auto size = input.stream.size();
  Readings found{.count = layout.parse_count(clipped(head, 0, layout.count_size))};
  const std::uint64_t count = found.count;
  if (head.size() < layout.count_size || count == 0) return found;

  const PointShape raw(plain_group(input.options), input.options.encoding);
  const bool may_be_raw = size.value_or(0) % raw.size(Form::compressed) == 0 ||
                          size.value_or(0) % raw.size(Form::uncompressed) == 0;
  const bool looks_raw = raw.support(head) > 0;
  int best = 1;
  for (const GroupInfo& group : groups()) {
    if (!has_encoding(group, layout.encoding)) continue;
    const PointShape shape(group.group, layout.encoding);
    const std::uint64_t length = size.value_or(layout.count_size) - layout.count_size;
    const auto form = form_of_length(shape, count, length);
    if (!form && count > layout.likely_limit) continue;
    const ByteView points =
        clipped(head, layout.count_size, count * shape.size(form.value_or(Form::compressed)));
    const std::size_t legal = form ? shape.support(points, *form) : shape.support(points);
    const bool mixes = layout.may_mix && legal > 0 && is_mixed_length(shape, count, length);
    const bool starts = !looks_raw && legal >= (may_be_raw ? beyond_chance : 1);
    const bool adds_up = (form || mixes) && (!may_be_raw || legal > 0);
    if (!adds_up && !starts) continue;
    // A group that the user named is read if its length fits, however bad its points are.
    const int rank = (adds_up ? 2 : 0) + (legal > 0 || group.group == input.options.group ? 1 : 0);
    if (rank > best) found = {.count = count};
    if (rank < best) continue;
    best = rank;
    found.fit = std::max(found.fit, adds_up && form ? Fit::whole : Fit::start);
    found.groups.push_back(group.group);
  }
  return found;
}

void require_own_group(const Input& input, const CountedLayout& layout) {
  const auto [fit, count, fitting] = find_readings(input, layout);
  const Group chosen = plain_group(input.options);
  if (fitting.empty() || std::ranges::count(fitting, chosen) != 0) return;
  std::vector<std::string> choices;
  choices.reserve(fitting.size());
  for (const Group group : fitting) choices.push_back(concat("--group ", to_string(group)));
  input.stream.fail_at(
      0, concat("this ", fit == Fit::whole ? "looks" : "starts", " like the ", layout.kind, " of ",
                quantity(count, "point"), ", but not of ", to_string(chosen), "; give ",
                listed(choices, "or"), ", or --format"));
}

template <const CountedLayout& layout>
Fit probe_counted(const Input& input) {
  const Fit fit = find_readings(input, layout).fit;
  if (fit != Fit::none) input.stream.spool();
  return fit;
}

template <const CountedLayout& layout>
Reader open_counted(const Input& input) {
  ByteStream& stream = input.stream;
  const PointFileOptions& options = input.options;
  if (options.format == FileFormat::automatic) require_own_group(input, layout);
  const PointShape shape(plain_group(options), layout.encoding);
  const std::uint64_t count =
      layout.parse_count(stream.take(layout.count_size, concat("the ", layout.kind, "'s count")));
  if (count == 0) stream.fail_at(0, concat("the ", layout.kind, " is empty: its count is 0"));
  const std::string what = concat("the ", layout.kind, " of ",
                                  quantity(count, concat(to_string(shape.group()), " point")));
  const auto check_rest = [&stream, what, check_tail = refuse_zero_tail(stream, options)] {
    check_tail();
    stream.expect_end(concat(
        what, "; check --group",
        layout.may_mix ? ", or whether this is an SRS that is cut off" : " and --uncompressed"));
  };

  const auto size = stream.size();
  const auto exact = size ? form_of_length(shape, count, *size - layout.count_size) : std::nullopt;
  const Form form = exact.value_or(
      layout.may_mix ? Form::mixed : shape.likely_form(stream.peek(), options.uncompressed));
  const auto records = [&]() -> std::unique_ptr<RecordList> {
    if (form == Form::mixed) return std::make_unique<MixedList>(stream, shape, count, what);
    return binary_list(stream, shape.size(form), count, what);
  };
  if (size && !exact) {
    // Only a slice that mixes both forms survives this.
    if (*size / shape.size(Form::compressed) < count) stream.fail_cut_off(*size, what);
    records()->skip(count);
    check_rest();
    stream.seek(layout.count_size);
  }
  return single_list({.kind = layout.kind, .plain = true},
                     {{"", shape.group()}, shape.format(form), records()}, check_rest);
}

}  // namespace

extern const Container gnark_slice_container{"gnark-slice", probe_counted<gnark_slice>,
                                             open_counted<gnark_slice>};
extern const Container arkworks_vector_container{"arkworks-vec", probe_counted<arkworks_vector>,
                                                 open_counted<arkworks_vector>};

}  // namespace pointmill::formats
