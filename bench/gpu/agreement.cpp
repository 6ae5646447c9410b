#include <algorithm>
#include <bit>
#include <string_view>

#include "bench/gpu/steps.hpp"
#include "host/cli/arguments/values.hpp"
#include "host/cli/bench/proof_workloads.hpp"
#include "host/cli/bench/result_checks.hpp"
#include "host/cli/bench/sample_circuit.hpp"
#include "pointmill/prover.hpp"

namespace pointmill::bench {
namespace {

constexpr PointFormat uncompressed{.form = Form::uncompressed};

class Agreement {
 public:
  void check(Group group, unsigned log2n) {
    group_ = group;
    // The processor must keep up: G2 costs it three times as much, and a hash ten.
    const unsigned less = info(group).degree == 1 ? 0 : 2;
    check_points(smaller_count(log2n, less));
    if (info(group).has_hash) check_hashing(smaller_count(log2n, less + 4));
    if (!info(group).schemes.empty()) check_strings(smaller_count(log2n, less + 4));
    const cli::WorkloadOptions options{.group = group};
    if (cli::can_transform(options)) check_ntt(std::bit_floor(smaller_count(log2n, 0)));
    if (cli::can_prove(options)) check_proof(smaller_count(log2n, 6));
  }

 private:
  void passed(std::string_view operation, std::size_t count) const {
    print_row({std::string(to_string(group_)), std::string(operation), cli::with_commas(count),
               "the same"});
  }

  /// Returns what `work(engine)` gives on both.
  template <class Work>
  auto same(std::string_view operation, std::size_t count, const Work& work) {
    auto result = work(gpu_);
    cli::require_result(result == work(host_), operation, "CUDA and the processor differ");
    passed(operation, count);
    return result;
  }

  void check_points(std::size_t count) {
    const PointFormat compressed = compressed_format(group_);
    const Bytes packed = same("generate", count, [&](Engine& engine) {
      return engine.generate(group_, count, {.output = compressed});
    });
    const Bytes points = same("validate and decompress", count, [&](Engine& engine) {
      return engine.convert(group_, packed, {.format = compressed, .output = uncompressed});
    });

    Bytes damaged = points;
    const auto planted = cli::plant_bad_points(host_, group_, uncompressed, damaged);
    same("find bad points", count, [&](Engine& engine) {
      const Report report = engine.validate(group_, damaged, {.format = uncompressed});
      cli::check_report(report, count, planted);
      return report.invalid;
    });
    if (info(group_).has_msm) check_sums(points, count);
  }

  void check_sums(ByteView points, std::size_t count) {
    constexpr Membership vouched = Membership::vouched_unchecked;
    for (std::size_t i = 0; i < cli::distribution_names.size(); ++i) {
      const Bytes scalars = generate_scalars(group_, count, 0, static_cast<Distribution>(i));
      const Bytes sum =
          same(cli::concat("msm, ", cli::distribution_names[i]), count, [&](Engine& engine) {
            return engine.msm(group_, points, scalars,
                              {.format = uncompressed, .membership = vouched});
          });
      if (static_cast<Distribution>(i) != Distribution::uniform) continue;
      const Bases bases = gpu_.prepare(
          group_, points,
          {.format = uncompressed, .membership = vouched, .precompute_bytes = 3 * points.size()});
      cli::require_result(gpu_.msm(bases, scalars) == sum, "msm",
                          "prepared bases give another sum");
      passed("msm, prepared bases", count);
    }
  }

  void check_hashing(std::size_t count) {
    const cli::Messages messages(count);
    same("hash", count, [&](Engine& engine) {
      return engine.hash(group_, messages.views(), {.dst = "POINTMILL-BENCH"});
    });
  }

  /// Strings are random, so the processor decodes those of CUDA.
  void check_strings(std::size_t count) {
    const Bytes points = host_.generate(group_, count);
    const Bytes strings = gpu_.encode(group_, points);
    const Bytes decoded =
        same("decode", count, [&](Engine& engine) { return engine.decode(group_, strings); });
    cli::check_round_trip(group_, {}, points, decoded);
    passed("encode", count);
  }

  void check_ntt(std::size_t count) {
    const Bytes scalars = generate_scalars(group_, count);
    const NttOptions inverse{.inverse = true, .coset = generate_scalars(group_, 1, 1)};
    same("ntt", count, [&](Engine& engine) { return engine.ntt(group_, scalars); });
    same("inverse ntt on a coset", count,
         [&](Engine& engine) { return engine.ntt(group_, scalars, inverse); });
  }

  /// Proofs are random, so the processor verifies that of CUDA.
  void check_proof(std::size_t count) {
    const cli::SampleCircuit circuit(host_, group_, count, 0, Distribution::uniform);
    const Prover prover(gpu_, circuit.path());
    const Proof proof = prover.prove(circuit.witness());
    cli::require_result(
        host_.verify_proof(prover.verifying_key(), proof, {.allow_insecure_key = true}).valid(),
        "prove", "the processor refuses the proof");
    passed("prove", prover.wires());
  }

  Engine gpu_{{.backend = Backend::cuda}};
  Engine host_{{.backend = Backend::cpu}};
  Group group_{};
};

}  // namespace

void check_agreement(std::span<const Group> groups, unsigned log2n) {
  Agreement agreement;
  print_header({"group", "operation", "items", "CUDA and the processor give"});
  for (const Group group : groups) agreement.check(group, log2n);
}

}  // namespace pointmill::bench
