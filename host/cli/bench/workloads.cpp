#include "host/cli/bench/workloads.hpp"

#include <array>
#include <limits>
#include <optional>
#include <utility>

#include "host/cli/arguments/values.hpp"
#include "host/cli/bench/pairing_workloads.hpp"
#include "host/cli/bench/proof_workloads.hpp"
#include "host/cli/bench/request_workload.hpp"
#include "host/cli/bench/result_checks.hpp"
#include "host/cli/bench/signature_workloads.hpp"
#include "pointmill/error.hpp"

namespace pointmill::cli {
namespace {

constexpr PointFormat uncompressed{.form = Form::uncompressed};

/// The setting, in the terms that workloads use.
class Basics : public Workload {
 protected:
  explicit Basics(const WorkloadSetting& setting)
      : engine(setting.engine),
        options(setting.options),
        count(setting.count),
        group(options.group),
        compressed(compressed_format(group)),
        chosen_format(options.uncompressed ? uncompressed : compressed) {}

  [[nodiscard]] Bytes make_points(const PointFormat& format) const {
    return engine.generate(group, count, {.seed = options.seed, .output = format});
  }

  Engine& engine;
  const WorkloadOptions& options;
  std::size_t count;
  Group group;
  PointFormat compressed;
  PointFormat chosen_format;
};

class Hash : public Basics {
 public:
  explicit Hash(const WorkloadSetting& setting) : Basics(setting) {}
  void run() override { points_ = engine.hash(group, messages_.views(), hashing_); }
  [[nodiscard]] ByteView outcome() const override { return points_; }
  void check() override { check_hashes(group, messages_, hashing_, points_); }
  [[nodiscard]] Details details() const override {
    return {{"map", to_string(resolve_map(group, hashing_.map, hashing_.construction))},
            {"construction", to_string(hashing_.construction)}};
  }

 private:
  Messages messages_{count};
  HashOptions hashing_{.dst = "POINTMILL-BENCH",
                       .construction = options.hashing.construction,
                       .output = chosen_format,
                       .map = options.hashing.map};
  Bytes points_;
};

class MapElements : public Basics {
 public:
  explicit MapElements(const WorkloadSetting& setting) : Basics(setting) {}
  void run() override { points_ = engine.map(group, elements_, mapping_); }
  [[nodiscard]] ByteView outcome() const override { return points_; }
  void check() override { check_images(group, elements_, mapping_, points_); }
  [[nodiscard]] Details details() const override {
    return {{"map", to_string(resolve_map(group, mapping_.map))}};
  }

 private:
  Bytes elements_ = make_elements(group, count);
  MapOptions mapping_{.output = chosen_format, .map = options.hashing.map};
  Bytes points_;
};

template <Membership Trust>
class Decompress : public Basics {
 public:
  explicit Decompress(const WorkloadSetting& setting) : Basics(setting) {}
  void run() override { result_ = convert(points_, compressed, uncompressed); }
  [[nodiscard]] ByteView outcome() const override { return result_; }
  void check() override {
    // Curve25519's compressed points have no sign to bring back.
    const bool right = group == Group::curve25519
                           ? convert(result_, uncompressed, compressed) == points_
                           : result_ == make_points(uncompressed);
    require_result(right, "decompress", "the points are not those that were compressed");
  }

 private:
  Bytes convert(ByteView points, const PointFormat& from, const PointFormat& to) {
    return engine.convert(
        group, points,
        {.format = from, .output = to, .checks = options.checks, .membership = Trust});
  }

  Bytes points_ = make_points(compressed);
  Bytes result_;
};

class Validate : public Basics {
 public:
  explicit Validate(const WorkloadSetting& setting, bool always_uncompressed = false)
      : Basics(setting), format_(always_uncompressed ? uncompressed : chosen_format) {}
  void run() override {
    report_ = validate();
    check_report(report_, count, {});
  }
  void check() override {
    const auto planted = plant_bad_points(engine, group, format_, points_);
    checks_ = strong_enough(checks_);
    check_report(validate(), count, planted);
  }
  [[nodiscard]] Details details() const override {
    return {{"method", to_string(report_.method)},
            {"soundness_bits", std::uint64_t{report_.soundness_bits}},
            {"error_log2", report_.error_log2},
            {"compressed", format_ == compressed}};
  }

 private:
  Report validate() {
    return engine.validate(group, points_, {.format = format_, .checks = checks_});
  }

  PointFormat format_;
  Checks checks_ = options.checks;
  Bytes points_ = make_points(format_);
  Report report_;
};

class Subgroup : public Validate {
 public:
  explicit Subgroup(const WorkloadSetting& setting) : Validate(setting, true) {}
};

class Msm : public Basics {
 public:
  explicit Msm(const WorkloadSetting& setting) : Basics(setting) {
    if (passes_ > std::numeric_limits<std::ptrdiff_t>::max() / scalar_size / count) {
      throw Error(ErrorKind::memory, "the scalars of such a batch cannot fit in memory");
    }
    scalars_ = generate_scalars(group, count * passes_, options.seed, options.distribution);
    if (const auto budget = options.precompute_bytes) {
      bases_ = engine.prepare(
          group, points_,
          {.format = msm_.format, .membership = msm_.membership, .precompute_bytes = *budget});
    }
  }
  void run() override {
    sums_ = bases_ ? engine.msm(*bases_, scalars_, msm_.sums)
                   : engine.msm(group, points_, scalars_, msm_);
  }
  [[nodiscard]] ByteView outcome() const override { return sums_; }
  void check() override { check_sums(engine, group, points_, scalars_, msm_, sums_); }
  [[nodiscard]] std::uint64_t passes() const override { return passes_; }
  [[nodiscard]] Details details() const override {
    const auto distribution = static_cast<std::size_t>(options.distribution);
    Details members{{"batch", passes_}, {"distribution", distribution_names[distribution]}};
    if (bases_) members.emplace_back("prepared_bytes", bases_->memory_bytes());
    return members;
  }

