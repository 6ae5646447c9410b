// The devices of one plan, and how many of a job's tasks each has.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>

#include "host/scheduler/task.hpp"

namespace pointmill::scheduler {

/// One job's use of one device.
struct DeviceUse {
  DeviceUse(Device& device, const Plan& plan) : runner(device, plan) {}

  [[nodiscard]] Device& device() const { return runner.device(); }
  [[nodiscard]] bool usable() const { return !fault && !device().retired(); }

  TaskRunner runner;
  unsigned running = 0;
  std::optional<Error> fault;  ///< Why this job gave the device up.
};

/// For the job's calling thread only.
class DeviceGroup {
 public:
  explicit DeviceGroup(const Plan& plan);
  DeviceGroup(const DeviceGroup&) = delete;
  DeviceGroup& operator=(const DeviceGroup&) = delete;
  ~DeviceGroup();

  [[nodiscard]] const Plan& plan() const { return plan_; }
  /// Whether the calling thread is the only worker.
  [[nodiscard]] bool alone() const { return plan_.workers() == 1; }
  [[nodiscard]] bool usable() const;
  /// Why the group is not `usable`.
  [[nodiscard]] Error problem() const;
  [[nodiscard]] unsigned running() const;

  /// Claims a fair share of each device from now on.
  void claim_share();

  /// The least busy device that can start a task now, or null. While `pinned_to` is usable, no
  /// other is considered.
  DeviceUse* device_with_room(const Device* pinned_to);

  unsigned waiting = 0;   ///< Tasks that have yet to get a device.
  unsigned unmerged = 0;  ///< Tasks that have started and are not yet merged.
  std::uint64_t items_done = 0;

 private:
  const Plan& plan_;
  std::deque<DeviceUse> uses_;
  bool joined_ = false;
};

}  // namespace pointmill::scheduler
