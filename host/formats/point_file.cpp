// Recognises a file of points, and deals out the part of it that was asked for.
#include <algorithm>
#include <utility>

#include "host/formats/readers.hpp"
#include "host/formats/text_list.hpp"
#include "host/formats/wording.hpp"
#include "pointmill/files.hpp"

namespace pointmill {
namespace formats {
namespace {

Reader recognise(ByteStream& stream, const PointFileOptions& options) {
  if (const auto type = snarkjs_type(stream)) return open_snarkjs(stream, *type);
  if (auto dump = recognise_gnark_dump(stream, options)) return dump;

  const std::size_t shortest = point_size(plain_group(options), {options.encoding});
  if (auto text = as_text(stream, FileFormat::automatic, shortest)) {
    text->skip_blanks();
    if (auto json = recognise_kzg_json(text)) return json;
    if (auto setup = recognise_kzg_text(text)) return setup;
    return open_hex_points(std::move(text), options);
  }
  if (auto list = recognise_counted_list(stream, options)) return list;
  return open_raw_points(stream, options);
}

}  // namespace

Reader open_reader(ByteStream& stream, const PointFileOptions& options) {
  switch (options.format) {
    case FileFormat::automatic:
      return recognise(stream, options);
    case FileFormat::raw:
      return open_raw_points(stream, options);
    case FileFormat::hex:
      return open_hex_points(std::make_shared<TextReader>(stream), options);
    case FileFormat::gnark_slice:
    case FileFormat::arkworks_vec:
      return open_counted_list(stream, options.format, options);
    case FileFormat::gnark_srs:
      return open_gnark_srs(stream, options);
  }
  throw Error(ErrorKind::usage, "there is no such file format");
}

namespace {

class SelectedPoints final : public PointFile {
 public:
  SelectedPoints(const std::string& path, const PointFileOptions& options)
      : stream_(path),
        reader_(open_reader(stream_, options)),
        contents_(reader_->contents()),
        wanted_(options.section) {
    check_options(options);
    advance();
    if (!list_) refuse_section();
    group_ = list_->section.group;
    if (options.range) {
      list_->records = restrict_to(std::move(list_->records), *options.range, stream_,
                                   wanted_.empty() ? "the list of points" : "section " + wanted_);
      index_ = options.range->begin;
    }
    if (!wanted_.empty() && options.group && options.group != group_) {
      stream_.fail(concat("section '", wanted_, "' holds ", to_string(group_),
                          " points, but --group is ", to_string(*options.group)));
    }
    if (options.range || !wanted_.empty()) contents_.estimate = list_->records->estimate();
  }

  std::optional<PointBlock> next(std::size_t max_count) override {
    require_block_size(max_count);
    for (; list_; advance()) {
      Records records = list_->records->read(max_count);
      if (std::exchange(begun_, true) && records.count == 0) continue;
      const std::uint64_t first = std::exchange(index_, index_ + records.count);
      return PointBlock{list_->section, first, list_->format, std::move(records)};
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<std::uint64_t> size_hint() const override {
    return contents_.estimate;
  }
  [[nodiscard]] std::string name() const override { return stream_.name(); }
  [[nodiscard]] std::string_view kind() const override { return contents_.kind; }
  [[nodiscard]] Group group() const override { return group_; }

 private:
  void check_options(const PointFileOptions& options) const {
    const std::string_view curve = info(contents_.group).curve;
    if (options.group && info(*options.group).curve != curve) {
      stream_.fail(concat("this ", contents_.kind, " file is on ", curve, ", but --group is ",
                          to_string(*options.group)));
    }
    if (!wanted_.empty()) {
      if (std::ranges::count(contents_.names, wanted_) == 0) refuse_section();
    } else if (!contents_.names.empty() && (options.single_section || options.range)) {
      stream_.fail(concat("this ", contents_.kind, " file has several sections; give --section ",
                          listed(contents_.names, "or")),
                   ErrorKind::usage);
    }
  }

  [[noreturn]] void refuse_section() const {
    std::vector<std::string> others = contents_.names;
    std::erase(others, wanted_);
    stream_.fail(concat("there is no section '", wanted_, "': ",
                        others.empty() ? concat("the file is one list (", contents_.kind, ")")
                                       : "choose " + listed(others, "or")),
                 ErrorKind::usage);
  }

  /// Moves to the next list that is wanted. The others are still checked for damage.
  void advance() {
    index_ = 0;
    begun_ = false;
    for (list_ = reader_->next(); list_; list_ = reader_->next()) {
      if (wanted_.empty() || list_->section.name == wanted_) return;
      list_->records->skip(all_records);
    }
  }

  ByteStream stream_;
  Reader reader_;
  Contents contents_;
  std::string wanted_;
  Group group_{};
  std::optional<PointList> list_;
  std::uint64_t index_ = 0;
  bool begun_ = false;  ///< Whether `list_` has given a block. An empty list gives one too.
};

}  // namespace
}  // namespace formats

std::unique_ptr<PointFile> open_points(const std::string& path, const PointFileOptions& options) {
  return std::make_unique<formats::SelectedPoints>(path, options);
}

}  // namespace pointmill
