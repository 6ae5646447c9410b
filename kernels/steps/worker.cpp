// A worker: one queue, and the steps on it, made when they are first asked for.
#include "kernels/api/worker.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "kernels/steps/registry.hpp"
#include "pointmill/error.hpp"

namespace pointmill::kernels {
namespace {

StepsFactory factory_of(TargetId target, std::string_view kind, Group group) {
  for (const Registration& row : registrations()) {
    if (row.target == target && row.group == group && row.kind == kind) return row.make;
  }
  if (const auto fallback = info(target).fallback) return factory_of(*fallback, kind, group);
  throw Error(ErrorKind::usage,
              "this build lacks that operation on " + std::string(to_string(group)));
}

class QueueWorker final : public Worker {
 public:
  QueueWorker(TargetId target, std::unique_ptr<Queue> queue)
      : target_(target), queue_(std::move(queue)) {}

  void wait() override { queue_->finish(); }
  void observe(Observer* observer) override { queue_->observe(observer); }

 protected:
  Steps& find_steps(std::string_view kind, Group group) override {
    for (const Made& each : made_) {
      if (each.group == group && each.kind == kind) return *each.steps;
    }
    made_.push_back({kind, group, factory_of(target_, kind, group)(*queue_)});
    return *made_.back().steps;
  }

 private:
  struct Made {
    std::string_view kind;
    Group group;
    std::unique_ptr<Steps> steps;
  };

  TargetId target_;
  std::unique_ptr<Queue> queue_;
  std::vector<Made> made_;
};

}  // namespace

std::vector<TargetId> processor_targets() {
  std::vector<TargetId> found;
  for (const TargetInfo& target : all_targets()) {
    const bool built = std::ranges::count(registrations(), target.id, &Registration::target) != 0;
    if (built && target.available != nullptr && target.available()) found.push_back(target.id);
  }
  return found;
}

std::unique_ptr<Worker> make_worker(TargetId target, int device) {
  if (target == TargetId::cuda) {
    return std::make_unique<QueueWorker>(target, make_cuda_queue(device));
  }
  if (!info(target).available()) {
    throw Error(ErrorKind::device, "this processor has no " + std::string(info(target).needs));
  }
  return std::make_unique<QueueWorker>(target, make_host_queue());
}

}  // namespace pointmill::kernels
