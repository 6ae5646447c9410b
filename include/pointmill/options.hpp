// Options of the engine and its operations. Later releases add members at the end, so set them by
// name.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "pointmill/report.hpp"
#include "pointmill/trace.hpp"
#include "pointmill/types.hpp"

namespace pointmill {

struct EngineOptions {
  Backend backend = Backend::automatic;
  unsigned threads = 0;      ///< 0: one for each core that the process may use.
  std::vector<int> devices;  ///< CUDA ordinals. Empty: all of them.
  /// Working memory of all jobs together, in bytes, on the host and on each device. 0: a default
  /// for each job. The caller's buffers and prepared bases are not counted.
  std::uint64_t memory_limit = 0;
  /// Called on the calling thread as items finish. `total` is an estimate, or 0 if unknown.
  std::function<void(std::uint64_t done, std::uint64_t total)> on_progress;
  /// Told when a GPU is given up and its work goes elsewhere. Called on some job's calling thread.
  std::function<void(const std::string& message)> on_warning;
  /// Called on the thread that did the work, so from several at once, as each activity ends.
  std::function<void(const TraceEvent&)> on_trace;
};

/// Follows the calls of one caller: see `Engine::watched`. Both are called on the calling thread.
struct Watch {
  /// If set, takes the place of `EngineOptions::on_progress`.
  std::function<void(std::uint64_t done, std::uint64_t total)> on_progress;
  /// Asked every few milliseconds. Once it says yes, the call stops its workers and throws an
  /// `Error` of kind `cancelled`.
  std::function<bool()> should_stop;
};

inline constexpr unsigned max_soundness_bits = 256;

/// How points are validated.
struct Checks {
  Method method = Method::automatic;
  /// A bad point is missed with probability at most 2^-soundness_bits. From 1.
  unsigned soundness_bits = 128;
  bool reject_infinity = false;
  /// If set, takes each bad point, in order and on the calling thread, in place of
  /// `Report::invalid`, so that a long list is never held.
  std::function<void(const InvalidPoint&, const Section&)> on_invalid;
  bool reject_duplicates = false;  ///< A point that equals an earlier one of its section is bad.
};

/// Whether an operation tests its points for subgroup membership. It always checks their encoding
/// and the curve equation.
enum class Membership : std::uint8_t {
  tested,
  /// The caller vouches for it. If that is false the result is unspecified, but nothing crashes.
  vouched_unchecked,
};

/// How the structure of a setup, key or deposit file is checked.
struct StructureOptions {
  bool points_only = false;  ///< Check none of it.
  /// The paths of the `.r1cs` and the prepared `.ptau` that a Groth16 `.zkey` should come from.
  std::string circuit;
  std::string setup;
  std::string tau_g2;          ///< The path of tau G2, for a file that has only powers in G1.
  unsigned beacon_limit = 32;  ///< A beacon of more than 2^beacon_limit iterations is refused.
};

/// In this and the structs below, `format` describes a buffer; a `PointSource` names its own.
struct ValidateOptions {
  PointFormat format;
  Checks checks;
  StructureOptions structure;  ///< For a source from `open_points`.
};

struct ConvertOptions {
  PointFormat format;
  PointFormat output;
  Checks checks;
  Membership membership = Membership::tested;
  bool drop_invalid = false;  ///< Leave out the bad points, which `Checks::on_invalid` is told of.
};

struct HashOptions {
  std::string dst;  ///< The domain separation tag: any bytes, at least one.
  Construction construction = Construction::random_oracle;
  PointFormat output;
  Map map = Map::standard;
};

struct MapOptions {
  PointFormat output;
  Map map = Map::standard;
};

struct EncodeOptions {
  PointFormat format;
  Checks checks;
  Membership membership = Membership::tested;
  Scheme scheme = Scheme::squared;
};

struct DecodeOptions {
  PointFormat output;
  Scheme scheme = Scheme::squared;
};

struct KeygenOptions {
  std::optional<Scheme> scheme;  ///< Unset: the first of `GroupInfo::key_schemes`.
};

struct ScalarOptions {
  ScalarFormat format;
  bool strict = false;  ///< Refuse values of r and above, which are otherwise reduced.
  /// Permute each row, whose length is a power of two, as EIP-4844 does.
  bool bit_reverse = false;

  friend bool operator==(const ScalarOptions&, const ScalarOptions&) = default;
};

/// One sum of a batch: `count` points from `first_point`, times the next `count` scalars.
struct MsmRow {
  std::uint64_t first_point = 0;
  std::uint64_t count = 0;
};

/// Which sums an MSM computes, and how it writes them.
struct SumOptions {
  ScalarOptions scalars;
  PointFormat output;
  /// Splits the scalars into this many equal rows. The points are one row that all share, or as
  /// many rows.
  std::uint64_t batch = 1;
  /// In place of `batch`: rows of any lengths, over any sub-ranges of the points. Together they
  /// take all the scalars.
  std::vector<MsmRow> rows;
  /// 0: planned. Otherwise 1 to 24, narrowed if memory is short. The result does not depend on it.
  unsigned window_bits = 0;
};

struct MsmOptions {
  PointFormat format;
  Checks checks;
  Membership membership = Membership::tested;
  SumOptions sums;
};

struct PrepareOptions {
  PointFormat format;
  Checks checks;
  Membership membership = Membership::tested;
  /// Bytes that multiples of the points may take, beyond the points themselves.
  std::uint64_t precompute_bytes = 0;
};

/// Scalars in the memory of the CUDA device that `Bases::device` names.
struct DeviceScalars {
  const void* data = nullptr;
  std::size_t count = 0;
  /// The `cudaStream_t` that produces them. They are read after the work now queued on it.
  void* stream = nullptr;
};

enum class Distribution : std::uint8_t {
  uniform,
  zero_one_heavy,  ///< 45% zeros, 45% ones and 10% uniform.
  all_equal,
  small,  ///< Uniform below 2^32.
};

struct GenerateOptions {
  std::uint64_t seed = 0;
  /// How many of the points are invalid: outside the subgroup, or off the curve where the cofactor
  /// is 1.
  std::uint64_t bad = 0;
  PointFormat output;
};

}  // namespace pointmill
