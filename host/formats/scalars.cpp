// Files of scalars: raw, text and snarkjs witnesses.
#include <algorithm>
#include <functional>
#include <new>
#include <ranges>
#include <utility>

#include "host/formats/containers/snarkjs/file.hpp"
#include "host/formats/containers/wrong_files.hpp"
#include "host/formats/text/hex.hpp"
#include "host/formats/text/scalar_text.hpp"
#include "host/formats/witness.hpp"
#include "host/formats/wording.hpp"
#include "host/os/scratch_file.hpp"
#include "host/types/hex.hpp"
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
    stream.fail(concat("this is a witness for ", curve.curve, ", but the group here is ",
                       to_string(*group)));
  }
  file.rewind();
  while (const auto chunk = file.next()) {
    if (chunk->id != witness_values) continue;
    file.require_length(*chunk, count * scalar_size, quantity(count, "value"));
    const ByteView first = stream.peek(scalar_size);
    if (count == 0 ||
        (first.size() == scalar_size && (first[0] != 1 || !all_zero(first.subspan(1))))) {
      stream.fail_at(chunk->start, "the witness does not start with 1, as every witness does");
    }
    return binary_list(stream, scalar_size, count, "the witness");
  }
  file.fail_missing(witness_values, "the witness");
}

/// `order` is big-endian.
bool is_reduced(ByteView scalar, ScalarEncoding encoding, ByteView order) {
  return encoding == ScalarEncoding::big_endian
             ? std::ranges::lexicographical_compare(scalar, order)
             : std::ranges::lexicographical_compare(std::views::reverse(scalar), order);
}

/// `first_index` is that of the first of `records` in the file.
void require_reduced(const Records& records, std::uint64_t first_index, ScalarEncoding encoding,
                     Group group, const ByteStream& stream) {
  const Bytes order = hex_constant(info(group).order);
  for (std::size_t i = 0; i < records.count; ++i) {
    if (is_reduced(records.bytes.subspan(i * scalar_size, scalar_size), encoding, order)) continue;
    stream.fail(concat(records.lines.empty() ? "" : concat("line ", records.lines[i], ": "),
                       "scalar ", first_index + i, " is not less than r, the order of ",
                       to_string(group)));
  }
}

/// Refuses a list, at its end, in which several scalars are r or more when read big-endian and none
/// is when read little-endian.
class OrderCheck final : public RecordList {
 public:
  /// `text` is `list`, or null if that is binary.
  OrderCheck(std::unique_ptr<RecordList> list, const ScalarText* text, Group group,
             const ByteStream& stream)
      : list_(std::move(list)),
        text_(text),
        order_(hex_constant(info(group).order)),
        stream_(&stream) {}

  Records read(std::size_t max_count) override {
    Records records = list_->read(max_count);
    settled_ = settled_ || (text_ != nullptr && text_->has_numbers());
    for (std::size_t i = 0; i < records.count && !settled_; ++i) {
      const ByteView scalar = records.bytes.subspan(i * scalar_size, scalar_size);
      settled_ = !is_reduced(scalar, ScalarEncoding::little_endian, order_);
      if (!is_reduced(scalar, ScalarEncoding::big_endian, order_)) ++too_large_;
    }
    if (records.count < max_count && !settled_ && too_large_ > 1) {
      stream_->fail(concat(too_large_,
                           " scalars are r or more when read big-endian, and none is when read "
                           "little-endian; give --scalar-endian little or --scalar-endian big"));
    }
    return records;
  }

  std::uint64_t skip(std::uint64_t max_count) override {
    constexpr std::uint64_t step = 2048;
    std::uint64_t done = 0;
    while (done < max_count && !settled_) {
      const std::uint64_t wanted = std::min(step, max_count - done);
      const std::size_t got = read(wanted).count;
      done += got;
      if (got < wanted) return done;
    }
    return done + list_->skip(max_count - done);
  }

  [[nodiscard]] std::optional<std::uint64_t> count() const override { return list_->count(); }
  [[nodiscard]] std::optional<std::uint64_t> estimate() const override { return list_->estimate(); }

 private:
  std::unique_ptr<RecordList> list_;
  const ScalarText* text_;
  Bytes order_;
  const ByteStream* stream_;
  bool settled_ = false;
  std::uint64_t too_large_ = 0;
};

