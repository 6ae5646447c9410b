// Opens a file of points, and gives out the part of it that was asked for.
#include "host/formats/point_file.hpp"

#include <algorithm>
#include <utility>

#include "host/formats/containers/table.hpp"
#include "host/formats/wording.hpp"

namespace pointmill {
namespace formats {
namespace {

class SelectedPoints final : public OpenedFile {
 public:
  /// With no `container`, it is recognised.
  SelectedPoints(ByteStream bytes, const PointFileOptions& options,
                 const Container* container = nullptr)
      : stream_(std::move(bytes)),
        options_(options),
        container_(container != nullptr ? container : &choose_container(stream_, options)),
        reader_(container_->open({stream_, options_})),
        contents_(reader_->contents()),
        wanted_(options.section) {
    if (!Input{stream_, options_}.wants_structure()) reader_->structure = {};
    if (options.points_only && wanted_.empty() && !contents_.names.empty()) {
      reader_->structure.notes = {"Only the points were checked, and no structure that they have."};
    }
    check_options(options);
    advance();
    if (!list_) refuse_section();
    group_ = list_->section.group;
    if (options.range) {
      list_->records = restrict_to(std::move(list_->records), *options.range, stream_,
                                   wanted_.empty() ? "the list of points" : "section " + wanted_);
      index_ = options.range->begin;
    }
    if (container == nullptr && !wanted_.empty() && options.group && options.group != group_) {
      stream_.fail(concat("section '", wanted_, "' holds ", to_string(group_),
                          " points, but --group is ", to_string(*options.group)));
    }
    if (options.range || !wanted_.empty()) contents_.estimate = list_->records->estimate();
  }

  std::optional<PointBlock> next(std::size_t max_count) override {
    return take(max_count, &RecordList::read);
  }
  std::optional<PointBlock> next_unread(std::size_t max_count) override {
    return take(max_count, &RecordList::leave_unread);
  }

  [[nodiscard]] std::optional<std::uint64_t> size_hint() const override {
    return contents_.estimate;
  }
  [[nodiscard]] std::string name() const override { return stream_.name(); }
  [[nodiscard]] std::string_view kind() const override { return contents_.kind; }
  [[nodiscard]] Group group() const override { return group_; }
  [[nodiscard]] bool is_plain_list() const override { return contents_.plain; }
  void require_unchanged() const override { stream_.require_unchanged(); }
  [[nodiscard]] const ByteStream& stream() const override { return stream_; }
  [[nodiscard]] const Structure& structure() const override { return reader_->structure; }

  [[nodiscard]] std::unique_ptr<PointSource> reread(const Slice& slice) const override {
    PointFileOptions part = options_;
    part.section = slice.section;
    part.range = Range{slice.first, slice.first + slice.count};
    return std::make_unique<SelectedPoints>(stream_.again(), part, container_);
  }

 private:
  std::optional<PointBlock> take(std::size_t max_count, RecordList::Reading reading) {
    require_block_size(max_count);
    for (; list_; advance()) {
      Records records = (*list_->records.*reading)(max_count);
      if (std::exchange(begun_, true) && records.count == 0) continue;
      const std::uint64_t first = std::exchange(index_, index_ + records.count);
      return PointBlock{list_->section, first, list_->format, std::move(records)};
    }
    require_unchanged();
    return std::nullopt;
  }

  void check_options(const PointFileOptions& options) const {
    const std::string_view curve = info(contents_.group).curve;
    if (options.group && info(*options.group).curve != curve) {
      stream_.fail(concat("this ", contents_.kind, " file is on ", curve, ", but --group is ",
                          to_string(*options.group)));
    }
    if (!options.column.empty() && !contents_.has_columns) {
      stream_.fail(
          concat("--column is for CSV and JSON lists, but this is a file of another kind (",
                 contents_.kind, ")"),
          ErrorKind::usage);
    }
    if (!wanted_.empty()) {
      if (std::ranges::count(contents_.names, wanted_) == 0) refuse_section();
    } else if (contents_.names.size() > 1 && (options.single_section || options.range)) {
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
      list_->section.infinity_allowed |= options_.allow_infinity;
      if (wanted_.empty() || list_->section.name == wanted_) return;
      list_->records->skip(all_records);
    }
  }

  ByteStream stream_;
  PointFileOptions options_;
  const Container* container_;
  Reader reader_;
  Contents contents_;
  std::string wanted_;
  Group group_{};
  std::optional<PointList> list_;
  std::uint64_t index_ = 0;
  bool begun_ = false;  ///< Whether `list_` has given a block. An empty list gives one too.
};

}  // namespace

std::unique_ptr<OpenedFile> open_file(ByteStream stream, const PointFileOptions& options) {
  return std::make_unique<SelectedPoints>(std::move(stream), options);
}

std::unique_ptr<OpenedFile> open_file(const std::string& path, const PointFileOptions& options) {
  return open_file(ByteStream(path), options);
}

}  // namespace formats

std::unique_ptr<PointFile> open_points(const std::string& path, const PointFileOptions& options) {
  return formats::open_file(path, options);
}

}  // namespace pointmill
