#include "host/jobs/known_answers.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "host/jobs/generate/bad_points.hpp"
#include "pointmill/error.hpp"

namespace pointmill::jobs {
namespace {

using kernels::Points;

constexpr std::uint32_t good_count = 3;

/// Short, so that the MSM has few windows.
Bytes small_scalars() {
  Bytes scalars(good_count * scalar_size);
  for (std::size_t i = 1; i <= good_count; ++i) {
    scalars[(i * scalar_size) - 1] = static_cast<std::uint8_t>(77 * i);
  }
  return scalars;
}

/// Good points, then one that is outside the subgroup if the group has any, or else off the curve.
Bytes questions(kernels::PointSteps& steps, Group group) {
  const PointFormat format = compressed_format(group);
  const Points generators = steps.gather(steps.generator(), kernels::Indices(good_count));
  Bytes records = steps.write(steps.multiply(generators, small_scalars()), format);
  // Not the generator: its x may be p - 1, which a changed byte would only take out of range.
  const Bytes last(records.end() - static_cast<std::ptrdiff_t>(format.stride), records.end());
  records.insert(records.end(), last.begin(), last.end());
  make_invalid(group, format, 0, 0, {good_count}, records);
  return records;
}

struct Answers {
  std::vector<kernels::ReadStatus> statuses;
  kernels::Indices outside;
  Bytes products;

  friend bool operator==(const Answers&, const Answers&) = default;
};

Answers answer(kernels::Worker& worker, Group group, ByteView records) {
  const PointFormat format = compressed_format(group);
  kernels::PointSteps& steps = worker.point_steps(group);
  const Points points = steps.allocate(records.size() / format.stride);
  Answers answers{.statuses = steps.read(records, format, points)};
  answers.outside = steps.exact_test(points);

  const Points good = points.slice(0, good_count);
  const Bytes scalars = small_scalars();
  if (!info(group).has_msm) {
    answers.products = steps.write(steps.multiply(good, scalars), format);
    return answers;
  }
  const std::array rows{kernels::Row{.count = good_count}};
  const kernels::MsmResult result = worker.sum_steps(group).msm(
      {.storage = good, .count = good_count},
      {.data = scalars.data(), .count = good_count, .format = {.stride = scalar_size}}, rows,
      {.memory_bytes = std::size_t{1} << 20});
  answers.products = steps.write(result.sums, format);
  return answers;
}

}  // namespace

void check_known_answers(kernels::Worker& worker) {
  const auto built = std::ranges::find_if(groups(), &GroupInfo::built);
  if (built == groups().end()) return;
  const Group group = built->group;
  const auto reference = kernels::make_worker(kernels::TargetId::scalar);
  const Bytes records = questions(reference->point_steps(group), group);
  if (answer(worker, group, records) != answer(*reference, group, records)) {
    throw Error(ErrorKind::device, "wrong answers in the start-up test");
  }
}

}  // namespace pointmill::jobs