 private:
  std::uint64_t passes_ = options.sums.batch;
  MsmOptions msm_{.format = uncompressed,
                  .membership = Membership::vouched_unchecked,
                  .sums = {.batch = passes_, .window_bits = options.sums.window_bits}};
  Bytes points_ = make_points(uncompressed);
  Bytes scalars_;
  std::optional<Bases> bases_;
  Bytes sums_;
};

/// Each direction is checked by the other.
class RoundTrip : public Basics {
 public:
  [[nodiscard]] Details details() const override { return {{"scheme", to_string(scheme)}}; }

 protected:
  using Basics::Basics;

  void encode() {
    strings = engine.encode(group, points,
                            {.format = format, .checks = options.checks, .scheme = scheme});
  }
  void decode() { decoded = engine.decode(group, strings, {.output = format, .scheme = scheme}); }
  void compare() const { check_round_trip(group, format, points, decoded); }

  Scheme scheme = options.scheme.value_or(Scheme::squared);
  PointFormat format = chosen_format;
  Bytes points;
  Bytes strings;
  Bytes decoded;
};

class Encode : public RoundTrip {
 public:
  explicit Encode(const WorkloadSetting& setting) : RoundTrip(setting) {
    string_size(group, scheme);  // Refuses a scheme that the group lacks.
    if (scheme == Scheme::elligator2) {
      throw Error(ErrorKind::usage,
                  "half of all points have no elligator2 string; time keygen instead of encode");
    }
    points = make_points(format);
  }
  void run() override { encode(); }
  void check() override {
    decode();
    compare();
  }
};

class Decode : public RoundTrip {
 public:
  explicit Decode(const WorkloadSetting& setting) : RoundTrip(setting) {
    string_size(group, scheme);
    if (scheme != Scheme::elligator2) {
      points = make_points(format);
      encode();
      return;
    }
    PublicKeys keys(key_layout(group, scheme), engine.keygen(group, count, {scheme}));
    points = engine.convert(group, keys.points, {.output = format});
    strings = std::move(keys.strings);
  }
  void run() override { decode(); }
  [[nodiscard]] ByteView outcome() const override { return decoded; }
  void check() override { compare(); }
};

class Keygen : public Basics {
 public:
  explicit Keygen(const WorkloadSetting& setting) : Basics(setting) {}
  void run() override { records_ = engine.keygen(group, count, {layout_.scheme}); }
  void check() override { check_keys(engine, group, layout_.scheme, count, {layout_, records_}); }
  [[nodiscard]] Details details() const override { return {{"scheme", to_string(layout_.scheme)}}; }

 private:
  KeyLayout layout_ = key_layout(group, options.scheme);
  SecretBytes records_;
};

const GroupInfo& about(const WorkloadOptions& options) { return info(options.group); }
bool always(const WorkloadOptions&) { return true; }
bool can_hash(const WorkloadOptions& options) { return about(options).has_hash; }
bool can_sum(const WorkloadOptions& options) { return about(options).has_msm; }
bool can_map(const WorkloadOptions& options) {
  return can_hash(options) && can_sum(options) &&
         takes_field_element(options.group, options.hashing.map);
}
bool can_sign(const WorkloadOptions& options) {
  return about(options).curve.starts_with("ternary");
}
bool can_decode(const WorkloadOptions& options) { return !about(options).schemes.empty(); }
bool can_encode(const WorkloadOptions& options) {
  return can_decode(options) && options.scheme != Scheme::elligator2;
}
bool can_make_keys(const WorkloadOptions& options) { return !about(options).key_schemes.empty(); }

template <class Kind>
std::unique_ptr<Workload> prepare(const WorkloadSetting& setting) {
  return std::make_unique<Kind>(setting);
}

constexpr auto operations = std::to_array<Operation>({
    {"hash", can_hash, prepare<Hash>},
    {"decompress", always, prepare<Decompress<Membership::vouched_unchecked>>},
    {"subgroup", always, prepare<Subgroup>},
    {"validate", always, prepare<Validate>},
    {"msm", can_sum, prepare<Msm>},
    {"encode", can_encode, prepare<Encode>},
    {"decode", can_decode, prepare<Decode>},
    {"keygen", can_make_keys, prepare<Keygen>},
    {"pairing", can_pair, prepare_pairing, Operation::Kind::main, 10},
    {"signatures", can_verify_signatures, prepare_signatures, Operation::Kind::main, 11},
    {"ntt", can_transform, prepare_ntt},
    {"prove", can_prove, prepare_proving, Operation::Kind::main, 14},
    {"map", can_map, prepare<MapElements>, Operation::Kind::extra},
    {"convert", always, prepare<Decompress<Membership::tested>>, Operation::Kind::extra},
    {"requests", always, prepare_requests, Operation::Kind::extra},
    {"sign", can_sign, prepare_signing, Operation::Kind::signature, 3},
    {"verify", can_sign, prepare_verifying, Operation::Kind::signature, 3},
});

}  // namespace

std::span<const Operation> bench_operations() { return operations; }

}  // namespace pointmill::cli
