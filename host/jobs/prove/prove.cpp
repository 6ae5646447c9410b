#include "host/jobs/prove/prove.hpp"

#include <algorithm>
#include <array>

#include "host/formats/wording.hpp"
#include "host/jobs/arguments.hpp"
#include "host/jobs/msm/resident_msm.hpp"
#include "host/jobs/prove/ntt.hpp"
#include "host/jobs/prove/verify_proofs.hpp"
#include "host/types/bytes.hpp"
#include "host/types/field_generators.hpp"
#include "kernels/api/secret_scope.hpp"

namespace pointmill::jobs {
namespace {

using detail::ProvingKey;

/// Each query's sum, as one resident point.
using QuerySums = std::vector<kernels::Points>;

kernels::Scalars resident_wires(scheduler::ResidentJob& job, Group group, ByteView witness) {
  if (const auto borrowed = borrow(job, witness)) return *borrowed;
  auto& steps = job.worker().steps<kernels::FieldSteps>(group);
  kernels::Scalars wires = steps.allocate(witness.size() / scalar_size);
  steps.upload({witness.data(), wires.size(), {ScalarEncoding::little_endian, scalar_size}}, wires);
  return wires;
}

/// a b - c at the odd powers of the root of order 2 N, where a = A z, b = B z and c = a b at the
/// even ones. The key's section H has the division by the vanishing polynomial built in.
kernels::Scalars quotient(scheduler::ResidentJob& job, const ProvingKey& key,
                          const kernels::Scalars& wires) {
  using enum kernels::Operation;
  const Group group = key.sizes().g1;
  const std::size_t size = key.sizes().domain;
  auto& steps = job.worker().steps<kernels::FieldSteps>(group);
  const auto combine = [&](kernels::Operation operation, const kernels::Scalars& x,
                           const kernels::Scalars& y, const kernels::Scalars& out) {
    job.spread(size, 3 * scalar_product_nanoseconds,
               [&](kernels::Worker& worker, std::size_t first, std::size_t count) {
                 worker.steps<kernels::FieldSteps>(group).combine(operation, x.slice(first, count),
                                                                  y.slice(first, count),
                                                                  out.slice(first, count));
               });
  };

  kernels::Scalars a = steps.allocate(size);
  const kernels::Scalars b = steps.allocate(size);
  const kernels::Scalars scratch = steps.allocate(size);
  job.spread(size, scalar_product_nanoseconds,
             [&](kernels::Worker& worker, std::size_t first, std::size_t count) {
               worker.steps<kernels::FieldSteps>(group).zero(a.slice(first, count));
               worker.steps<kernels::FieldSteps>(group).zero(b.slice(first, count));
             });
  key.for_each_block(job, [&](const ResidentBlock& block) {
    add_product(job, group, block, wires, block.matrix == 0 ? a : b, scratch);
  });
  const kernels::Scalars c = steps.allocate(size);
  combine(multiply, a, b, c);

  const kernels::Fr shift = kernels::Fr::root_of_unity(group, snarkjs_field_generator, 2 * size);
  const kernels::NttPlan interpolate = steps.plan_ntt({size, shift * shift, {}, true});
  const kernels::NttPlan evaluate = steps.plan_ntt({size, shift * shift, shift});
  for (const kernels::Scalars& values : {a, b, c}) {
    transform(job, group, interpolate, values, scratch);
    transform(job, group, evaluate, values, scratch);
  }
  combine(multiply, a, b, a);
  combine(subtract, a, c, a);
  return a;
}

/// The last wires, of which the query has a point each.
std::size_t first_wire(const ProvingKey& key, ProvingKey::Query query) {
  return key.sizes().variables - key.slice(query).count;
}

/// Uniform to within 2^-256.
kernels::Fr blinding_factor(Group group, const KeySource& keys) {
  SecretBytes random(2 * scalar_size);
  kernels::Key key = keys();
  kernels::fill_from_key(key, 0, random);
  wipe(key.data(), sizeof key);
  const ByteView halves = random;
  return kernels::Fr::read(group, halves.first(scalar_size)) +
         (kernels::Fr::read(group, halves.last(scalar_size)) * kernels::Fr(group, 2).pow(256));
}

/// The sum of these multiples of single points, as a record in `proof_format`.
Bytes combination(kernels::Worker& worker, Group group,
                  std::initializer_list<std::pair<kernels::Fr, kernels::Points>> terms) {
  kernels::PointSteps& steps = worker.point_steps(group);
  const kernels::Points points = steps.allocate(terms.size());
  SecretBytes scalars;
  for (const auto& [factor, point] : terms) {
    steps.copy(point, points.slice(scalars.size() / scalar_size, 1));
    std::ranges::copy(factor.bytes(), std::back_inserter(scalars));
  }
  const kernels::Row row{.count = static_cast<std::uint32_t>(terms.size())};
  const kernels::ScalarView view{scalars.data(), terms.size(), {.stride = scalar_size}};
  return steps.write(worker.sum_steps(group).msm({points, terms.size()}, view, {&row, 1}, {}).sums,
                     resolve(group, proof_format));
}

kernels::Points resident_records(scheduler::ResidentJob& job, Group group, ByteView records) {
  return read_points_unchecked(job, group, records, resolve(group, proof_format));
}

/// Gives the proof its points, and returns whether it holds.
bool complete(scheduler::ResidentJob& job, const ProvingKey& key, const KeySource& keys,
              const QuerySums& sums, Proof& proof) {
  const Group g1 = key.sizes().g1;
  const Group g2 = key.sizes().g2;
  const kernels::Points header = resident_records(job, g1, key.header_g1());
  const kernels::Points alpha = header.slice(0, 1);
  const kernels::Points beta = header.slice(1, 1);
  const kernels::Points delta = header.slice(2, 1);
  const kernels::Points& a = sums[ProvingKey::a];
  const kernels::Points& b1 = sums[ProvingKey::b1];
  const kernels::Points& b2 = sums[ProvingKey::b2];
  const kernels::Points& c = sums[ProvingKey::c];
  const kernels::Points& h = sums[ProvingKey::h];
  const kernels::Fr one(g1, 1);
  const kernels::Fr s = blinding_factor(g1, keys);
  const kernels::Fr t = blinding_factor(g1, keys);

  proof.a = combination(job.worker(), g1, {{one, alpha}, {one, a}, {s, delta}});
  proof.b = combination(job.worker(), g2,
                        {{one, resident_records(job, g2, key.verifying_key().beta)},
                         {one, b2},
                         {t, resident_records(job, g2, key.verifying_key().delta)}});
  // c + h + t proof.a + s (beta + b1 + t delta) - s t delta.
  proof.c =
      combination(job.worker(), g1,
                  {{one, c}, {one, h}, {t, alpha}, {t, a}, {s, beta}, {s, b1}, {s * t, delta}});
  return !judge_proofs(job.worker(), key.verifying_key(), {&proof, 1}).front();
}

void run_on_key(Context& context, const ProvingKey& key,
                const std::function<void(scheduler::ResidentJob&)>& work) {
  scheduler::run_resident(*context.scheduler, context.listener, key.devices(), key.scratch_bytes(),
                          work);
}

bool prove_resident(Context& context, const ProvingKey& key, ByteView witness, Proof& proof) {
  std::uint64_t total = 0;
  for (const ProvingKey::Query query : ProvingKey::queries) total += key.slice(query).count;
  bool holds = false;
  run_on_key(context, key, [&](scheduler::ResidentJob& job) {
    const kernels::Scalars wires = resident_wires(job, proof.group, witness);
    const kernels::Scalars h = quotient(job, key, wires);
    std::vector<ResidentSum> wanted;
    wanted.reserve(ProvingKey::queries.size());
    for (const ProvingKey::Query query : ProvingKey::queries) {
      const std::size_t count = key.slice(query).count;
      wanted.push_back(key.sum(
          job, query, query == ProvingKey::h ? h : wires.slice(first_wire(key, query), count)));
    }
    const QuerySums sums = msms(
        job, wanted, [&](std::uint64_t done) { context.listener.report_progress(done, {total}); });
    holds = complete(job, key, context.keys, sums, proof);
  });
  return holds;
}

bool prove_streamed(Context& context, const ProvingKey& key, ByteView witness, Proof& proof) {
  SecretBytes h;
  run_on_key(context, key, [&](scheduler::ResidentJob& job) {
    const kernels::Scalars values = quotient(job, key, resident_wires(job, proof.group, witness));
    h.resize(values.size_bytes());
    job.worker()
        .steps<kernels::FieldSteps>(proof.group)
        .download(values, ScalarEncoding::little_endian, h);
  });
  std::array<Bytes, ProvingKey::queries.size()> records;
  for (const ProvingKey::Query query : ProvingKey::queries) {
    const ByteView scalars = query == ProvingKey::h
                                 ? ByteView(h)
                                 : witness.subspan(first_wire(key, query) * scalar_size);
    if (!scalars.empty()) records[query] = key.streamed_sum(context, query, scalars);
  }
  bool holds = false;
  run_on_key(context, key, [&](scheduler::ResidentJob& job) {
    QuerySums sums(ProvingKey::queries.size());
    for (const ProvingKey::Query query : ProvingKey::queries) {
      sums[query] = records[query].empty()
                        ? msms(job, {key.sum(job, query, {})}).front()
                        : resident_records(job, key.slice(query).group, records[query]);
    }
    holds = complete(job, key, context.keys, sums, proof);
  });
  return holds;
}

}  // namespace

Proof prove(const Context& caller, const ProvingKey& key, const SecretBytes& witness,
            const std::string& name) {
  using formats::concat;
  const formats::CircuitSizes& sizes = key.sizes();
  if (witness.size() != sizes.variables * scalar_size) {
    throw Error(
        ErrorKind::input,
        concat(name, ": it has ", counted(witness.size() / scalar_size, "value"),
               ", but the circuit of ", key.name(), " has ", counted(sizes.variables, "wire")));
  }
  const auto wire = [&](std::size_t i) {
    return kernels::Fr::read(sizes.g1, ByteView(witness).subspan(i * scalar_size, scalar_size),
                             ScalarEncoding::little_endian);
  };
  if (wire(0) != kernels::Fr(sizes.g1, 1)) {
    throw Error(ErrorKind::input,
                concat(name, ": it does not start with 1, as every witness does"));
  }
  Proof proof{.group = sizes.g1};
  for (std::size_t i = 1; i <= sizes.public_inputs; ++i)
    append(proof.public_inputs, wire(i).bytes());

  Context context = caller;
  context.listener = caller.listener.with_secrets();
  const bool holds =
      (key.is_resident() ? prove_resident : prove_streamed)(context, key, witness, proof);
  kernels::wipe_stack();  // The blinding factors were there.
  if (!holds) {
    throw Error(ErrorKind::invalid_witness,
                concat(name, ": it does not satisfy the circuit of ", key.name(),
                       ", or that key is damaged: the proof failed its verification"));
  }
  return proof;
}

}  // namespace pointmill::jobs
