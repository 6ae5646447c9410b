// Workers without steps, as the scheduler calls none.
#pragma once

#include <memory>
#include <numeric>
#include <stdexcept>
#include <vector>

#include "host/scheduler/dealer.hpp"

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

/// Each item is worth a worker of its own.
inline constexpr scheduler::ItemCost large_item{.nanoseconds = 1e6,
                                                .resident_bytes = 100,
                                                .host_chunk = 4096,
                                                .cuda_chunk = 4096,
                                                .cuda_least_chunk = 16,
                                                .cuda_least_share = 16};

inline scheduler::Plan plan_for(scheduler::Devices devices, unsigned workers) {
  constexpr std::uint64_t ample = std::uint64_t{1} << 40;
  return {std::move(devices), {std::uint64_t{16} * workers}, large_item, {ample, ample}};
}

inline const scheduler::Listener& deaf_listener() {
  static const EngineOptions options;
  static const scheduler::Listener listener(options);
  return listener;
}

using NumberedWork = std::function<scheduler::Merge(int, const scheduler::Portion&)>;

/// Runs `count` tasks of `items` each.
inline kernels::Driver run_numbered(const scheduler::Crew& crew, int count,
                                    const NumberedWork& work,
                                    const scheduler::Listener& listener = deaf_listener(),
                                    std::size_t items = 1) {
  int next = 0;
  return run_in_order(
      crew, listener, [&](const scheduler::Offer&) -> std::optional<scheduler::Task> {
        if (next == count) return {};
        return scheduler::Task{
            items, large_item,
            [&, number = next++](kernels::Worker&, const scheduler::Portion& portion) {
              return work(number, portion);
            }};
      });
}

inline std::vector<int> up_to(int count) {
  std::vector<int> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

}  // namespace pointmill::test
