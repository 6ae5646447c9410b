#include "host/scheduler/cores.hpp"

#include <sched.h>

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <thread>

namespace pointmill::scheduler {

unsigned usable_cores() {
  std::uint64_t cores = std::thread::hardware_concurrency();
  if (cpu_set_t mask; sched_getaffinity(0, sizeof mask, &mask) == 0) cores = CPU_COUNT(&mask);

  // Without a quota the file starts with "max", which fails to parse.
  std::uint64_t quota = 0;
  std::uint64_t period = 0;
  if (std::ifstream limit("/sys/fs/cgroup/cpu.max"); limit >> quota >> period && period != 0) {
    cores = std::min(cores, (quota + period - 1) / period);
  }
  return static_cast<unsigned>(std::max<std::uint64_t>(cores, 1));
}

}  // namespace pointmill::scheduler
