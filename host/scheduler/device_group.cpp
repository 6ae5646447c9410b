#include "host/scheduler/device_group.hpp"

#include <algorithm>
#include <utility>

namespace pointmill::scheduler {

DeviceGroup::DeviceGroup(const Plan& plan) : plan_(plan) {
  for (Device* device : plan.devices()) uses_.emplace_back(*device, plan);
}

DeviceGroup::~DeviceGroup() {
  if (!joined_) return;
  for (const DeviceUse& use : uses_) use.device().leave();
}

bool DeviceGroup::usable() const { return std::ranges::any_of(uses_, &DeviceUse::usable); }

Error DeviceGroup::problem() const {
  DeviceFaults faults;
  for (const DeviceUse& use : uses_) faults.add(use.device(), use.fault);
  return faults.error();
}

unsigned DeviceGroup::running() const {
  unsigned count = 0;
  for (const DeviceUse& use : uses_) count += use.running;
  return count;
}

void DeviceGroup::claim_share() {
  if (alone() || std::exchange(joined_, true)) return;
  for (const DeviceUse& use : uses_) use.device().join();
}

DeviceUse* DeviceGroup::device_with_room(const Device* pinned_to) {
  if (running() >= plan_.workers()) return nullptr;
  const bool stays = std::ranges::any_of(
      uses_, [&](const DeviceUse& use) { return &use.device() == pinned_to && use.usable(); });
  const auto busyness = [](const DeviceUse& use) {
    return std::pair(use.running, use.device().load());
  };
  DeviceUse* best = nullptr;
  for (DeviceUse& use : uses_) {
    if (!use.usable() || (stays && &use.device() != pinned_to)) continue;
    if (use.running >= std::min(plan_.workers_per_device(), use.device().fair_share())) continue;
    if (best == nullptr || busyness(use) < busyness(*best)) best = &use;
  }
  return best;
}

}  // namespace pointmill::scheduler
