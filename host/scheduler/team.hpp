// The devices of one plan, and how many of a job's tasks each has.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>

#include "host/scheduler/task.hpp"

namespace pointmill::scheduler {

struct Lane {
  Lane(Device& device, const Plan& plan) : runner(device, plan) {}

  [[nodiscard]] Device& device() const { return runner.device(); }
  [[nodiscard]] bool usable() const { return !fault && !device().retired(); }

  TaskRunner runner;
  unsigned running = 0;
  std::optional<Error> fault;  ///< Why this job gave the device up.
};

/// For the job's calling thread only.
class Team {
 public:
  explicit Team(const Plan& plan);
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;
  ~Team();

  [[nodiscard]] const Plan& plan() const { return plan_; }
  /// Whether the calling thread is the only worker.
  [[nodiscard]] bool alone() const { return plan_.workers() == 1; }
  [[nodiscard]] bool usable() const;
  /// Why the team is not `usable`.
  [[nodiscard]] Error problem() const;
  [[nodiscard]] unsigned running() const;

  /// Claims a fair share of each device from now on.
  void take_lead();

  /// The least busy lane that can start a task now, or null. Only `home`, if that is usable.
  Lane* lane_with_room(const Device* home);

  unsigned waiting = 0;   ///< Tasks that have no lane.
  unsigned unmerged = 0;  ///< Tasks that have started and are not yet merged.
  std::uint64_t items_done = 0;

 private:
  const Plan& plan_;
  std::deque<Lane> lanes_;
  bool joined_ = false;
};

}  // namespace pointmill::scheduler
