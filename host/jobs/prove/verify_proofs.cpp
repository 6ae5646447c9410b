#include "host/jobs/prove/verify_proofs.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "host/formats/wording.hpp"
#include "host/jobs/arguments.hpp"
#include "host/jobs/validate/point_pass.hpp"
#include "host/scheduler/resident_job.hpp"
#include "host/types/bytes.hpp"
#include "host/types/pairing_groups.hpp"
#include "kernels/api/fr.hpp"
#include "kernels/api/pairing_steps.hpp"

namespace pointmill::jobs {
namespace {

/// Proofs that share one test. A bad one has the others tested again, one by one.
constexpr std::size_t proofs_in_run = 64;
constexpr unsigned most_weight_bits = 248;

/// Some proofs and their key, on one worker. In G1 they lie as alpha, IC, each c and each a; in G2
/// as beta, gamma, delta and each b.
class ProofBatch {
 public:
  ProofBatch(kernels::Worker& worker, const VerifyingKey& key, std::span<const Proof> proofs)
      : worker_(worker),
        group_(key.group),
        proofs_(proofs),
        inputs_(key.inputs.size() / key.alpha.size()),
        faults_(proofs.size()) {
    Bytes records = key.alpha;
    append(records, key.inputs);
    for (const Proof& proof : proofs) append(records, proof.c);
    for (const Proof& proof : proofs) append(records, proof.a);
    g1_ = read(group_, records, 1 + inputs_);
    records = key.beta;
    append(records, key.gamma);
    append(records, key.delta);
    for (const Proof& proof : proofs) append(records, proof.b);
    g2_ = read(g2_of(group_), records, key_pairs);
    for (std::size_t i = 0; i < proofs.size(); ++i) {
      for (std::size_t j = 1; j < inputs_; ++j) {
        if (!kernels::Fr::is_reduced(group_, input(i, j))) blame(i, Reason::bad_public_input);
      }
    }
  }

  std::vector<std::optional<Reason>> judge(const kernels::Key& randomness, unsigned weight_bits) {
    kernels::Indices suspects;
    for (std::uint32_t i = 0; i < faults_.size(); ++i) {
      if (!faults_[i]) suspects.push_back(i);
    }
    if (weight_bits > 0 && suspects.size() > 1) {
      suspects = failing(suspects, proofs_in_run, random_weights(randomness, weight_bits));
    }
    if (!suspects.empty()) {
      for (const std::uint32_t i : failing(suspects, 1, {})) blame(i, Reason::bad_proof);
    }
    return faults_;
  }

 private:
  static constexpr std::uint32_t key_pairs = 3;

  void blame(std::size_t proof, Reason reason) {
    if (!faults_[proof]) faults_[proof] = reason;
  }

  /// Validates those after the key's.
  kernels::Points read(Group group, ByteView records, std::size_t of_key) {
    using enum kernels::ReadStatus;
    kernels::PointSteps& steps = worker_.point_steps(group);
    const PointFormat format = resolve(group, proof_format);
    kernels::Points points = steps.allocate(records.size() / format.stride);
    const std::vector<kernels::ReadStatus> statuses = steps.read(records, format, points);
    for (std::size_t i = 0; of_key + i < points.size(); ++i) {
      const kernels::ReadStatus status = statuses[of_key + i];
      if (status == infinity) blame(i % proofs_.size(), Reason::infinity);
      if (status == bad_encoding) blame(i % proofs_.size(), Reason::bad_encoding);
      if (status == not_on_curve) blame(i % proofs_.size(), Reason::not_on_curve);
    }
    for (const std::uint32_t i : steps.exact_test(points.slice(of_key, points.size() - of_key))) {
      blame(i % proofs_.size(), Reason::not_in_subgroup);
    }
    return points;
  }

  /// Public input `wire`, from 1.
  [[nodiscard]] ByteView input(std::size_t proof, std::size_t wire) const {
    return ByteView(proofs_[proof].public_inputs).subspan((wire - 1) * scalar_size, scalar_size);
  }

  /// One big-endian scalar for each proof.
  [[nodiscard]] Bytes random_weights(const kernels::Key& randomness, unsigned bits) const {
    Bytes weights(proofs_.size() * scalar_size);
    kernels::fill_from_key(randomness, 0, weights);
    for (std::size_t at = 0; at < weights.size(); at += scalar_size) {
      std::fill_n(&weights[at], scalar_size - ((bits + 7) / 8), 0);
    }
    return weights;
  }

