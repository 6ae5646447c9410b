#include "tests/formats/prover_samples.hpp"

#include <algorithm>

#include "kernels/api/fr.hpp"
#include "kernels/api/worker.hpp"
#include "tests/formats/samples.hpp"

namespace pointmill::test {
namespace {

using kernels::Fr;

Data scalar_data(const Fr& value) {
  const auto bytes = value.bytes();
  return {bytes.begin(), bytes.end()};
}

/// Writes the parts of files on one curve, in one format.
struct PartWriter {
  Group g1;
  PointFormat format;

  [[nodiscard]] Group group(unsigned degree) const {
    return static_cast<Group>(static_cast<unsigned>(g1) + degree - 1);
  }
  [[nodiscard]] Data points(unsigned degree, const std::vector<std::uint64_t>& factors) const {
    return multiples(group(degree), format, factors);
  }
  [[nodiscard]] Data list(unsigned degree, const std::vector<std::uint64_t>& factors) const {
    const bool is_wide = format.encoding != Encoding::gnark;
    return (is_wide ? little(factors.size(), 8) : big(factors.size(), 4)) + points(degree, factors);
  }
  [[nodiscard]] std::size_t size(std::size_t g1_points) const {
    return g1_points * point_size(g1, format);
  }
  [[nodiscard]] bool is_compressed() const { return format.form == Form::compressed; }

