// The operations that `bench` times.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "host/cli/json.hpp"
#include "host/cli/options.hpp"
#include "pointmill/engine.hpp"

namespace pointmill::cli {

/// One operation, with its input made in advance.
class Workload {
 public:
  Workload() = default;
  Workload(const Workload&) = delete;
  Workload& operator=(const Workload&) = delete;
  virtual ~Workload() = default;

  /// What is timed: from bytes on the host to bytes on the host.
  virtual void run() = 0;
  /// Throws if the latest run's result is wrong. No run may follow.
  virtual void check() = 0;
  /// How many times one run goes over its n items.
  [[nodiscard]] virtual std::uint64_t passes() const { return 1; }
  /// For --json, after a run.
  [[nodiscard]] virtual Json::Members details() const { return {}; }
};

/// What is referred to outlives the workload.
struct WorkloadSetting {
  Engine& engine;
  const Options& options;
  std::size_t count;
};

struct Operation {
  std::string_view name;
  bool (*suits)(const Options&);  ///< If not, it is left out unless it is named.
  std::unique_ptr<Workload> (*prepare)(const WorkloadSetting&);
};

std::span<const Operation> bench_operations();

}  // namespace pointmill::cli