  /// The members of those runs of `length` chosen proofs for which, with weights w, the product of
  /// e(w a, b) is not e(sum w alpha, beta) e(sum w X, gamma) e(sum w c, delta). No weights means 1.
  kernels::Indices failing(std::span<const std::uint32_t> chosen, std::size_t length,
                           ByteView weights) {
    using kernels::Fr;
    const auto first_c = static_cast<std::uint32_t>(1 + inputs_);
    const auto count = static_cast<std::uint32_t>(chosen.size());
    const auto run_at = [&](std::size_t first) {
      return chosen.subspan(first, std::min(length, count - first));
    };
    Bytes scalars;
    Bytes chosen_weights;
    std::vector<kernels::Row> rows;
    kernels::Indices bases(first_c);
    std::iota(bases.begin(), bases.end(), 0);
    kernels::Indices a_order;
    kernels::Indices g1_order;  // Into each w a, followed by the rows' sums.
    kernels::Indices g2_order;
    kernels::Indices ends;
    for (std::uint32_t first = 0; first < count; first += static_cast<std::uint32_t>(length)) {
      std::vector<Fr> of_inputs(inputs_, Fr(group_, 0));
      for (const std::uint32_t i : run_at(first)) {
        const Fr weight = weights.empty()
                              ? Fr(group_, 1)
                              : Fr::read(group_, weights.subspan(i * scalar_size, scalar_size));
        of_inputs[0] = of_inputs[0] - weight;
        for (std::size_t j = 1; j < inputs_; ++j) {
          of_inputs[j] = of_inputs[j] - (weight * Fr::read(group_, input(i, j)));
        }
        append(chosen_weights, weight.bytes());
        append(scalars, (-weight).bytes());
        bases.push_back(first_c + i);
        g1_order.push_back(static_cast<std::uint32_t>(a_order.size()));
        a_order.push_back(static_cast<std::uint32_t>(first_c + proofs_.size() + i));
        g2_order.push_back(key_pairs + i);
      }
      for (const Fr& scalar : of_inputs) append(scalars, scalar.bytes());
      append(scalars, of_inputs[0].bytes());
      const kernels::Row with_key[key_pairs] = {
          {0, 1},
          {1, first_c - 1},
          {first_c + first, static_cast<std::uint32_t>(run_at(first).size())}};
      for (std::uint32_t pair = key_pairs; pair-- > 0;) {
        g1_order.push_back(count + static_cast<std::uint32_t>(rows.size()));
        g2_order.push_back(pair);
        rows.push_back(with_key[pair]);
      }
      ends.push_back(static_cast<std::uint32_t>(g1_order.size()));
    }

    kernels::PointSteps& steps = worker_.point_steps(group_);
    auto& pairings = worker_.steps<kernels::PairingSteps>(group_);
    const kernels::ScalarView view{
        scalars.data(), scalars.size() / scalar_size, {.stride = scalar_size}};
    const kernels::Points a = steps.gather(g1_, a_order);
    const kernels::Points left = steps.allocate(count + rows.size());
    steps.copy(weights.empty() ? a : steps.multiply(a, chosen_weights), left.slice(0, count));
    steps.copy(worker_.sum_steps(group_)
                   .msm({steps.gather(g1_, bases), bases.size()}, view, rows, {})
                   .sums,
               left.slice(count, rows.size()));

    kernels::Indices members;
    for (const std::uint32_t run : pairings.failing_products(
             steps.gather(left, g1_order), worker_.point_steps(g2_of(group_)).gather(g2_, g2_order),
             ends)) {
      std::ranges::copy(run_at(run * length), std::back_inserter(members));
    }
    return members;
  }

