// A count, then points: gnark's slices and arkworks' vectors. Neither has a magic number or names
// its group.
#include <algorithm>
#include <utility>

#include "host/formats/block_buffer.hpp"
#include "host/formats/point_shapes.hpp"
#include "host/formats/readers.hpp"
#include "host/formats/wording.hpp"

namespace pointmill::formats {
namespace {

struct Layout {
  std::string_view kind;
  Encoding encoding;
  std::size_t count_size;
  std::uint64_t (*parse_count)(ByteView);
  /// Larger counts are read when the length or the user bears them out, but are not guessed at.
  std::uint64_t likely_limit;
  bool may_mix;
};

constexpr Layout gnark_slice{"gnark slice", Encoding::gnark, 4, big_endian, 1 << 28, true};
constexpr Layout arkworks_vector{"arkworks vector", Encoding::arkworks,     8,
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

Reader open_list(ByteStream& stream, const Layout& layout, const PointFileOptions& options) {
  const PointShape shape(plain_group(options), layout.encoding);
  const std::uint64_t count =
      layout.parse_count(stream.take(layout.count_size, concat("the ", layout.kind, "'s count")));
  if (count == 0) stream.fail_at(0, concat("the ", layout.kind, " is empty: its count is 0"));
  const std::string what = concat("the ", layout.kind, " of ",
                                  quantity(count, concat(to_string(shape.group()), " point")));
  const auto check_rest = [&stream, what, may_mix = layout.may_mix] {
    stream.expect_end(
        concat(what, "; check --group",
               may_mix ? ", or whether this is an SRS that is cut off" : " and --uncompressed"));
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
  return single_list(layout.kind, shape.group(), shape.format(form), records(), check_rest);
}

/// One way to read a file, and the evidence for it.
struct Reading {
  const Layout* layout;
  Group group;
  std::uint64_t count;
  bool exact;  ///< The count accounts for the file's length, in one form.
  bool fits;   ///< It does so, or the flags and the length allow a mix of forms.
  std::size_t support;
};

std::vector<Reading> possible_readings(ByteStream& stream) {
  std::vector<Reading> readings;
  const ByteView head = stream.peek();
  const auto size = stream.size();
  for (const Layout* layout : {&arkworks_vector, &gnark_slice}) {
    if (head.size() < layout->count_size) continue;
    const std::uint64_t count = layout->parse_count(head.first(layout->count_size));
    for (const GroupInfo& group : groups()) {
      if (count == 0 || !has_encoding(group, layout->encoding)) continue;
      const PointShape shape(group.group, layout->encoding);
      const auto form =
          size ? form_of_length(shape, count, *size - layout->count_size) : std::nullopt;
      if (!form && count > layout->likely_limit) continue;
      const ByteView points =
          clipped(head, layout->count_size, count * shape.size(form.value_or(Form::compressed)));
      const std::size_t support = form ? shape.support(points, *form) : shape.support(points);
      if (!form && support == 0) continue;
      const bool mixes =
          layout->may_mix && size && is_mixed_length(shape, count, *size - layout->count_size);
      readings.push_back({layout, group.group, count, form.has_value(), form || mixes, support});
    }
  }
  return readings;
}

[[noreturn]] void refuse_group(const ByteStream& stream, const std::vector<Reading>& readings,
                               Group chosen) {
  const Reading& best = readings.front();
  std::vector<std::string> choices;
  for (const Reading& reading : readings) {
    if (reading.layout == best.layout) {
      choices.push_back(concat("--group ", to_string(reading.group)));
    }
  }
  stream.fail(concat("offset 0: this ", best.fits ? "looks" : "starts", " like the ",
                     best.layout->kind, " of ", quantity(best.count, "point"), ", but not of ",
                     to_string(chosen), best.fits ? "" : ", and it may be cut off", "; give ",
                     listed(choices, "or"), ", or --format"));
}

}  // namespace

Reader open_counted_list(ByteStream& stream, FileFormat format, const PointFileOptions& options) {
  return open_list(stream, format == FileFormat::gnark_slice ? gnark_slice : arkworks_vector,
                   options);
}

Reader recognise_counted_list(ByteStream& stream, const PointFileOptions& options) {
  const PointShape raw(plain_group(options), options.encoding);
  const bool looks_raw = raw.support(stream.peek()) > 0;
  // SEC 1's longer record is no multiple of its shorter one.
  const std::uint64_t size = stream.size().value_or(0);
  if (size % raw.size(Form::compressed) == 0 || size % raw.size(Form::uncompressed) == 0) {
    // Raw records have the benefit of the doubt: it takes many points to overrule them.
    constexpr std::size_t convincing = 32;
    const auto convinces = [](const Reading& reading) { return reading.support >= convincing; };
    // Or a count that gives the length in the very group, as records of 33 bytes can.
    const auto is_certain = [&](const Reading& reading) {
      return reading.exact && reading.support > 0 && reading.group == raw.group();
    };
    const std::vector<Reading> first_look = possible_readings(stream);
    if (std::ranges::none_of(first_look, is_certain) &&
        (looks_raw || std::ranges::none_of(first_look, convinces))) {
      return nullptr;
    }
    stream.spool();
  }

  std::vector<Reading> readings = possible_readings(stream);
  const bool any_exact = std::ranges::any_of(readings, &Reading::exact);
  if (auto srs = recognise_gnark_srs(stream, options, any_exact)) return srs;
  if (readings.empty() || (looks_raw && std::ranges::none_of(readings, &Reading::fits)))
    return nullptr;

  // A group that the user named is read if its length fits, however bad its points are.
  const auto rank = [&](const Reading& reading) {
    return (reading.fits ? 2 : 0) + (reading.support > 0 || reading.group == options.group ? 1 : 0);
  };
  const int best = rank(std::ranges::max(readings, {}, rank));
  std::erase_if(readings, [&](const Reading& reading) { return rank(reading) < best; });
  const auto own = std::ranges::find(readings, raw.group(), &Reading::group);
  if (own == readings.end()) refuse_group(stream, readings, raw.group());
  return open_list(stream, *own->layout, options);
}

}  // namespace pointmill::formats
