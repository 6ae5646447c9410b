#include "inputs.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <utility>

#include "pointmill/error.hpp"
#include "pointmill/forms.hpp"

namespace pointmill::python {
namespace {

constexpr std::string_view buffer_or_path = "a bytes-like object or a pathlib.Path";
constexpr std::string_view buffer_or_text = "a bytes-like object or a str";
constexpr auto endian_names = std::to_array<std::string_view>({"big", "little", "montgomery"});

std::string_view as_text(ByteView bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

ByteView records_in(ByteView bytes, std::size_t size, const Range& range, const std::string& what) {
  const std::uint64_t count = bytes.size() / size;
  if (bytes.size() % size != 0) {
    throw Error(ErrorKind::input, "the " + what + " take " + std::to_string(bytes.size()) +
                                      " bytes, which is no multiple of " + std::to_string(size));
  }
  if (range.end.value_or(range.begin) > count) {
    throw Error(ErrorKind::input, "the range runs past the end of the " + what + ", which are " +
                                      std::to_string(count));
  }
  return bytes.first(range.end.value_or(count) * size).subspan(range.begin * size);
}

/// Part of a buffer, whose points keep their indices.
class BufferRange final : public PointSource {
 public:
  BufferRange(Group group, const PointFormat& format, ByteView points, const Range& range)
      : group_(group),
        format_(resolve(group, format)),
        left_(records_in(points, format_.stride, range, "points")),
        count_(left_.size() / format_.stride),
        index_(range.begin) {}

  std::optional<PointBlock> next(std::size_t max_count) override {
    if (std::exchange(begun_, true) && left_.empty()) return std::nullopt;
    const std::size_t count = std::min(max_count, left_.size() / format_.stride);
    const ByteView bytes = left_.first(count * format_.stride);
    left_ = left_.subspan(bytes.size());
    return PointBlock{{.group = group_},
                      std::exchange(index_, index_ + count),
                      format_,
                      {.count = count, .bytes = bytes}};
  }

  [[nodiscard]] std::optional<std::uint64_t> size_hint() const override { return count_; }

 private:
  Group group_;
  PointFormat format_;
  ByteView left_;
  std::uint64_t count_;
  std::uint64_t index_;
  bool begun_ = false;
};

PointFileOptions take_file_options(Keywords& keywords, std::optional<bool> uncompressed) {
  return {.group = keywords.choice("group", parse_group),
          .encoding = keywords.choice("encoding", parse_encoding).value_or(Encoding::standard),
          .uncompressed = uncompressed.value_or(false),
          .format = keywords.choice("format", parse_file_format).value_or(FileFormat::automatic),
          .section = keywords.text("section").value_or(""),
          .range = keywords.range("point_range"),
          .allow_infinity = keywords.flag("allow_infinity").value_or(false),
          .column = keywords.text("column").value_or("")};
}

}  // namespace

bool is_path(nb::handle value) {
  return PyObject_CheckBuffer(value.ptr()) == 0 && nb::hasattr(value, "__fspath__");
}

std::string readable_path(nb::handle path, std::string_view name) {
  if (!nb::isinstance<nb::str>(path) && !nb::isinstance<nb::bytes>(path) && !is_path(path)) {
    refuse_type(name, "a str or a pathlib.Path", path);
  }
  PyObject* converted = nullptr;
  if (PyUnicode_FSConverter(path.ptr(), static_cast<void*>(&converted)) == 0) {
    throw nb::python_error();
  }
  std::string file = nb::steal<nb::bytes>(converted).c_str();
  if (file == "-") return file;
  struct stat status{};
  if (stat(file.c_str(), &status) == 0 && access(file.c_str(), R_OK) == 0) {
    if (!S_ISDIR(status.st_mode)) return file;
    errno = EISDIR;
  }
  PyErr_SetFromErrnoWithFilename(PyExc_OSError, file.c_str());
  throw nb::python_error();
}

PointFileOptions take_file_options(Keywords& keywords) {
  return take_file_options(keywords, keywords.flag("uncompressed"));
}

PointInput::PointInput(Keywords& keywords)
    : uncompressed_(keywords.flag("uncompressed")),
      options_(take_file_options(keywords, uncompressed_)),
      group_(options_.group.value_or(Group::bls12_381_g1)) {}

PointInput PointInput::of_file(nb::handle path, Keywords& keywords) {
  PointInput input(keywords);
  input.path_ = readable_path(path, "path");
  return input;
}

PointInput::PointInput(nb::handle points, Keywords& keywords, Sections sections)
    : PointInput(keywords) {
  options_.single_section = options_.points_only = sections == Sections::one;
  if (nb::isinstance<PlacedShard>(points)) {
    const auto& placed = nb::cast<const PlacedShard&>(points);
    path_ = placed.path;
    shard_ = placed.shard;
    group_ = placed.shard.section.group;
    return;
  }
  attach(points, "points");
}

PointInput::PointInput(nb::handle points, const char* name, Group group, const Layout& layout)
    : uncompressed_(layout.uncompressed),
      options_{.group = group,
               .encoding = layout.encoding,
               .uncompressed = uncompressed_.value_or(false),
               .single_section = true,
               .points_only = true},
      group_(group) {
  attach(points, name);
}

void PointInput::attach(nb::handle points, const char* name) {
  if (is_path(points)) {
    path_ = readable_path(points, name);
    return;
  }
  const ByteView bytes = buffer_.emplace(points, name, buffer_or_path).bytes();
  if (options_.format != FileFormat::automatic || !options_.section.empty() ||
      !options_.column.empty()) {
    throw Error(ErrorKind::usage,
                "format, section and column are for files, but points is a buffer");
  }
  format_ = {options_.encoding, options_.uncompressed ? Form::uncompressed : Form::compressed};
  if (!uncompressed_ && !bytes.empty()) format_.form = likely_form(group_, bytes, format_.encoding);
}

ByteView PointInput::buffer() const {
  if (!buffer_) throw Error(ErrorKind::usage, path_ + ": this call takes buffers, not files");
  return buffer_->bytes();
}

std::unique_ptr<PointSource> PointInput::open() {
  if (shard_) return open_shard(path_, std::move(*shard_));
  if (buffer_) {
    return std::make_unique<BufferRange>(group_, format_, buffer_->bytes(),
                                         options_.range.value_or(Range{}));
  }
  std::unique_ptr<PointFile> file = open_points(path_, options_);
  group_ = file->group();
  return file;
}

std::optional<std::size_t> PointInput::count() const {
  if (!buffer_ || options_.range) return std::nullopt;
  const std::size_t stride = resolve(group_, format_).stride;
  const std::size_t size = buffer_->bytes().size();
  if (size % stride != 0) return std::nullopt;
  return size / stride;
}

ScalarInput::ScalarInput(nb::handle scalars, Keywords& keywords)
    : options_{
          .format =
              keywords.choice("scalar_format", parse_file_format).value_or(FileFormat::automatic),
          .encoding = keywords.choice("scalar_endian", parse_scalar_endian),
          .range = keywords.range("scalar_range"),
          .strict = keywords.flag("strict_scalars").value_or(false)} {
  attach(scalars, "scalars");
}

ScalarInput ScalarInput::of_blobs(nb::handle blobs) {
  ScalarInput input;
  input.options_.encoding = ScalarEncoding::big_endian;
  input.attach(blobs, "blobs");
  return input;
}

void ScalarInput::attach(nb::handle scalars, const char* name) {
  if (is_path(scalars)) {
    path_ = readable_path(scalars, name);
    return;
  }
  buffer_.emplace(scalars, name, buffer_or_path);
  if (options_.format != FileFormat::automatic) {
    throw Error(ErrorKind::usage, "scalar_format is for files, but scalars is a buffer");
  }
}

ByteView ScalarInput::read(Group group, ScalarOptions& options) {
  if (buffer_) {
    options.format = {encoding()};
    options.strict = options_.strict;
    return records_in(buffer_->bytes(), scalar_size, options_.range.value_or(Range{}), "scalars");
  }
  options_.group = group;
  file_ = read_scalars(path_, options_);
  options.format = file_.format;
  return file_.bytes;
}

bool ScalarInput::can_seek() const { return !buffer_ && scalars_can_seek(path_, options_.format); }

ScalarEncoding parse_scalar_endian(std::string_view name) {
  const auto* found = std::ranges::find(endian_names, name);
  if (found == endian_names.end()) {
    throw Error(ErrorKind::usage, "unknown scalar_endian '" + std::string(name) +
                                      "'; choose big, little or montgomery");
  }
  return static_cast<ScalarEncoding>(found - endian_names.begin());
}

std::string_view scalar_endian_name(ScalarEncoding encoding) {
  return endian_names.at(static_cast<std::size_t>(encoding));
}

MessageInput::MessageInput(nb::handle messages) {
  const bool is_one_message = nb::isinstance<nb::str>(messages) ||
                              nb::isinstance<nb::bytes>(messages) ||
                              nb::isinstance<nb::bytearray>(messages);
  if (is_one_message || !nb::isinstance<nb::iterable>(messages)) {
    refuse_type("messages", "a list of messages", messages);
  }
  held_.extend(messages);  // Our own list, which no other thread can empty.
  views_.reserve(held_.size());
  for (const nb::handle message : held_) {
    if (nb::isinstance<nb::bytes>(message)) {
      const auto bytes = nb::borrow<nb::bytes>(message);
      views_.emplace_back(bytes.c_str(), bytes.size());
    } else if (nb::isinstance<nb::str>(message)) {
      views_.push_back(utf8(message));
    } else {
      const std::string name = "messages[" + std::to_string(views_.size()) + "]";
      views_.push_back(as_text(buffers_.emplace_back(message, name, buffer_or_text).bytes()));
    }
  }
}

std::string bytes_or_text(nb::handle value, std::string_view name) {
  if (nb::isinstance<nb::str>(value)) return std::string(utf8(value));
  return std::string(as_text(Buffer(value, name, buffer_or_text).bytes()));
}

}  // namespace pointmill::python