  kernels::Worker& worker_;
  Group group_;
  std::span<const Proof> proofs_;
  std::size_t inputs_;  ///< With the constant 1.
  std::vector<std::optional<Reason>> faults_;
  kernels::Points g1_;
  kernels::Points g2_;
};

void require_one_point(ByteView record, Group group, const std::string& name) {
  const std::size_t size = point_size(group, proof_format);
  if (record.size() == size) return;
  throw Error(ErrorKind::input,
              formats::concat(name, " has ", counted(record.size(), "byte"),
                              ", but an uncompressed point of ", to_string(group), " has ", size));
}

/// Returns the number of public inputs.
std::size_t require_valid_key(Context& context, const VerifyingKey& key) {
  require_operation(key.group, "Groth16",
                    [](const GroupInfo& about) { return about.has_pairing && about.degree == 1; });
  const auto validate = [&](const std::string& name, ByteView records, Group group) {
    if (name != "IC" || records.empty()) require_one_point(records, group, "the key's " + name);
    const PointFormat format = resolve(group, proof_format);
    const Records points = whole_records(records, format.stride, "points");
    PointQueue queue({{name, group, false}, 0, format, points}, points.count, "the verifying key");
    require_all_valid(
        run_pass(context, queue, {.checks = {.method = Method::exact}, .reports_progress = false}),
        queue);
    return points.count;
  };
  validate("alpha", key.alpha, key.group);
  validate("beta", key.beta, g2_of(key.group));
  validate("gamma", key.gamma, g2_of(key.group));
  validate("delta", key.delta, g2_of(key.group));
  return validate("IC", key.inputs, key.group) - 1;
}

void require_shape(const Proof& proof, const std::string& name, Group group, std::size_t inputs) {
  using formats::concat;
  if (proof.group != group) {
    throw Error(ErrorKind::input, concat(name, " is in ", to_string(proof.group),
                                         ", but the key is in ", to_string(group)));
  }
  require_one_point(proof.a, group, "a of " + name);
  require_one_point(proof.b, g2_of(group), "b of " + name);
  require_one_point(proof.c, group, "c of " + name);
  const std::size_t given = whole_records(proof.public_inputs, scalar_size, "public inputs").count;
  if (given != inputs) {
    throw Error(ErrorKind::input, concat(name, " has ", counted(given, "public input"),
                                         ", but the key takes ", inputs));
  }
}

/// Two of beta, gamma and delta that are equal up to sign let anyone make a proof from the key.
void refuse_forgeable_key(const VerifyingKey& key, const ProofOptions& options, Report& report) {
  (options.allow_insecure_key ? report.not_checked : report.checks).push_back(Check::known_secret);
  if (options.allow_insecure_key) return;
  const auto compare = [&](std::string_view left, ByteView a, std::string_view right, ByteView b,
                           std::string_view remedy) {
    if (!std::ranges::equal(a.first(a.size() / 2), b.first(b.size() / 2))) return;
    report.problems.push_back(
        {.check = Check::known_secret,
         .message = formats::concat("the key has ", left, std::ranges::equal(a, b) ? " = " : " = -",
                                    right, ", so anyone can prove anything under it; ", remedy)});
  };
  compare("gamma", key.gamma, "delta", key.delta,
          "a key needs a contribution (snarkjs zkey contribute)");
  constexpr std::string_view new_setup = "make it again from a setup that has contributions";
  compare("beta", key.beta, "gamma", key.gamma, new_setup);
  compare("beta", key.beta, "delta", key.delta, new_setup);
}

}  // namespace

std::vector<std::optional<Reason>> judge_proofs(kernels::Worker& worker, const VerifyingKey& key,
                                                std::span<const Proof> proofs,
                                                const kernels::Key& randomness,
                                                unsigned weight_bits) {
  return ProofBatch(worker, key, proofs).judge(randomness, weight_bits);
}

Report verify_proofs(Context& context, const VerifyingKey& key, std::span<const Proof> proofs,
                     const ProofOptions& options) {
  require_valid({.soundness_bits = options.soundness_bits});
  const std::size_t inputs = require_valid_key(context, key);
  for (std::size_t i = 0; i < proofs.size(); ++i) {
    require_shape(proofs[i], proofs.size() == 1 ? "the proof" : "proof " + std::to_string(i),
                  key.group, inputs);
  }
  // Each run with a bad proof passes with probability at most 2^-bits, and there are fewer runs
  // than proofs.
  unsigned bits = options.soundness_bits + static_cast<unsigned>(std::bit_width(proofs.size()));
  if (bits > most_weight_bits || proofs.size() < 2) bits = 0;

  const double nanoseconds =
      (150'000 * relative_cost(key.group)) + (300 * static_cast<double>(inputs));
  const std::size_t bytes_for_one = 8192 + (200 * inputs);
  std::vector<std::optional<Reason>> faults(proofs.size());
  const auto judge_all = [&](scheduler::ResidentJob& job) {
    const std::size_t most = std::max<std::size_t>(job.scratch_bytes() / bytes_for_one, 1);
    for (std::size_t done = 0, size = 0; done < proofs.size(); done += size) {
      size = std::min(most, proofs.size() - done);
      job.spread(
          size, nanoseconds, [&](kernels::Worker& worker, std::size_t at, std::size_t count) {
            std::ranges::copy(
                judge_proofs(worker, key, proofs.subspan(done + at, count), context.keys(), bits),
                &faults[done + at]);
          });
      context.listener.report_progress(done + size, {proofs.size()});
    }
  };
  const kernels::TargetId target = scheduler::run_resident(
      *context.scheduler, context.listener, context.scheduler->choose({proofs.size()}, nanoseconds),
      std::min<std::uint64_t>(proofs.size() * bytes_for_one, std::uint64_t{128} << 20), judge_all);

  Report report{.count = proofs.size(),
                .backend = std::string(info(target).name),
                .soundness_bits = options.soundness_bits};
  if (bits > 0) report.error_log2 = std::log2(static_cast<double>(proofs.size())) - bits;
  for (std::size_t i = 0; i < faults.size(); ++i) {
    if (const auto fault = faults[i]) report.invalid.push_back({.index = i, .reason = *fault});
  }
  report.invalid_count = report.invalid.size();
  report.sections = {{{"proofs", key.group, false}, report.count, report.invalid_count}};
  refuse_forgeable_key(key, options, report);
  return report;
}

}  // namespace pointmill::jobs
