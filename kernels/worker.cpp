// A worker: one queue, and each group's steps on it, made when they are first asked for.
#include <vector>

#include "kernels/backend.hpp"
#include "kernels/cpu/host_queue.hpp"
#include "kernels/registry.hpp"
#include "pointmill/error.hpp"

namespace pointmill::kernels {
namespace {

class QueueWorker final : public Worker {
 public:
  QueueWorker(Driver driver, std::unique_ptr<Queue> queue)
      : driver_(driver), queue_(std::move(queue)) {}

  PointSteps& point_steps(Group group) override {
    return steps(group, point_, &Registration::point);
  }
  SumSteps& sum_steps(Group group) override { return steps(group, sum_, &Registration::sum); }
  HashSteps& hash_steps(Group group) override { return steps(group, hash_, &Registration::hash); }
  void observe(Observer* observer) override { queue_->observe(observer); }

 private:
  template <class Steps>
  using ByGroup = std::vector<std::unique_ptr<Steps>>;

  template <class Steps>
  Steps& steps(Group group, ByGroup<Steps>& made, StepsFactory<Steps> Registration::* factory) {
    made.resize(groups().size());
    std::unique_ptr<Steps>& slot = made.at(static_cast<std::size_t>(group));
    if (slot) return *slot;
    for (const Registration& row : registrations()) {
      if (row.driver == driver_ && row.group == group && row.*factory != nullptr) {
        slot = (row.*factory)(*queue_);
        return *slot;
      }
    }
    throw Error(ErrorKind::usage,
                "this build lacks that operation on " + std::string(to_string(group)));
  }

  Driver driver_;
  std::unique_ptr<Queue> queue_;
  ByGroup<PointSteps> point_;
  ByGroup<SumSteps> sum_;
  ByGroup<HashSteps> hash_;
};

}  // namespace

std::unique_ptr<Worker> make_worker(Driver driver, int device) {
  if (driver == Driver::ifma && !ifma_available()) {
    throw Error(ErrorKind::device, "this processor has no AVX-512 IFMA");
  }
  return std::make_unique<QueueWorker>(
      driver, driver == Driver::cuda ? make_cuda_queue(device) : make_host_queue());
}

}  // namespace pointmill::kernels
