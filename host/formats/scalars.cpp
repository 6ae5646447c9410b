// Files of scalars: raw, hex lines and snarkjs witnesses.
#include <algorithm>
#include <functional>
#include <new>
#include <ranges>
#include <utility>

#include "host/formats/hex.hpp"
#include "host/formats/scratch_file.hpp"
#include "host/formats/snarkjs_file.hpp"
#include "host/formats/text_list.hpp"
#include "host/formats/wording.hpp"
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
    stream.fail(concat("this is a witness for ", curve.curve, ", but the points are in ",
                       to_string(*group)));
  }
  file.rewind();
  while (const auto chunk = file.next()) {
    if (chunk->id != witness_values) continue;
    file.require_length(*chunk, count * scalar_size, quantity(count, "value"));
    return binary_list(stream, scalar_size, count, "the witness");
  }
  file.fail_missing(witness_values, "the witness");
}

/// `first_index` is that of the first of `records` in the file.
void require_reduced(const Records& records, std::uint64_t first_index, ScalarEncoding encoding,
                     Group group, const ByteStream& stream) {
  const Bytes order = hex_constant(info(group).order);
  for (std::size_t i = 0; i < records.count; ++i) {
    const ByteView scalar = records.bytes.subspan(i * scalar_size, scalar_size);
    if (encoding == ScalarEncoding::big_endian
            ? std::ranges::lexicographical_compare(scalar, order)
            : std::ranges::lexicographical_compare(std::views::reverse(scalar), order)) {
      continue;
    }
    stream.fail(concat(records.lines.empty() ? "" : concat("line ", records.lines[i], ": "),
                       "scalar ", first_index + i, " is not less than r, the order of ",
                       to_string(group)));
  }
}

/// The scalars that were asked for, from a stream that stands at its start.
class ScalarReader {
 public:
  ScalarReader(ByteStream& stream, const ScalarFileOptions& options)
      : stream_(&stream), options_(options), range_(options.range.value_or(Range{})) {
    if (const auto type = snarkjs_type(stream); type && options.format == FileFormat::automatic) {
      if (*type != SnarkjsType::wtns) {
        stream.fail(
            concat("this is a ", to_string(*type), " file, which holds points, not scalars"));
      }
      list_ = open_witness(witness_.emplace(stream, *type), options.group);
      options_.encoding = ScalarEncoding::little_endian;
    } else {
      list_ = raw_or_hex(stream, options.format,
                         {.noun = "scalar", .sizes = {scalar_size}, .several_a_line = true});
    }
    // Only a binary list knows its count beforehand.
    const bool in_place = stream.is_regular() && list_->count();
    list_ = restrict_to(std::move(list_), range_, stream, "the list of scalars");
    if (in_place) place_ = Place{stream.offset(), list_->count().value_or(0)};
  }

  struct Place {
    std::uint64_t offset;
    std::uint64_t count;
  };

  /// Where they lie as they are in a regular file, whose lengths have all been checked.
  [[nodiscard]] std::optional<Place> place() const { return place_; }
  [[nodiscard]] ScalarEncoding encoding() const { return options_.encoding; }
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
  }

 private:
  ByteStream* stream_;
  ScalarFileOptions options_;
  Range range_;
  std::optional<SnarkjsFile> witness_;
  std::unique_ptr<RecordList> list_;
  std::optional<Place> place_;
};

class StoredScalars final : public ScalarSource {
 public:
  StoredScalars(const std::string& path, const ScalarFileOptions& options) : stream_(path) {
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
      copy_->descriptor().read_at(start, out, "the temporary copy of " + stream_.name());
    } else {
      std::ranges::copy(ByteView(held_).subspan(start, out.size()), out.begin());
    }
  }

 private:
  void keep(ByteView scalars) {
    constexpr std::size_t most_held = std::size_t{1} << 20;
    count_ += scalars.size() / scalar_size;
    if (!copy_ && held_.size() + scalars.size() > most_held) {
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
  ScalarEncoding encoding_{};
  std::uint64_t count_ = 0;
  // They are in one of these three places.
  std::optional<std::uint64_t> offset_;
  std::optional<ScratchFile> copy_;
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
