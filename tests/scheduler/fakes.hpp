// Workers without steps, as the scheduler calls none.
#pragma once

#include <memory>
#include <stdexcept>

#include "host/scheduler/device.hpp"

namespace pointmill::test {

struct IdleWorker final : kernels::Worker {
  explicit IdleWorker(int ordinal) : device(ordinal) {}
  kernels::PointSteps& point_steps(Group) override { throw std::logic_error("no point steps"); }
  kernels::SumSteps& sum_steps(Group) override { throw std::logic_error("no sum steps"); }
  kernels::HashSteps& hash_steps(Group) override { throw std::logic_error("no hash steps"); }
  int device;
};

inline std::unique_ptr<kernels::Worker> make_idle_worker(kernels::Driver, int device) {
  return std::make_unique<IdleWorker>(device);
}

inline int device_of(kernels::Worker& worker) { return dynamic_cast<IdleWorker&>(worker).device; }

inline scheduler::Device fake_host(unsigned threads) {
  return {make_idle_worker, kernels::Driver::ifma, -1, threads};
}

inline scheduler::Device fake_gpu(int ordinal) {
  return {make_idle_worker, kernels::Driver::cuda, ordinal, 3};
}

}  // namespace pointmill::test
