// Workers without steps, as the scheduler calls none.
#pragma once

#include <memory>
#include <numeric>
#include <stdexcept>
#include <vector>

#include "host/scheduler/dispatcher.hpp"

namespace pointmill::test {

struct IdleWorker final : kernels::Worker {
  explicit IdleWorker(int ordinal) : device(ordinal) {}

  int device;

 protected:
  kernels::Steps& find_steps(std::string_view, Group) override {
    throw std::logic_error("no steps");
  }
};

inline std::unique_ptr<kernels::Worker> make_idle_worker(kernels::TargetId, int device) {
  return std::make_unique<IdleWorker>(device);
}

inline int device_of(kernels::Worker& worker) { return dynamic_cast<IdleWorker&>(worker).device; }

inline scheduler::Device fake_host(unsigned threads) {
  return {make_idle_worker, kernels::TargetId::ifma, -1, threads};
}

inline scheduler::Device fake_gpu(int ordinal) {
  return {make_idle_worker, kernels::TargetId::cuda, ordinal, 3};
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

using NumberedWork = std::function<scheduler::Merge(int, const scheduler::ChunkPart&)>;

/// Runs `count` tasks of `items` each.
inline kernels::TargetId run_numbered(const scheduler::JobPlan& job_plan, int count,
                                      const NumberedWork& work,
                                      const scheduler::Listener& listener = deaf_listener(),
                                      std::size_t items = 1) {
  int next = 0;
  return run_in_order(
      job_plan, listener, [&](const scheduler::ChunkSizer&) -> std::optional<scheduler::Task> {
        if (next == count) return {};
        return scheduler::Task{
            items, large_item,
            [&, number = next++](kernels::Worker&, const scheduler::ChunkPart& part) {
              return work(number, part);
            }};
      });
}

inline std::vector<int> up_to(int count) {
  std::vector<int> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

}  // namespace pointmill::test
