#include "host/scheduler/team.hpp"

#include <algorithm>
#include <string>
#include <utility>

namespace pointmill::scheduler {

Team::Team(const Plan& plan) : plan_(plan) {
  for (Device* device : plan.devices()) lanes_.emplace_back(*device, plan);
}

Team::~Team() {
  if (!joined_) return;
  for (const Lane& lane : lanes_) lane.device().leave();
}

bool Team::usable() const { return std::ranges::any_of(lanes_, &Lane::usable); }

Error Team::problem() const {
  ErrorKind kind = ErrorKind::memory;
  std::string causes;
  for (const Lane& lane : lanes_) {
    const bool is_full = lane.fault && lane.fault->kind() == ErrorKind::memory;
    if (!is_full) kind = ErrorKind::device;
    causes += causes.empty() ? "" : "; ";
    causes += is_full ? lane.device().describe(lane.fault->what()) : lane.device().problem();
  }
  return {kind, "no device is left for the job: " + causes};
}

unsigned Team::running() const {
  unsigned count = 0;
  for (const Lane& lane : lanes_) count += lane.running;
  return count;
}

void Team::take_lead() {
  if (alone() || std::exchange(joined_, true)) return;
  for (const Lane& lane : lanes_) lane.device().join();
}

Lane* Team::lane_with_room(const Device* home) {
  if (running() >= plan_.workers()) return nullptr;
  const bool stays_home = std::ranges::any_of(
      lanes_, [&](const Lane& lane) { return &lane.device() == home && lane.usable(); });
  const auto busyness = [](const Lane& lane) {
    return std::pair(lane.running, lane.device().load());
  };
  Lane* best = nullptr;
  for (Lane& lane : lanes_) {
    if (!lane.usable() || (stays_home && &lane.device() != home)) continue;
    if (lane.running >= std::min(plan_.workers_per_device(), lane.device().fair_share())) continue;
    if (best == nullptr || busyness(lane) < busyness(*best)) best = &lane;
  }
  return best;
}

}  // namespace pointmill::scheduler
