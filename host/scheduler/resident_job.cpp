#include "host/scheduler/resident_job.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <string>
#include <vector>

namespace pointmill::scheduler {

ResidentJob::ResidentJob(Device& device, kernels::Worker& worker, const Listener& listener,
                         std::uint64_t scratch_bytes)
    : device_(device), worker_(worker), listener_(listener), scratch_bytes_(scratch_bytes) {
  device_.join();
}

ResidentJob::~ResidentJob() { device_.leave(); }

unsigned ResidentJob::workers() const { return device_.is_cuda() ? 1 : device_.fair_share(); }

unsigned ResidentJob::workers_for(double nanoseconds) const {
  const double worthwhile =
      nanoseconds * info(device_.target()).slowdown / kernels::overheads.least_thread_work;
  return static_cast<unsigned>(std::clamp(worthwhile, 1.0, static_cast<double>(workers())));
}

void ResidentJob::spread(std::size_t count, double nanoseconds, const RangeStep& step) {
  if (count == 0) return;
  const std::size_t ranges =
      std::min<std::size_t>(count, workers_for(static_cast<double>(count) * nanoseconds));
  const auto run = [&](kernels::Worker& worker, std::size_t range) {
    const std::size_t first = count * range / ranges;
    step(worker, first, (count * (range + 1) / ranges) - first);
  };

  std::atomic<bool> abandoned = false;
  std::vector<std::future<void>> others;
  others.reserve(ranges - 1);
  try {
    for (std::size_t range = 1; range < ranges; ++range) {
      const auto task = std::make_shared<std::packaged_task<void()>>([&, range] {
        StepObserver observer(listener_, device_, &abandoned);
        device_.with_worker([&](kernels::Worker& worker) { run(worker, range); }, &observer);
      });
      std::future<void> done = task->get_future();
      device_.post([task] { (*task)(); });
      others.push_back(std::move(done));
    }
    run(worker_, 0);
    for (std::future<void>& other : others) {
      while (other.wait_for(poll_interval) != std::future_status::ready) listener_.poll();
      other.get();
    }
  } catch (...) {
    abandoned = true;
    for (const std::future<void>& other : others) {
      if (other.valid()) other.wait();
    }
    throw;
  }
}

kernels::TargetId run_resident(Scheduler& scheduler, const Listener& listener, Devices devices,
                               std::uint64_t scratch_bytes,
                               const std::function<void(ResidentJob&)>& work) {
  std::iter_swap(devices.begin(), std::ranges::min_element(devices, {}, &Device::load));
  if (Device* host = scheduler.fallback_for(devices)) devices.push_back(host);

  DeviceFaults faults;
  for (auto next = devices.begin(); next != devices.end();) {
    Device& device = **next++;
    if (device.retired()) {
      faults.add(device, std::nullopt);
      continue;
    }
    const Budget budget =
        scheduler.budget({&device}, scratch_bytes, listener, std::max(scratch_bytes, least_budget));
    try {
      StepObserver observer(listener, device);
      observer.checkpoint();
      device.with_worker(
          [&](kernels::Worker& worker) {
            ResidentJob job(device, worker, listener,
                            device.is_cuda() ? budget.device : budget.host);
            work(job);
          },
          &observer);
      scheduler.set_latest_target(device.target());
      return device.target();
    } catch (const Error& error) {
      if (!is_fault_of(device, error)) throw;
      if (error.kind() == ErrorKind::device) device.retire(error.what());
      faults.add(device, error);
      const auto heir = std::find_if(next, devices.end(), std::not_fn(&Device::retired));
      if (heir != devices.end()) listener.warn(handover_warning(device, error, (*heir)->is_cuda()));
    }
  }
  throw faults.error();
}

}  // namespace pointmill::scheduler
