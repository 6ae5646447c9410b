#include "host/formats/section_reader.hpp"

#include "host/formats/wording.hpp"

namespace pointmill::formats {
namespace {

class Sequence final : public SectionReader {
 public:
  Sequence(std::string_view kind, std::vector<PointList> lists, std::function<void()> check_rest)
      : contents_{.kind = kind, .group = lists.front().section.group},
        lists_(std::move(lists)),
        check_rest_(std::move(check_rest)) {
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

std::unique_ptr<SectionReader> in_sequence(std::string_view kind, std::vector<PointList> lists,
                                           std::function<void()> check_rest) {
  return std::make_unique<Sequence>(kind, std::move(lists), std::move(check_rest));
}

std::unique_ptr<SectionReader> single_list(std::string_view kind, Group group, PointFormat format,
                                           std::unique_ptr<RecordList> records,
                                           std::function<void()> check_rest) {
  std::vector<PointList> lists(1);
  lists[0].section.group = group;
  lists[0].format = format;
  lists[0].records = std::move(records);
  return in_sequence(kind, std::move(lists), std::move(check_rest));
}

Group twist_of(Group g1) {
  for (const GroupInfo& each : groups()) {
    if (each.curve == info(g1).curve && each.degree == 2) return each.group;
  }
  throw Error(ErrorKind::usage, concat(info(g1).curve, " has no G2"));
}

}  // namespace pointmill::formats
