// One pass over input points. Each chunk is decoded, tested and handed on where it lies.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "host/jobs/context.hpp"
#include "host/jobs/validate/point_queue.hpp"

namespace pointmill::jobs {

/// Consecutive valid points of one section, on the worker's device.
struct ValidPoints {
  Group group;
  kernels::Points points;
  std::uint64_t position;       ///< Of the first, among all that the pass has read.
  std::uint64_t scratch_bytes;  ///< What the consumer may take on the device.
  int ordinal;                  ///< Of the device, or -1 for the host.
  Form form;                    ///< Of the records that they were read from.
  /// Under `PointPass::may_refuse`, takes the points that have no representative, ascending.
  kernels::Indices& unrepresented;
  std::string_view section;
  std::uint64_t first_index;  ///< Within the section.
};

struct PointPass {
  Checks checks;
  Membership membership = Membership::tested;
  /// Its result is the report. Other passes accept infinity in any plain list.
  bool is_validation = false;
  /// Called as each section starts: adds the consumer's cost to that of validation, or refuses.
  std::function<void(Group, scheduler::ItemCost&)> add_cost;
  /// Runs on a worker. Once a bad point is known, it is no longer called, nor are its merges.
  std::function<scheduler::Merge(kernels::Worker&, const ValidPoints&)> consume;
  /// Whether `consume` may find more bad points. So that their list is complete it then gets every
  /// chunk, with whatever bad points that has; its merges still stop at the first.
  bool may_refuse = false;
  /// Whether `consume` gets every chunk, with its bad points, and all of its merges run.
  bool consumes_invalid = false;

  scheduler::Devices devices;               ///< Empty: the scheduler chooses.
  std::optional<scheduler::Budget> budget;  ///< On `devices`. Unset: that of a job that streams.
  /// How many points there should be. The pass plans for these, and leaves any others in the queue.
  std::optional<std::uint64_t> expected_count;
  bool reports_progress = true;
};

struct PassOutcome {
  Report report;
  std::optional<InvalidPoint> first_invalid;
};

PassOutcome run_pass(Context& context, PointQueue& queue, const PointPass& pass);

/// Throws `InvalidPoints` if there are any.
void require_all_valid(PassOutcome outcome, const PointQueue& queue);

/// Roughly what it takes to decode and test one point of a large batch, as in `ItemCost`.
double validation_nanoseconds(const PointBlock& block, const PointPass& pass);

}  // namespace pointmill::jobs