  /// Of size 2, whose root is -1.
  [[nodiscard]] Data domain() const {
    return big(2, 8) + scalar_data(Fr(g1, 2).inverse()) + scalar_data(-Fr(g1, 1));
  }
  [[nodiscard]] Data full_domain() const {
    return domain() + scalar_data(-Fr(g1, 1)) + scalar_data(Fr(g1, 5)) +
           scalar_data(Fr(g1, 5).inverse());
  }
};

using ProverSamples = std::vector<ProverSample>;

void add_verifying_keys(const PartWriter& w, ProverSamples& all) {
  const Data key = w.points(1, {2, 3}) + w.points(2, {3, 4}) + w.points(1, {5}) + w.points(2, {5}) +
                   w.list(1, {6, 7, 8});
  const std::string outline = "header_g1:3! header_g2:3! IC:3!";
  const std::string kind = "gnark Groth16 verifying key";
  const std::size_t known = w.size(4);
  const auto as_bellman = w.is_compressed() ? std::vector<std::size_t>{} : std::vector{key.size()};
  all.push_back({kind, outline, key + big(0, 8), known, as_bellman});
  all.push_back({kind, outline + " commitment_keys:2!",
                 key + big(1, 4) + big(1, 4) + big(1, 8) + big(1, 4) + w.points(2, {9, 10}), known,
                 as_bellman});
  if (w.is_compressed()) {
    all.push_back(
        {kind, outline + " commitment_keys:2", key + big(0, 4) + w.points(2, {9, 10}), known});
    return;
  }
  all.push_back({"bellman verifying key", outline, key, known});
  // Either way of writing infinity, on the curve where gnark writes the other.
  const Data infinity = (w.g1 == Group::bn254_g1 ? '\x40' : '\0') + Data(w.size(1) - 1, '\0');
  const Data parameters = key + w.list(1, {11}) + w.list(1, {12}) + big(2, 4) + w.points(1, {13}) +
                          infinity + w.list(1, {14}) + w.list(2, {14});
  const std::string queries = outline + " H:1! L:1 A:2 B1:1 B2:1";
  all.push_back({"bellman parameters", queries, parameters, known, {key.size()}});
  const auto contribution = [&](std::uint64_t delta) {
    return w.points(1, {delta, 15, 16}) + w.points(2, {17}) + Data(64, 't');
  };
  all.push_back({"bellman parameters",
                 queries + " contributions_g1:6! contributions_g2:2!",
                 parameters + Data(64, 'h') + big(2, 4) + contribution(18) + contribution(5),
                 known,
                 {key.size(), parameters.size()}});
}

void add_gnark_groth16(const PartWriter& w, ProverSamples& all) {
  const Data wires = big(3, 8) + big(1, 8) + big(2, 8) + Data{0, 1, 0} + Data{1, 1, 0} + big(1, 4);
  const auto queries = [](const PartWriter& in) {
    return in.list(1, {6, 7}) + in.list(1, {8}) + in.list(1, {9}) + in.list(1, {0});
  };
  const std::string commitments = " commitment_basis:1 commitment_basis_sigma:1";
  const Data after_domain = w.points(1, {2, 3, 5}) + queries(w) + w.points(2, {3, 5}) +
                            w.list(2, {8}) + wires + w.list(1, {10}) + w.list(1, {11});
  // Older keys lack the domain's last byte.
  for (const Data& domain : {w.full_domain() + '\1', w.full_domain()}) {
    all.push_back({"gnark Groth16 proving key",
                   "header_g1:3! A:2! B1:1! Z:1! K:1 header_g2:2! B2:1!" + commitments,
                   domain + after_domain, w.full_domain().size()});
  }
  const Data proof = w.points(1, {2}) + w.points(2, {3}) + w.points(1, {4});
  all.push_back(
      {"gnark Groth16 proof", "A:1! B:1! C:1! commitments:0 commitment_proof:1",
       proof + w.list(1, {}) + w.points(1, {0}), proof.size(),
       w.g1 == Group::bls12_381_g1 ? std::vector{proof.size()} : std::vector<std::size_t>{}});
  if (w.is_compressed()) return;
  const PartWriter memory{w.g1, {Encoding::montgomery}};
  all.push_back({"gnark Groth16 proving key dump",
                 "header_g1:3! header_g2:2! A:2! B1:1! Z:1! K:1 B2:1!" + commitments,
                 little(0xdeadbeef, 8) + w.full_domain() + '\0' + w.points(1, {2, 3, 5}) +
                     w.points(2, {3, 5}) + wires + queries(memory) + memory.list(2, {8}) +
                     memory.list(1, {10}) + memory.list(1, {11}),
                 8});
}

void add_gnark_plonk(const PartWriter& w, ProverSamples& all) {
  const Data start = w.domain() + big(1, 8) + big(5, scalar_size);
  const Data points = w.points(1, {2, 3, 4, 5, 0, 6, 7, 0}) + w.list(1, {8}) + w.points(1, {1}) +
                      w.points(2, {1, 3});
  const Data indices = big(1, 4) + big(1, 8);
  const Data key = start + points + Data(w.g1 == Group::bn254_g1 ? 33792 : 48384, 'l') + indices;
  const std::string outline = "permutation:3! selectors:6 header_g1:1! header_g2:2!";
  const std::string kind = "gnark PLONK verifying key";
  all.push_back({kind, outline, key, start.size()});
  all.push_back({kind, outline, big(0, 8) + big(1, 8) + key, 16 + start.size()});
  all.push_back({kind, outline, start + points + indices, start.size()});
  const PartWriter raw{w.g1, {Encoding::gnark, Form::uncompressed}};
  all.push_back({"gnark PLONK proving key",
                 outline + " tau_g1:5! tau_g1_lagrange:2!",
                 key + raw.list(1, {1, 3, 9, 27, 81}) + raw.list(1, {2, 7}),
                 start.size(),
                 {key.size()}});
  const Data proof = w.points(1, {2, 3, 4, 5, 6, 7, 8, 9}) + big(7, 4) +
                     Data(7 * scalar_size, '\1') + w.points(1, {10});
  all.push_back({"gnark PLONK proof", "LRO:3! Z:1! H:3! openings:2! commitments:1!",
                 proof + big(1, scalar_size) + w.list(1, {11}), proof.size()});
}

void add_arkworks(const PartWriter& w, ProverSamples& all) {
  const Data key = w.points(1, {2}) + w.points(2, {3, 4, 5}) + w.list(1, {6, 7});
  const Data proving = key + w.points(1, {3, 5}) + w.list(1, {8, 0, 9}) + w.list(1, {0, 0, 10}) +
                       w.list(2, {0, 0, 10}) + w.list(1, {11}) + w.list(1, {12});
  const std::string outline = "header_g1:3! header_g2:3! IC:2! A:3 B1:3 B2:3 H:1! L:1";
  Data matrices =
      little(2, 8) + little(1, 8) + little(1, 8) + little(1, 8) + little(1, 8) + little(0, 8);
  const Data matrix = little(1, 8) + little(1, 8) + little(1, scalar_size) + little(2, 8);
  matrices += matrix + matrix + little(0, 8);
  all.push_back(
      {"arkworks Groth16 verifying key", "header_g1:1! header_g2:3! IC:2!", key, w.size(5)});
  all.push_back({"arkworks Groth16 proving key", outline, proving, w.size(5), {key.size()}});
  all.push_back(
      {"arkworks .arkzkey", outline, proving + matrices, w.size(5), {key.size(), proving.size()}});
}

void add_halo2(const PartWriter& w, ProverSamples& all) {
  all.push_back({"halo2 parameters", "tau_g1:2! tau_g1_lagrange:2! tau_g2:2!",
                 little(1, 4) + w.points(1, {1, 3, 2, 7}) + w.points(2, {1, 3}), 4 + w.size(1)});
}

}  // namespace

Data multiples(Group group, const PointFormat& format, const std::vector<std::uint64_t>& factors) {
  if (factors.empty()) return {};
  const auto worker = kernels::make_worker(kernels::TargetId::scalar);
  kernels::PointSteps& steps = worker->point_steps(group);
  Data scalars;
  for (const std::uint64_t each : factors) scalars += big(each, scalar_size);
  const Bytes records =
      steps.write(steps.multiply(steps.gather(steps.generator(), kernels::Indices(factors.size())),
                                 Bytes(scalars.begin(), scalars.end())),
                  resolve(group, format));
  return {records.begin(), records.end()};
}

std::vector<ProverSample> prover_samples(Group g1) {
  ProverSamples all;
  for (const Form form : {Form::compressed, Form::uncompressed}) {
    const PartWriter gnark{g1, {Encoding::gnark, form}};
    add_verifying_keys(gnark, all);
    add_gnark_groth16(gnark, all);
    add_gnark_plonk(gnark, all);
    add_arkworks({g1, {Encoding::arkworks, form}}, all);
  }
  if (g1 == Group::bls12_377_g1) return all;
  add_halo2({g1, {Encoding::montgomery}}, all);
  add_halo2({g1, {g1 == Group::bn254_g1 ? Encoding::pasta : Encoding::zcash}}, all);
  return all;
}

std::vector<ProverSample> snarkjs_json_samples() {
  const auto filled = [](const Data& text) {
    return replaced(replaced(text, "@1", R"(["1", "2", "1"])"), "@2",
                    R"([["3", "4"], ["5", "6"], ["1", "0"]])");
  };
  return {
      {"snarkjs Groth16 verifying key",
       "vk_alpha_1:1! vk_beta_2:1! vk_gamma_2:1! vk_delta_2:1! IC:2!",
       filled(R"({"protocol": "groth16", "curve": "bn128", "nPublic": 1, "vk_alpha_1": @1,
"vk_beta_2": @2, "vk_gamma_2": @2, "vk_delta_2": @2, "vk_alphabeta_12": [@2, @2],
"IC": [@1,
@1]})")},
      {"snarkjs Groth16 proof", "pi_a:1! pi_b:1! pi_c:1!",
       filled(R"({"pi_a": @1, "pi_b": @2, "pi_c": @1, "protocol": "groth16"})")},
      {"snarkjs PLONK verifying key", "Qm:1 Ql:1 Qr:1 Qo:1 Qc:1 S1:1! S2:1! S3:1! X_2:1!",
       filled(R"({"curve": "bn128", "power": 0, "Qm": @1, "Ql": @1, "Qr": ["0", "1", "0"],
"Qo": @1, "Qc": @1, "S1": @1, "S2": @1, "S3": @1, "X_2": @2, "w": "1"})")},
      {"snarkjs fflonk proof", "C1:1! C2:1! W1:1! W2:1!",
       filled(R"({"polynomials": {"C1": @1, "C2": @1, "W1": @1, "W2": @1}, "curve": "bn128"})")}};
}

}  // namespace pointmill::test
