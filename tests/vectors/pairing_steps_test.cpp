// The pairing's steps against what gnark and snarkjs wrote.
#include "kernels/api/pairing_steps.hpp"

#include <algorithm>

#include "kernels/api/worker.hpp"
#include "tests/vectors/common.hpp"

namespace pointmill::test {
namespace {

using kernels::PairingSteps;

void on_each_target(Group group, const std::function<void(kernels::Worker&)>& check) {
  if (!info(group).built) return;
  for (const kernels::TargetId target :
       on_cuda() ? std::vector{kernels::TargetId::cuda} : kernels::processor_targets()) {
    CAPTURE(to_string(group), info(target).name);
    check(*kernels::make_worker(target));
  }
}

kernels::Points one_point(kernels::Worker& worker, Group group, ByteView record,
                          const PointFormat& format) {
  kernels::PointSteps& steps = worker.point_steps(group);
  kernels::Points point = steps.allocate(1);
  REQUIRE(steps.read(record, resolve(group, format), point).front() == kernels::ReadStatus::finite);
  return point;
}

/// The decimal strings of nested lists, depth first, as big-endian integers of `size` bytes.
Bytes decimal_leaves(const Json& value, std::size_t size) {
  Bytes bytes;
  if (value.is_array()) {
    for (const Json& each : value) append(bytes, decimal_leaves(each, size));
    return bytes;
  }
  bytes.resize(size);
  for (const char digit : value.get<std::string>()) {
    unsigned carry = digit - '0';
    for (std::size_t i = size; i-- > 0; carry >>= 8) {
      carry += 10U * bytes[i];
      bytes[i] = static_cast<std::uint8_t>(carry);
    }
  }
  return bytes;
}

TEST_CASE("one pairing is snarkjs's vk_alphabeta_12", "[backends]") {
  for (const auto& groups : {std::pair{Group::bn254_g1, Group::bn254_g2},
                             std::pair{Group::bls12_381_g1, Group::bls12_381_g2}}) {
    const Group g1 = groups.first;
    const Group g2 = groups.second;
    const Json key = read_json("circom/" + curve_key(g1) + "/verification_key.json");
    const std::size_t size = info(g1).element_size;
    const Json& alpha = key["vk_alpha_1"];
    const Json& beta = key["vk_beta_2"];
    const Bytes p = decimal_leaves(Json::array({alpha[0], alpha[1]}), size);
    const Bytes q =
        decimal_leaves(Json::array({beta[0][1], beta[0][0], beta[1][1], beta[1][0]}), size);
    on_each_target(g2, [&](kernels::Worker& worker) {
      auto& steps = worker.steps<PairingSteps>(g1);
      for (const std::uint32_t copies : {1U, 9U}) {  // The second fills vector lanes.
        const kernels::Indices first(copies, 0);
        kernels::Indices ends;
        Bytes expected;
        while (ends.size() < copies) {
          ends.push_back(static_cast<std::uint32_t>(ends.size() + 1));
          append(expected, decimal_leaves(key["vk_alphabeta_12"], size));
        }
        const auto values = steps.miller_loops(
            worker.point_steps(g1).gather(one_point(worker, g1, p, uncompressed), first),
            worker.point_steps(g2).gather(one_point(worker, g2, q, uncompressed), first), ends);
        check_records(steps.snarkjs_values(values), expected, size);
      }
    });
  }
}

struct GnarkTable {
  Group group;
  std::string file;
  std::size_t bytes_after;  ///< The two tables.
  bool descending;
};

TEST_CASE("gnark's pairing lines belong to their points, and to no others", "[backends]") {
  auto random = seeded_random();
  for (const GnarkTable& sample :
       {GnarkTable{Group::bls12_381_g2, "gnark/bls12_381/srs_WriteTo.bin", 0, true},
        GnarkTable{Group::bls12_377_g2, "gnark/bls12_377/srs_WriteTo.bin", 0, true},
        GnarkTable{Group::bn254_g2, "gnark/bn254/srs_WriteTo.bin", 0, true},
        GnarkTable{Group::bls12_381_g2, "provers/gnark/plonk_bls12381.vk", 4, false},
        GnarkTable{Group::bn254_g2, "provers/gnark/plonk_bn254_commit.vk", 12, false}}) {
    CAPTURE(sample.file);
    const Bytes file = read_file(vector_path(sample.file));
    const std::size_t element = info(sample.group).element_size;
    const std::size_t size = element == 32 ? 33'792 / 2 : 48'384 / 2;
    const std::size_t start = file.size() - sample.bytes_after - (2 * size);
    // An SRS has G1's generator between tau G2 and the tables.
    const std::size_t tau_at = start - ((sample.descending ? 3 : 2) * element);
    const ByteView tables = ByteView(file).subspan(start, 2 * size);
    on_each_target(sample.group, [&](kernels::Worker& worker) {
      auto& steps = worker.steps<PairingSteps>(sample.group);
      const kernels::Points tau =
          one_point(worker, sample.group, ByteView(file).subspan(tau_at, 2 * element), {});
      CHECK(steps.has_gnark_lines(worker.point_steps(sample.group).generator(), tables.first(size),
                                  sample.descending));
      CHECK(steps.has_gnark_lines(tau, tables.last(size), sample.descending));
      CHECK_FALSE(steps.has_gnark_lines(tau, tables.first(size), sample.descending));
      CHECK_FALSE(steps.has_gnark_lines(tau, tables.last(size), !sample.descending));
      CHECK_FALSE(steps.has_gnark_lines(tau, tables.last(size - 1), sample.descending));
      // Every slot in turn, or on CUDA a few.
      for (std::size_t slot = 0; slot < size; slot += 4 * element * (on_cuda() ? 70 : 1)) {
        Bytes changed(tables.begin() + static_cast<std::ptrdiff_t>(size), tables.end());
        changed[slot + (random() % (4 * element))] ^= 1;
        CAPTURE(slot);
        CHECK_FALSE(steps.has_gnark_lines(tau, changed, sample.descending));
      }
    });
  }
}

}  // namespace
}  // namespace pointmill::test
