// The batch steps that a back end offers: all that host/ sees of kernels/.
//
// A worker is one CPU core's or one CUDA stream's share of a back end, used by one thread at a
// time. Every step has finished when it returns. Arguments are trusted: jobs check them. Failures
// are thrown as `Error`, of kind `memory` or `device`.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kernels/observer.hpp"
#include "pointmill/sources.hpp"
#include "pointmill/system.hpp"
#include "pointmill/types.hpp"

namespace pointmill::kernels {

/// No step takes more points than this, precomputed multiples included.
inline constexpr std::size_t max_step_points = std::size_t{1} << 31;

/// Affine points of one curve, resident on a device, in its back end's own representation. Any
/// worker of that back end and device may use them. Copies and slices share the memory, which
/// stays valid after the worker that allocated it is gone.
class Points {
 public:
  Points() = default;
  Points(std::shared_ptr<std::byte> memory, std::size_t count, std::size_t point_bytes)
      : memory_(std::move(memory)), count_(count), point_bytes_(point_bytes) {}

  [[nodiscard]] std::size_t size() const { return count_; }
  [[nodiscard]] std::size_t size_bytes() const { return count_ * point_bytes_; }
  [[nodiscard]] std::byte* data() const { return memory_.get(); }
  [[nodiscard]] Points slice(std::size_t first, std::size_t count) const {
    return {{memory_, memory_.get() + (first * point_bytes_)}, count, point_bytes_};
  }

 private:
  std::shared_ptr<std::byte> memory_;
  std::size_t count_ = 0;
  std::size_t point_bytes_ = 0;
};

using Indices = std::vector<std::uint32_t>;

/// A ChaCha20 key. Steps choose the nonces and counters, so a key serves one run of one protocol.
using Key = std::array<std::uint32_t, 8>;

/// Fills `out` from the stream under `key` that no step uses, starting at 64-byte block
/// `first_block`. For jobs that derive keys or test data from a seed.
void fill_from_key(const Key& key, std::uint64_t first_block, std::span<std::uint8_t> out);

enum class ReadStatus : std::uint8_t { finite, infinity, bad_encoding, not_on_curve };

/// What the subgroup protocol must know of a group.
struct SubgroupFacts {
  bool cofactor_is_one = false;
  bool cofactor_is_odd = false;
  /// Algorithm 1's k, or 0 where it does not apply: after `tate_filter`, one combination with
  /// k-bit coefficients hides a bad point with probability at most 2^-k.
  unsigned tate_coefficient_bits = 0;
};

/// Rough costs on one back end, in additions of a point to a bucket. They steer plans only.
struct Costs {
  double exact_test = 0;   ///< For each point.
  double tate_filter = 0;  ///< For each point.
  double bucket = 0;       ///< For each sum that `bucket_sums` returns.
  double call = 0;         ///< For each call of `bucket_sums`, whatever its size.
  std::size_t lanes = 1;   ///< An exact test of fewer points takes as long as one of this many.
};

/// Steps that treat each point by itself. All are right on every point of the curve.
class PointSteps {
 public:
  virtual ~PointSteps() = default;

  [[nodiscard]] virtual SubgroupFacts facts() const = 0;
  [[nodiscard]] virtual Costs costs() const = 0;

  /// Room for `count` points, each the size of an uncompressed `zcash` record; not initialised.
  virtual Points allocate(std::size_t count) = 0;
  virtual void copy(const Points& from, const Points& to) = 0;
  virtual Points gather(const Points& points, std::span<const std::uint32_t> indices) = 0;
  /// Overwrites the listed points with infinity.
  virtual void erase(const Points& points, std::span<const std::uint32_t> indices) = 0;
  /// One point: the subgroup's generator.
  virtual Points generator() = 0;

  /// Decodes `out.size()` records and checks the curve equation. A refused record becomes infinity.
  /// `format` is resolved.
  virtual std::vector<ReadStatus> read(ByteView records, const PointFormat& format,
                                       const Points& out) = 0;
  /// Records back to back. `format` is resolved, and not `mixed`.
  virtual Bytes write(const Points& points, const PointFormat& format) = 0;

  /// Each point times its own 32-byte big-endian integer, by plain double-and-add.
  virtual Points multiply(const Points& points, ByteView integers) = 0;

  /// The points outside the subgroup, ascending.
  virtual Indices exact_test(const Points& points) = 0;
  /// The points that step 1 of Algorithm 1 refuses, ascending; all are outside the subgroup. Empty
  /// on a curve that has no step 1.
  virtual Indices tate_filter(const Points& points) = 0;
};

/// One level of the bucket test: `passes` independent deals of the points, each with a uniform
/// sign, into 2^bucket_bits buckets. The draws depend on the key, level, pass and point's index.
struct Deal {
  Key key{};
  unsigned level = 0;        ///< Below 256.
  unsigned bucket_bits = 0;  ///< At most 22.
  unsigned passes = 0;       ///< At most 4096, and passes 2^bucket_bits is below 2^31.
};

/// Points of the subgroup, with multiples of them that shorten an MSM. `storage` holds `copies`
/// blocks of `count` points, the points themselves first.
struct BaseTable {
  Points storage;
  std::size_t count = 0;
  unsigned copies = 1;
};

struct ScalarView {
  const std::uint8_t* data = nullptr;
  std::size_t count = 0;
  ScalarFormat format;  ///< With a stride that is not 0.
  bool on_device = false;
};

/// `count` bases from `first_point`, times the next `count` scalars.
struct Row {
  std::uint32_t first_point = 0;
  std::uint32_t count = 0;
};

struct MsmSettings {
  unsigned window_bits = 0;  ///< 0: planned.
  /// Scratch memory to plan for. The least that works is about 100 bytes a scalar and, for each
  /// row, 260 points; less than that is exceeded, not refused.
  std::size_t memory_bytes = std::size_t{1} << 30;
};

struct MsmResult {
  Points sums;  ///< One for each row.
  /// The first scalar that was r or above before it was reduced.
  std::optional<std::size_t> first_unreduced;
};

/// Steps that add points together, all through one bucket engine.
class SumSteps {
 public:
  virtual ~SumSteps() = default;