/// The scalars that were asked for, from a stream that stands at its start.
class ScalarReader {
 public:
  ScalarReader(ByteStream& stream, const ScalarFileOptions& options)
      : stream_(&stream), options_(options), range_(options.range.value_or(Range{})) {
    list_ = open_list();
    // Only a binary list knows its count beforehand.
    const bool in_place = stream.size() && list_->count();
    list_ = restrict_to(std::move(list_), range_, stream, "the list of scalars");
    if (in_place) place_ = Place{stream.offset(), list_->count().value_or(0)};
  }

  struct Place {
    std::uint64_t offset;
    std::uint64_t count;
  };

  /// Where they lie as they are in the stream, whose lengths have all been checked.
  [[nodiscard]] std::optional<Place> place() const { return place_; }
  [[nodiscard]] ScalarEncoding encoding() const {
    return options_.encoding.value_or(ScalarEncoding::big_endian);
  }
  [[nodiscard]] std::uint64_t estimate() const { return list_->estimate().value_or(0); }

  /// Hands them over in order, and checks the rest of the file.
  void read(const std::function<void(ByteView)>& receive) {
    constexpr std::size_t block_size = 2048;
    std::uint64_t index = range_.begin;
    for (Records block = list_->read(block_size); block.count > 0;
         block = list_->read(block_size)) {
      if (options_.strict && options_.group) {
        require_reduced(block, index, encoding(), *options_.group, *stream_);
      }
      receive(block.bytes);
      index += block.count;
    }
    if (witness_) witness_->check_rest();
    stream_->require_unchanged();
  }

 private:
  std::unique_ptr<RecordList> open_list() {
    ByteStream& stream = *stream_;
    const FileFormat format = options_.format;
    if (format == FileFormat::automatic) {
      if (const auto type = snarkjs_type(stream)) {
        if (*type != SnarkjsType::wtns) {
          stream.fail(concat("this is a ", to_string(*type), " file, which holds ",
                             *type == SnarkjsType::r1cs ? "a circuit" : "points", ", not scalars"));
        }
        options_.encoding = ScalarEncoding::little_endian;
        return open_witness(witness_.emplace(stream, *type), options_.group);
      }
      refuse_wrong_file(stream);
    } else if (format != FileFormat::raw && format != FileFormat::hex &&
               format != FileFormat::decimal) {
      stream.fail(concat("scalars come as raw, hex or decimal, not as ", to_string(format)),
                  ErrorKind::usage);
    }
    const bool checks_order = !options_.encoding && options_.group;
    const auto checked = [&](std::unique_ptr<RecordList> list, const ScalarText* text,
                             const ByteStream& source) -> std::unique_ptr<RecordList> {
      if (!checks_order) return list;
      return std::make_unique<OrderCheck>(std::move(list), text, options_.group.value(), source);
    };
    if (is_text(stream, format)) {
      auto text = scalar_text(stream, format, encoding() != ScalarEncoding::big_endian);
      const ScalarText* const view = text.get();
      return checked(std::move(text), view, stream);
    }
    if (!stream.size()) return checked(raw_list(stream, scalar_size, "scalar"), nullptr, stream);
    ByteStream again = stream.again();
    checked(raw_list(again, scalar_size, "scalar"), nullptr, again)->skip(all_records);
    return raw_list(stream, scalar_size, "scalar");
  }

  ByteStream* stream_;
  ScalarFileOptions options_;
  Range range_;
  std::optional<SnarkjsFile> witness_;
  std::unique_ptr<RecordList> list_;
  std::optional<Place> place_;
};

class StoredScalars final : public ScalarSource {
 public:
  StoredScalars(const std::string& path, const ScalarFileOptions& options)
      : stream_(path), most_held_(options.held_bytes) {
    ScalarReader reader(stream_, options);
    encoding_ = reader.encoding();
    if (const auto place = reader.place()) {
      offset_ = place->offset;
      count_ = place->count;
      if (options.strict) reader.read([](ByteView) {});
    } else {
      reader.read([this](ByteView scalars) { keep(scalars); });
    }
  }

