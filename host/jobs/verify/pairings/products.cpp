#include "host/jobs/verify/pairings/products.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "host/jobs/arguments.hpp"
#include "host/jobs/verify/pairings/checked_points.hpp"
#include "host/types/pairing_groups.hpp"
#include "kernels/api/pairing_steps.hpp"
#include "pointmill/error.hpp"

namespace pointmill::jobs {
namespace {

/// Where each product starts, and then where the last one ends.
std::vector<std::uint64_t> product_bounds(const std::vector<std::uint64_t>& lengths,
                                          std::uint64_t pairs) {
  if (lengths.empty()) return {0, pairs};
  std::vector<std::uint64_t> bounds{0};
  for (const std::uint64_t length : lengths) {
    if (length > pairs - bounds.back()) break;
    bounds.push_back(bounds.back() + length);
  }
  if (bounds.size() <= lengths.size() || bounds.back() != pairs) {
    throw Error(ErrorKind::usage,
                "the products' lengths do not add up to the " + counted(pairs, "pair"));
  }
  return bounds;
}

/// A chunk of pairs finishes the products that lie within it. Of the two at most that reach beyond
/// it, it returns its part, and those parts are multiplied at the end.
class ProductChecks {
 public:
  ProductChecks(Group group, std::vector<std::uint64_t> bounds)
      : group_(group), bounds_(std::move(bounds)), is_one_(bounds_.size() - 1, true) {}

  scheduler::Merge run_chunk(kernels::Worker& worker, const kernels::Points& g1,
                             const kernels::Points& g2, std::uint64_t first) {
    const std::uint64_t end = first + g1.size();
    std::vector<std::size_t> products;
    kernels::Indices ends;
    for (std::size_t k = std::ranges::upper_bound(bounds_, first) - bounds_.begin() - 1;
         bounds_[k] < end; ++k) {
      if (bounds_[k] == bounds_[k + 1]) continue;
      products.push_back(k);
      ends.push_back(static_cast<std::uint32_t>(std::min(bounds_[k + 1], end) - first));
    }
    auto& steps = worker.steps<kernels::PairingSteps>(group_);
    const kernels::PairingValues values = steps.miller_loops(g1, g2, ends);

    std::map<std::size_t, Bytes> parts;
    std::size_t low = 0;
    std::size_t high = products.size();
    const auto set_aside = [&](std::size_t i) {
      parts[products[i]] = steps.write(values.slice(i, 1));
    };
    if (bounds_[products.front()] < first) set_aside(low++);
    if (low < high && bounds_[products.back() + 1] > end) set_aside(--high);
    std::vector<std::size_t> failed;
    for (const std::uint32_t i : steps.not_one(values.slice(low, high - low))) {
      failed.push_back(products[low + i]);
    }
    return [this, parts = std::move(parts), failed = std::move(failed)] {
      for (const std::size_t product : failed) is_one_[product] = false;
      for (const auto& [product, value] : parts) {
        if (split_.empty() || split_.back() != product) {
          split_.push_back(product);
          part_ends_.push_back(part_ends_.empty() ? 0 : part_ends_.back());
        }
        ++part_ends_.back();
        parts_.insert(parts_.end(), value.begin(), value.end());
      }
    };
  }

  std::vector<bool> finish(Context& context, const scheduler::JobPlan& plan) {
    if (split_.empty()) return std::move(is_one_);
    kernels::Indices failed;
    run_once(context, plan, [&](kernels::Worker& worker) {
      auto& steps = worker.steps<kernels::PairingSteps>(group_);
      failed = steps.not_one(steps.products(steps.read(parts_), part_ends_));
    });
    for (const std::uint32_t i : failed) is_one_[split_[i]] = false;
    return std::move(is_one_);
  }

 private:
  Group group_;
  std::vector<std::uint64_t> bounds_;
  std::vector<bool> is_one_;
  std::vector<std::size_t> split_;  ///< The products that span chunks, each a run of `parts_`.
  kernels::Indices part_ends_;
  Bytes parts_;
};

}  // namespace

std::vector<bool> check_pairings(Context& context, Group group, ByteView g1, ByteView g2,
                                 const PairingOptions& options) {
  require_operation(group, "the pairing", [](const GroupInfo& each) { return each.has_pairing; });
  const Group g1_group = g1_of(group);
  const bool infinity_allowed = !options.checks.reject_infinity;
  const std::vector<Section> sections{{"g1", g1_group, infinity_allowed},
                                      {"g2", g2_of(g1_group), infinity_allowed}};
  ListChecker checker(context, options.checks, options.membership, sections);
  PointQueue left = queue_points(g1_group, g1, options.g1_format);
  PointQueue right = queue_points(sections[1].group, g2, options.g2_format);
  const std::uint64_t pairs = left.exact_size().value();
  if (right.exact_size() != pairs) {
    throw Error(ErrorKind::input, "pairs need lists of equal length, but there are " +
                                      counted(pairs, "point") + " of G1 and " +
                                      std::to_string(right.exact_size().value()) + " of G2");
  }
  const PointSlices lists[] = {take_points(left, pairs), take_points(right, pairs)};
  ProductChecks products(group, product_bounds(options.lengths, pairs));

  const scheduler::ItemCost cost{
      .nanoseconds = item_nanoseconds.miller_loop * relative_cost(g1_group),
      .resident_bytes = 3072,
      .output_bytes = 2 * sizeof(InvalidPoint),
      .host_chunk = std::size_t{1} << 13,
      .cuda_chunk = std::size_t{1} << 19,
      .cuda_least_chunk = std::size_t{1} << 17,
      .least_for_vectors = &kernels::TargetInfo::least_pairs};
  const scheduler::JobPlan plan = context.plan({pairs}, cost);
  run_ranges(context, plan, cost, pairs,
             [&](kernels::Worker& worker, std::uint64_t first, std::size_t count) {
               std::vector<scheduler::Merge> merges;
               std::vector<InvalidPoint> invalid;
               kernels::Points points[2];
               for (std::size_t side = 0; side < 2; ++side) {
                 const CheckedPoints checked =
                     checker.read(worker, side, part_of(lists[side], first, count));
                 points[side] = checked.points;
                 merges.push_back(checker.count(side, checked));
                 for (const InvalidPoint& point : checked.invalid) {
                   invalid.push_back({first + point.index, point.reason, side});
                 }
               }
               if (invalid.empty()) {
                 merges.push_back(products.run_chunk(worker, points[0], points[1], first));
               }
               std::ranges::stable_sort(invalid, {}, &InvalidPoint::index);
               merges.emplace_back([&checker, invalid = std::move(invalid)] {
                 for (const InvalidPoint& point : invalid) checker.list(point);
               });
               return in_turn(std::move(merges));
             });
  require_all_valid(checker.finish(context.scheduler->latest_target()), left);
  return products.finish(context, plan);
}

}  // namespace pointmill::jobs
