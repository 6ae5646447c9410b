#include "host/cli/commands/point_input.hpp"

#include <cstddef>
#include <optional>

#include "host/cli/output/file_guards.hpp"
#include "host/cli/output/text.hpp"
#include "pointmill/error.hpp"

namespace pointmill::cli {
namespace {

class SampledFile : public PointFile {
 public:
  SampledFile(PointFile& file, Sample& sample) : file_(file), sample_(sample) {}

  std::optional<PointBlock> next(std::size_t max_count) override {
    auto block = file_.next(max_count);
    if (block && sample_.bytes.empty()) sample_ = Sample(*block);
    return block;
  }
  [[nodiscard]] std::optional<std::uint64_t> size_hint() const override {
    return file_.size_hint();
  }
  [[nodiscard]] std::string name() const override { return file_.name(); }
  [[nodiscard]] std::string_view kind() const override { return file_.kind(); }
  [[nodiscard]] Group group() const override { return file_.group(); }
  [[nodiscard]] bool is_plain_list() const override { return file_.is_plain_list(); }
  void require_unchanged() const override { file_.require_unchanged(); }

 private:
  PointFile& file_;
  Sample& sample_;
};

/// A reader guesses at groups from lengths and flags. Drops that clause of its `message` in favour
/// of `advice`, which was tested.
std::string with_advice(std::string message, const std::string& advice) {
  constexpr std::string_view option = "--group ";
  const std::size_t named = advice.find(option);
  const std::size_t name_end = advice.find_first_of(" ,", named + option.size());
  const std::size_t guess = message.rfind(advice.substr(named, name_end - named));
  const std::size_t clause = guess == std::string::npos ? guess : message.rfind("; ", guess);
  if (clause != std::string::npos) message.erase(clause, message.find("; ", guess) - clause);
  return concat(message, ". ", advice);
}

}  // namespace

void PointInput::read(const std::function<void(PointFile&)>& job, bool as_powers) {
  try {
    const auto file = open_points(path_, options_);
    name_ = file->name();
    kind_ = file->kind();
    // A regular file can be opened again for its sample, and the wrapper would hide a structure.
    SampledFile sampled(*file, sample_);
    job(can_reopen(path_) || as_powers || !file->is_plain_list() ? *file : sampled);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::input) throw;
    const std::string advice = suggest_options(path_, options_, sample_);
    if (advice.empty()) throw;
    throw Error(error.kind(), with_advice(error.what(), advice));
  }
}

std::string PointInput::suggestion(const Report& report) const {
  // Not all need fail: where the cofactor is small, random bytes are often a compressed point, and
  // half of an uncompressed record may be one.
  const std::uint64_t finite = report.count - report.infinity_count;
  if (report.valid() || report.invalid_count < finite / 5) return "";
  return suggest_options(path_, options_, sample_);
}

}  // namespace pointmill::cli