  [[nodiscard]] std::uint64_t size() const override { return count_; }
  [[nodiscard]] ScalarEncoding encoding() const override { return encoding_; }
  [[nodiscard]] std::string name() const override { return stream_.name(); }
  void require_unchanged() const override { stream_.require_unchanged(); }

  void read(std::uint64_t first, std::span<std::uint8_t> out) const override {
    if (out.size() % scalar_size != 0 || first > count_ ||
        out.size() / scalar_size > count_ - first) {
      stream_.fail(concat("its ", quantity(count_, "scalar"), " cannot fill ",
                          quantity(out.size(), "byte"), " from scalar ", first),
                   ErrorKind::usage);
    }
    const std::uint64_t start = first * scalar_size;
    if (offset_) {
      stream_.read_at(*offset_ + start, out);
    } else if (copy_) {
      copy_->read_at(start, out);
    } else {
      std::ranges::copy(ByteView(held_).subspan(start, out.size()), out.begin());
    }
  }

 private:
  void keep(ByteView scalars) {
    count_ += scalars.size() / scalar_size;
    if (!copy_ && held_.size() + scalars.size() > most_held_) {
      copy_.emplace(stream_.name() +
                    ": so many scalars in text or on a pipe need a temporary copy");
      copy_->append(std::exchange(held_, {}));
    }
    if (copy_) {
      copy_->append(scalars);
    } else {
      held_.insert(held_.end(), scalars.begin(), scalars.end());
    }
  }

  ByteStream stream_;
  std::uint64_t most_held_;
  ScalarEncoding encoding_{};
  std::uint64_t count_ = 0;
  // They are in one of these three places.
  std::optional<std::uint64_t> offset_;
  std::optional<os::ScratchFile> copy_;
  Bytes held_;
};

void check_options(const ScalarFileOptions& options) {
  if (options.strict && !options.group) {
    throw Error(ErrorKind::usage, "strict scalars need a group, whose order bounds them");
  }
  if (options.group && !info(*options.group).has_msm) {
    throw Error(ErrorKind::usage,
                concat(to_string(*options.group), " has no MSM, and so no scalars"));
  }
}

}  // namespace

SecretBytes read_witness(ByteStream& stream, Group group) {
  constexpr std::uint64_t step = 2048;
  // A pipe whose sections come in another order would be copied to a file.
  if (!stream.size() && snarkjs_type(stream) == SnarkjsType::wtns) {
    SecretBytes all;
    for (ByteView more = stream.peek(); !more.empty(); more = stream.peek()) {
      all.insert(all.end(), more.begin(), more.end());
      stream.take(more.size(), "the witness");
    }
    ByteStream held(stream.name(), all);
    return read_witness(held, group);
  }
  SnarkjsFile file(stream, SnarkjsType::wtns);
  const std::uint64_t count = open_witness(file, group)->count().value_or(0);
  SecretBytes values;
  values.reserve(count * scalar_size);
  for (std::uint64_t first = 0; first < count; first += step) {
    const std::size_t taken = std::min(step, count - first);
    const ByteView block = stream.take(taken * scalar_size, "the witness");
    require_reduced({taken, block}, first, ScalarEncoding::little_endian, group, stream);
    values.insert(values.end(), block.begin(), block.end());
  }
  file.check_rest();
  stream.require_unchanged();
  return values;
}

}  // namespace formats

ScalarFile read_scalars(const std::string& path, const ScalarFileOptions& options) {
  formats::check_options(options);
  formats::ByteStream stream(path);
  try {
    formats::ScalarReader reader(stream, options);
    ScalarFile file{.format = {.encoding = reader.encoding()}};
    if (stream.size()) file.bytes.reserve(reader.estimate() * scalar_size);
    reader.read([&](ByteView scalars) {
      file.bytes.insert(file.bytes.end(), scalars.begin(), scalars.end());
    });
    return file;
  } catch (const std::bad_alloc&) {
    stream.fail("no memory for its scalars", ErrorKind::memory);
  }
}

std::unique_ptr<ScalarSource> open_scalars(const std::string& path,
                                           const ScalarFileOptions& options) {
  formats::check_options(options);
  return std::make_unique<formats::StoredScalars>(path, options);
}

}  // namespace pointmill