  /// Sum i is that of the points `indices[i * terms]` to `indices[i * terms + terms - 1]`.
  virtual Points sum(const Points& points, std::span<const std::uint32_t> indices,
                     std::size_t terms) = 0;

  /// The buckets of pass 0, then those of pass 1, and so on. Right on every point of the curve.
  /// Scratch memory is 16 bytes a point and some megabytes, beside the result.
  virtual Points bucket_sums(const Points& points, const Deal& deal) = 0;
  /// Which of `count` points pass 0 of `deal` puts in one of `buckets`, ascending.
  virtual Indices bucket_members(std::size_t count, const Deal& deal,
                                 std::span<const std::uint32_t> buckets) = 0;
  /// Step 2 of Algorithm 1: `rounds` combinations of the points, with independent uniform
  /// coefficients below 2^bits, bits <= 64. Right on every point of the curve.
  virtual Points random_combinations(const Points& points, const Key& key, unsigned bits,
                                     unsigned rounds) = 0;

  /// A table of at most `max_copies` times the points' size; with 1, the points themselves.
  virtual BaseTable precompute(const Points& points, unsigned max_copies) = 0;
  /// The rows' counts add up to `scalars.count`, which is below 2^28. Assumes that the bases are
  /// in the subgroup; on others the sums are unspecified points.
  virtual MsmResult msm(const BaseTable& bases, const ScalarView& scalars,
                        std::span<const Row> rows, const MsmSettings& settings) = 0;
};

/// Item i's randomness depends only on the key and on `first_position + i`.
struct EncodeRequest {
  Key key{};
  std::uint64_t first_position = 0;
  Scheme scheme = Scheme::squared;
  /// The points were read from records that do not hold the sign of y, so it is drawn at random.
  bool unsigned_points = false;
};

struct Encoded {
  Bytes strings;
  Indices unrepresented;  ///< Ascending; their strings are zeros. Only under `Scheme::elligator2`.
};

inline constexpr std::size_t secret_key_size = 32;

struct KeyPairs {
  Points public_keys;
  Bytes strings;
};

/// Steps built on the group's maps from the field. Maps are resolved, and they, the constructions
/// and the schemes are among the group's.
class HashSteps {
 public:
  virtual ~HashSteps() = default;

  /// `dst` is not empty, and may be longer than 255 bytes.
  virtual Points hash(const MessageBlock& messages, std::string_view dst, Map map,
                      Construction construction) = 0;
  /// Elements as `Engine::map` takes them, each below p. Needs `takes_field_element`.
  virtual Points map(ByteView elements, Map map) = 0;
  /// For points of the subgroup.
  virtual Encoded encode(const Points& points, const EncodeRequest& request) = 0;
  /// The points are in the subgroup, except on Curve25519, where they keep their low-order part.
  virtual Points decode(ByteView strings, Scheme scheme) = 0;
  /// Fills `secrets` with secret keys, back to back, and wipes every other copy of them.
  virtual KeyPairs keygen(std::span<std::uint8_t> secrets, const EncodeRequest& request) = 0;
};

/// The group must be built, and have the steps asked for.
class Worker {
 public:
  virtual ~Worker() = default;
  virtual PointSteps& point_steps(Group group) = 0;
  virtual SumSteps& sum_steps(Group group) = 0;
  virtual HashSteps& hash_steps(Group group) = 0;
  /// Until it is replaced, or null. A worker whose step was abandoned must not be used again.
  virtual void observe(Observer* /*observer*/) {}
};

enum class Driver : std::uint8_t { scalar, ifma, cuda };

/// Whether this build has AVX-512 IFMA code and this processor runs it.
bool ifma_available();

struct CudaDevices {
  bool built = false;
  std::vector<DeviceInfo> devices;
  std::string problem;  ///< Why there are none.
};

/// Starts the CUDA runtime. Does not throw where there is no driver.
CudaDevices cuda_devices();
/// Includes what our own pool keeps for reuse.
std::uint64_t cuda_free_memory(int device);
/// Waits for a caller's `cudaStream_t`. Some handles differ by thread, so call it on the caller's.
void cuda_wait_for(int device, void* stream);
/// Copies a caller's memory from a device, on any thread.
void cuda_read(int device, const void* resident, std::span<std::uint8_t> host);

/// A CUDA worker makes its device the thread's current one. On a thread that belongs to the
/// application, this does so first and puts the old one back. It does nothing for `device` -1.
class OnDevice {
 public:
  explicit OnDevice(int device);
  OnDevice(const OnDevice&) = delete;
  OnDevice& operator=(const OnDevice&) = delete;
  ~OnDevice();

 private:
  [[maybe_unused]] int before_ = -1;
};

/// The most pinned host memory that a CUDA worker holds.
inline constexpr std::size_t staging_bytes = std::size_t{4} << 20;

/// Cheap on the host. `device` matters only to `Driver::cuda`.
std::unique_ptr<Worker> make_worker(Driver driver, int device = 0);

}  // namespace pointmill::kernels
