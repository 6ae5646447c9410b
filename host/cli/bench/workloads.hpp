// The operations that `bench` times. This and measurement.hpp need the library and nothing else, so
// that bench/gpu can use them on a machine without the program's packages.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "pointmill/engine.hpp"

namespace pointmill::cli {

/// Keys and values for --json. The strings are static.
using Details = std::vector<
    std::pair<std::string_view, std::variant<bool, std::uint64_t, double, std::string_view>>>;

/// One operation, with its input made in advance.
class Workload {
 public:
  Workload() = default;
  Workload(const Workload&) = delete;
  Workload& operator=(const Workload&) = delete;
  virtual ~Workload() = default;

  /// What is timed: from bytes on the host to bytes on the host.
  virtual void run() = 0;
  /// What the latest run gave, which every run must give. Empty where the result is random, or
  /// `run` has checked it.
  [[nodiscard]] virtual ByteView outcome() const { return {}; }
  /// Throws if the latest run's result is wrong. No run may follow.
  virtual void check() = 0;
  /// How many times one run goes over its n items.
  [[nodiscard]] virtual std::uint64_t passes() const { return 1; }
  /// After a run.
  [[nodiscard]] virtual Details details() const { return {}; }
};

struct WorkloadOptions {
  Group group = Group::bls12_381_g1;
  std::uint64_t seed = 0;
  Distribution distribution = Distribution::uniform;
  bool uncompressed = false;
  Checks checks;
  HashOptions hashing;  ///< Its map and construction.
  std::optional<Scheme> scheme;
  SumOptions sums;                                ///< Its batch and window.
  std::optional<std::uint64_t> precompute_bytes;  ///< If set, MSMs use prepared bases.
  std::uint64_t request_size = 16;
  bool one_by_one = false;
  std::optional<unsigned> repeat;  ///< Timed runs.
};

/// What is referred to outlives the workload.
struct WorkloadSetting {
  Engine& engine;
  const WorkloadOptions& options;
  std::size_t count;
};

struct Operation {
  enum class Kind : std::uint8_t {
    main,
    extra,      ///< Timed only when asked for.
    signature,  ///< The same, and one item at a time on the calling thread, without the engine.
  };

  std::string_view name;
  bool (*suits)(const WorkloadOptions&);  ///< Whether the group has it.
  std::unique_ptr<Workload> (*prepare)(const WorkloadSetting&);
  Kind kind = Kind::main;
  unsigned longest_log2n = 16;  ///< Limits the default size of a slow operation.
};

std::span<const Operation> bench_operations();

}  // namespace pointmill::cli
