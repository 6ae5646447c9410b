#include "host/cli/bench/proof_workloads.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include "host/cli/bench/result_checks.hpp"
#include "host/cli/bench/sample_circuit.hpp"
#include "pointmill/error.hpp"
#include "pointmill/prover.hpp"

namespace pointmill::cli {
namespace {

class Transforming : public Workload {
 public:
  explicit Transforming(const WorkloadSetting& setting)
      : engine_(setting.engine),
        options_(setting.options),
        size_(std::bit_ceil(setting.count)),
        transform_{.batch = options_.sums.batch} {
    ntt_generator(options_.group);  // Refuses a group that has no NTT.
    if (transform_.batch > std::numeric_limits<std::ptrdiff_t>::max() / scalar_size / size_) {
      throw Error(ErrorKind::memory, "the scalars of such a batch cannot fit in memory");
    }
    scalars_ = generate_scalars(options_.group, size_ * transform_.batch, options_.seed);
  }

  /// Each run transforms the result of the one before.
  void run() override { engine_.ntt_in_place(options_.group, scalars_, transform_); }

  /// One more run is compared with the scalar back end on its last vector, and then undone.
  void check() override {
    const Bytes result = engine_.ntt(options_.group, scalars_, transform_);
    const std::size_t bytes = size_ * scalar_size;
    const Bytes expected =
        Engine({.backend = Backend::scalar}).ntt(options_.group, ByteView(scalars_).last(bytes));
    require_result(std::ranges::equal(ByteView(result).last(bytes), expected), "ntt",
                   "the scalar back end gives other values");
    transform_.inverse = true;
    require_result(engine_.ntt(options_.group, result, transform_) == scalars_, "ntt",
                   "the inverse does not bring the scalars back");
  }

  [[nodiscard]] std::uint64_t passes() const override { return transform_.batch; }
  [[nodiscard]] Details details() const override {
    return {{"batch", transform_.batch}, {"size", std::uint64_t{size_}}};
  }

 private:
  Engine& engine_;
  const WorkloadOptions& options_;
  std::size_t size_;
  NttOptions transform_;
  Bytes scalars_;
};

class Proving : public Workload {
 public:
  explicit Proving(const WorkloadSetting& setting)
      : circuit_(setting.engine, setting.options.group, setting.count, setting.options.seed,
                 setting.options.distribution),
        prover_(setting.engine, circuit_.path()) {}

  void run() override { proof_ = prover_.prove(circuit_.witness()); }
  void check() override {
    // The sample key has beta = delta.
    require_result(Engine({.backend = Backend::scalar})
                       .verify_proof(prover_.verifying_key(), proof_, {.allow_insecure_key = true})
                       .valid(),
                   "prove", "the scalar back end refuses the proof");
  }

 private:
  SampleCircuit circuit_;
  Prover prover_;
  Proof proof_;
};

}  // namespace

bool can_transform(const WorkloadOptions& options) {
  return info(options.group).has_ntt && info(options.group).degree == 1;
}

bool can_prove(const WorkloadOptions& options) {
  return (options.group == Group::bn254_g1 && info(Group::bn254_g2).built) ||
         (options.group == Group::bls12_381_g1 && info(Group::bls12_381_g2).built);
}

std::unique_ptr<Workload> prepare_ntt(const WorkloadSetting& setting) {
  return std::make_unique<Transforming>(setting);
}

std::unique_ptr<Workload> prepare_proving(const WorkloadSetting& setting) {
  if (!can_prove(setting.options)) {
    throw Error(ErrorKind::usage,
                "proofs need bn254-g1 or bls12-381-g1, in a build with both groups of the curve");
  }
  return std::make_unique<Proving>(setting);
}

}  // namespace pointmill::cli
