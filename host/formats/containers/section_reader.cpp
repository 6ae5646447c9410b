#include "host/formats/containers/section_reader.hpp"

#include "host/formats/limits.hpp"
#include "host/formats/wording.hpp"

namespace pointmill::formats {
namespace {

class Sequence final : public SectionReader {
 public:
  Sequence(Contents contents, std::vector<PointList> lists, std::function<void()> check_rest)
      : contents_(std::move(contents)),
        lists_(std::move(lists)),
        check_rest_(std::move(check_rest)) {
    contents_.group = lists_.front().section.group;
    for (const PointList& list : lists_) {
      if (!list.section.name.empty()) contents_.names.push_back(list.section.name);
      if (const auto count = list.records->estimate()) {
        contents_.estimate = contents_.estimate.value_or(0) + *count;
      }
    }
  }

  [[nodiscard]] Contents contents() const override { return contents_; }

  std::optional<PointList> next() override {
    if (position_ < lists_.size()) return std::move(lists_[position_++]);
    check_rest_();
    return std::nullopt;
  }

 private:
  Contents contents_;
  std::vector<PointList> lists_;
  std::function<void()> check_rest_;
  std::size_t position_ = 0;
};

}  // namespace

Reader in_sequence(std::string_view kind, std::vector<PointList> lists, Structure structure,
                   std::function<void()> check_rest) {
  auto reader = std::make_unique<Sequence>(Contents{kind}, std::move(lists), std::move(check_rest));
  reader->structure = std::move(structure);
  return reader;
}

Reader single_list(Contents contents, PointList list, std::function<void()> check_rest) {
  std::vector<PointList> lists;
  lists.push_back(std::move(list));
  return std::make_unique<Sequence>(std::move(contents), std::move(lists), std::move(check_rest));
}

std::function<void()> refuse_zero_tail(const ByteStream& stream, const PointFileOptions& options) {
  if (options.allow_infinity) return [] {};
  const auto check = [&stream] {
    if (stream.trailing_zeros() < limits::zero_tail) return;
    stream.fail(concat("it ends in ", limits::zero_tail,
                       " or more zero bytes, as a broken download does; if those points are "
                       "meant to be infinity, give --allow-infinity"));
  };
  if (!stream.size()) return check;
  check();
  return [] {};
}

}  // namespace pointmill::formats
