// The public prover, and the engine's calls that belong with it.
#include "pointmill/prover.hpp"

#include <algorithm>

#include "host/formats/witness.hpp"
#include "host/formats/wording.hpp"
#include "host/jobs/arguments.hpp"
#include "host/jobs/engine_state.hpp"
#include "host/jobs/msm/prepared_bases.hpp"
#include "host/jobs/prove/ntt.hpp"
#include "host/jobs/prove/prove.hpp"
#include "host/jobs/prove/verify_proofs.hpp"
#include "host/types/held.hpp"

namespace pointmill {
namespace {

const detail::ProvingKey& key_of(const std::shared_ptr<const detail::ProvingKey>& key) {
  return held(key, "this prover was");
}

SecretBytes little_endian_witness(Group group, ByteView witness, ScalarEncoding encoding) {
  const std::size_t count = jobs::whole_records(witness, scalar_size, "scalars").count;
  SecretBytes values(witness.begin(), witness.end());
  for (std::size_t i = 0; i < count; ++i) {
    const auto value = std::span(values).subspan(i * scalar_size, scalar_size);
    if (!kernels::Fr::is_reduced(group, value, encoding)) {
      throw Error(ErrorKind::input,
                  formats::concat("the witness: scalar ", i, " is not less than r, the order of ",
                                  to_string(group)));
    }
    if (encoding == ScalarEncoding::montgomery) {
      std::ranges::copy(kernels::Fr::read(group, value, encoding).bytes(), value.begin());
    }
    if (encoding != ScalarEncoding::little_endian) std::ranges::reverse(value);
  }
  return values;
}

Proof prove_from_stream(const jobs::Context& context, const detail::ProvingKey& key,
                        formats::ByteStream stream) {
  return jobs::prove(context, key, formats::read_witness(stream, key.sizes().g1), stream.name());
}

}  // namespace

Prover::Prover(const Engine& engine, const std::string& zkey_path, const Checks& checks,
               Watch loading)
    : state_(engine.state_),
      key_(detail::run(engine.watched(std::move(loading)).state_, [&](jobs::Context& context) {
        return std::make_shared<const detail::ProvingKey>(context, zkey_path, checks);
      })) {}

Prover Prover::watched(Watch watch) const {
  Prover copy = *this;
  copy.state_ = Engine(held(state_, "this prover was"), std::move(watch)).state_;
  return copy;
}

Proof Prover::prove(ByteView witness, ScalarEncoding encoding) const {
  const detail::ProvingKey& key = key_of(key_);
  return detail::run(state_, [&](jobs::Context& context) {
    return jobs::prove(context, key, little_endian_witness(key.sizes().g1, witness, encoding),
                       "the witness");
  });
}

Proof Prover::prove_wtns(ByteView wtns) const {
  const detail::ProvingKey& key = key_of(key_);
  return detail::run(state_, [&](jobs::Context& context) {
    return prove_from_stream(context, key, {"the witness", wtns});
  });
}

Proof Prover::prove_file(const std::string& wtns_path) const {
  const detail::ProvingKey& key = key_of(key_);
  return detail::run(state_, [&](jobs::Context& context) {
    return prove_from_stream(context, key, formats::ByteStream(wtns_path));
  });
}

const VerifyingKey& Prover::verifying_key() const { return key_of(key_).verifying_key(); }
std::uint64_t Prover::wires() const { return key_of(key_).sizes().variables; }
std::uint64_t Prover::public_inputs() const { return key_of(key_).sizes().public_inputs; }
std::string_view Prover::backend() const {
  return info(key_of(key_).devices().front()->target()).name;
}

Bytes Engine::ntt(Group group, ByteView scalars, const NttOptions& options) {
  return detail::run(state_, [&](jobs::Context& context) {
    Bytes out(scalars.size());
    jobs::ntt(context, group, scalars, out, options);
    return out;
  });
}

void Engine::ntt_in_place(Group group, std::span<std::uint8_t> scalars, const NttOptions& options) {
  detail::run(state_, [&](jobs::Context& context) {
    jobs::ntt(context, group, scalars, scalars, options);
  });
}

Bytes Engine::ntt_msm(const Bases& bases, ByteView scalars, const NttOptions& options,
                      const PointFormat& output) {
  return detail::run(state_, [&](jobs::Context& context) {
    return jobs::ntt_msm(context, jobs::own_bases(context, bases.prepared_), scalars, options,
                         output);
  });
}

Report Engine::verify_proofs(const VerifyingKey& key, std::span<const Proof> proofs,
                             const ProofOptions& options) {
  return detail::run(state_, [&](jobs::Context& context) {
    return jobs::verify_proofs(context, key, proofs, options);
  });
}

}  // namespace pointmill
