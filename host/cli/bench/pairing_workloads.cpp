#include "host/cli/bench/pairing_workloads.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "host/cli/bench/result_checks.hpp"
#include "pointmill/error.hpp"

namespace pointmill::cli {
namespace {

/// Needs `has_pairing`.
Group group_on_curve(Group any, unsigned degree) {
  return std::ranges::find_if(groups(),
                              [&](const GroupInfo& each) {
                                return each.curve == info(any).curve && each.degree == degree;
                              })
      ->group;
}

/// Each pair is followed by its inverse, so the product is 1 unless their number is odd.
class PairingProduct : public Workload {
 public:
  explicit PairingProduct(const WorkloadSetting& setting)
      : engine_(setting.engine), group_(setting.options.group), count_(setting.count) {
    engine_.check_pairings(group_, {}, {});  // Refuses a group that has no pairing.
    g1_ = doubled_points(group_on_curve(group_, 1), setting.options.seed);
    g2_ = doubled_points(group_on_curve(group_, 2), setting.options.seed);
  }

  void run() override { require_products({count_ % 2 == 0}); }
  void check() override {
    const std::uint64_t rest = count_ < 2 ? 0 : count_ - 2;
    options_.lengths = {1, count_ - 1 - rest, rest};
    require_products({false, count_ < 2, rest % 2 == 0});
  }

 private:
  /// Each point twice. In G1 the second is negated, by the sign flag of its default encoding.
  [[nodiscard]] Bytes doubled_points(Group group, std::uint64_t seed) const {
    const Bytes points = engine_.generate(group, (count_ + 1) / 2, {.seed = seed});
    const std::size_t size = point_size(group);
    const std::uint8_t sign_flag = group == Group::bn254_g1 ? 0x40 : 0x20;
    Bytes twice;
    for (std::size_t i = 0; i < count_; ++i) {
      const ByteView point = record(points, size, i / 2);
      twice.insert(twice.end(), point.begin(), point.end());
      if (i % 2 == 1 && info(group).degree == 1) twice[i * size] ^= sign_flag;
    }
    return engine_.convert(group, twice,
                           {.output = options_.g1_format, .membership = options_.membership});
  }

  void require_products(const std::vector<bool>& expected) {
    require_result(engine_.check_pairings(group_, g1_, g2_, options_) == expected, "pairing",
                   "a product is 1 that should not be, or the reverse");
  }

  Engine& engine_;
  Group group_;
  std::size_t count_;
  PairingOptions options_{.g1_format = {.form = Form::uncompressed},
                          .g2_format = {.form = Form::uncompressed},
                          .membership = Membership::vouched_unchecked};
  Bytes g1_;
  Bytes g2_;
};

class SignatureChecks : public Workload {
  static constexpr Group g1 = Group::bls12_381_g1;
  static constexpr Group g2 = Group::bls12_381_g2;
  static constexpr std::array<std::uint8_t, 48> generator{
      0x97, 0xf1, 0xd3, 0xa7, 0x31, 0x97, 0xd7, 0x94, 0x26, 0x95, 0x63, 0x8c,
      0x4f, 0xa9, 0xac, 0x0f, 0xc3, 0x68, 0x8c, 0x4f, 0x97, 0x74, 0xb9, 0x05,
      0xa1, 0x4e, 0x3a, 0x3f, 0x17, 0x1b, 0xac, 0x58, 0x6c, 0x55, 0xe8, 0x3f,
      0xf9, 0x7a, 0x1a, 0xef, 0xfb, 0x3a, 0xf0, 0x0a, 0xdb, 0x22, 0xc6, 0xbb};

 public:
  explicit SignatureChecks(const WorkloadSetting& setting)
      : engine_(setting.engine),
        count_(setting.count),
        options_{.checks = setting.options.checks},
        messages_(count_) {
    const Bytes secrets = generate_scalars(g1, count_, setting.options.seed);
    const MsmOptions each{.membership = Membership::vouched_unchecked, .sums = {.batch = count_}};
    keys_ = engine_.msm(g1, generator, secrets, each);
    signatures_ =
        engine_.msm(g2, engine_.hash(g2, messages_.views(), {.dst = options_.dst}), secrets, each);
  }

  void run() override { check_report(verify(), count_, {}); }
  void check() override {
    constexpr std::uint8_t sign_flag = 0x20;
    const std::vector<std::uint64_t> planted = spread(count_, 3);
    for (const std::uint64_t index : planted) signatures_[index * point_size(g2)] ^= sign_flag;
    options_.checks = strong_enough(options_.checks);
    check_report(verify(), count_, planted);
  }
  [[nodiscard]] Details details() const override {
    return {{"soundness_bits", std::uint64_t{options_.checks.soundness_bits}}};
  }

 private:
  Report verify() {
    return engine_.verify_signatures(keys_, messages_.views(), signatures_, options_);
  }

  Engine& engine_;
  std::size_t count_;
  SignatureOptions options_;
  Messages messages_;
  Bytes keys_;
  Bytes signatures_;
};

}  // namespace

bool can_pair(const WorkloadOptions& options) {
  const GroupInfo& group = info(options.group);
  return group.has_pairing && group.degree == 1 && info(group_on_curve(group.group, 2)).built;
}

bool can_verify_signatures(const WorkloadOptions& options) {
  return options.group == Group::bls12_381_g1 && can_pair(options);
}

std::unique_ptr<Workload> prepare_pairing(const WorkloadSetting& setting) {
  return std::make_unique<PairingProduct>(setting);
}

std::unique_ptr<Workload> prepare_signatures(const WorkloadSetting& setting) {
  const Group group = setting.options.group;
  if (info(group).curve != info(Group::bls12_381_g1).curve) {
    throw Error(ErrorKind::usage,
                "signatures are on bls12-381, not on " + std::string(to_string(group)));
  }
  return std::make_unique<SignatureChecks>(setting);
}

}  // namespace pointmill::cli
