// bellman's Groth16 keys, and gnark's verifying key, which starts in the same way.
#include <algorithm>

#include "host/formats/containers/provers/claims.hpp"
#include "host/formats/limits.hpp"

namespace pointmill::formats {
namespace {

constexpr std::size_t u32_size = 4;
constexpr std::size_t bellman_hash_size = 64;
constexpr std::uint8_t infinity_flag = 0x40;

/// bellman flags infinity on every curve, and snarkjs's export writes only zeros. gnark's encoding
/// has the flag where a coordinate leaves three bits free, and otherwise zeros.
template <std::uint8_t first_byte>
void rewrite_infinity(std::span<std::uint8_t> record) {
  if ((record[0] == 0 || record[0] == infinity_flag) && all_zero(record.subspan(1))) {
    record[0] = first_byte;
  }
}

/// After the inputs, gnark counts its commitments and then the inputs of the first, and both are
/// among the inputs. bellman counts points, and a coordinate follows.
bool gnark_goes_on(Walk& walk, const Slice& inputs) {
  if (walk.format.form == Form::compressed) return true;
  const ByteView next = walk.peek(2 * u32_size);
  if (next.empty()) return false;
  const std::uint64_t count = big_endian(clipped(next, 0, u32_size));
  return count == 0 ||
         (count < inputs.count && big_endian(clipped(next, u32_size, u32_size)) < inputs.count);
}

void walk_gnark_commitments(Walk& walk, const Slice& inputs) {
  constexpr std::string_view what = "the lists of committed inputs";
  walk.kind = "gnark Groth16 verifying key";
  const std::uint64_t count = walk.big_endian(u32_size, what);
  walk.require(count < inputs.count, "it has more commitments than section IC allows");
  for (std::uint64_t i = 0; i < count; ++i) {
    walk.skip(walk.big_endian(u32_size, what), sizeof(std::uint64_t), what);
  }
  // Until 2024 there was no count and always one pair, which may be infinity if nothing uses it.
  const ByteView next = walk.peek(u32_size);
  const bool one_pair = walk.left() == 2 * point_size(walk.g2, walk.format) ||
                        (next.size() == u32_size && big_endian(next) != count);
  if (!one_pair) walk.skip(1, u32_size, "the count of section commitment_keys");
  if (!one_pair && count == 0) return;
  walk.points("commitment_keys", walk.g2, 2 * (one_pair ? 1 : count),
              count == 0 ? Infinity::allowed : Infinity::refused);
}

/// `delta` is the key's, in G1.
void walk_contributions(Walk& walk, const Bytes& delta) {
  walk.skip(1, bellman_hash_size, "the circuit's hash");
  Bytes last = delta;
  for (auto left = walk.big_endian(u32_size, "the count of contributions"); left > 0; --left) {
    const ByteView after = walk.peek(delta.size());
    last.assign(after.begin(), after.end());
    walk.points("contributions_g1", walk.g1, 3);
    walk.points("contributions_g2", walk.g2, 1);
    walk.skip(1, bellman_hash_size, "a contribution's transcript");
  }
  claim(walk.structure, last == delta, "contributions_g1",
        "the last contribution does not end at the key's delta");
  walk.structure.notes = {"The proofs of the contributions were not checked."};
}

void walk_bellman_queries(Walk& walk, const Slice& inputs, const Bytes& delta) {
  walk.kind = "bellman parameters";
  counted_points(walk, "H", walk.g1);
  walk.adjust = walk.g1 == Group::bn254_g1 ? rewrite_infinity<0> : rewrite_infinity<infinity_flag>;
  const std::uint64_t wires =
      inputs.count + counted_points(walk, "L", walk.g1, Infinity::allowed).count;
  const Slice a = query_a(walk);
  const Slice b1 = counted_points(walk, "B1", walk.g1, Infinity::allowed);
  claim_twins(walk.structure, b1, counted_points(walk, "B2", walk.g2, Infinity::allowed));
  walk.adjust = nullptr;
  // bellman leaves infinity out of them, and snarkjs's export does not.
  for (const Slice& each : {a, b1}) {
    claim(walk.structure, each.count <= wires, each.section,
          "it has more points than IC and L together");
  }
  const ByteView count =
      clipped(walk.peek(bellman_hash_size + u32_size), bellman_hash_size, u32_size);
  if (count.size() == u32_size && big_endian(count) <= limits::runs_of_points) {
    walk_contributions(walk, delta);
  }
}

void describe_bellman(Walk& walk) {
  Structure& structure = walk.structure;
  walk.kind = "Groth16 key";
  const Slice alpha = walk.points("header_g1", walk.g1, 1);
  const Slice beta_g1 = walk.points("header_g1", walk.g1, 1);
  const Slice beta = walk.points("header_g2", walk.g2, 1);
  recognise_by(walk, {beta, beta_g1, alpha});
  structure.alpha_g1 = alpha;
  structure.beta_g2 = beta;
  structure.gamma_g2 = walk.points("header_g2", walk.g2, 1);
  const ByteView record = walk.peek(point_size(walk.g1, walk.format));
  const Bytes delta_record(record.begin(), record.end());
  const Slice delta_g1 = walk.points("header_g1", walk.g1, 1);
  const Slice delta = walk.points("header_g2", walk.g2, 1);
  // A list of G2 has points where beta and gamma lie, and one of G1 where alpha and beta do.
  recognise_by(walk, {beta, delta, beta_g1, alpha}, 1);
  structure.delta_g2 = delta;
  structure.twins = {{beta_g1, beta}, {delta_g1, delta}};
  const Slice inputs = counted_points(walk, "IC", walk.g1);
  walk.require(inputs.count > 0, "section IC is empty");
  require_point(walk, delta);

  if (gnark_goes_on(walk, inputs)) return walk_gnark_commitments(walk, inputs);
  walk.kind = "bellman verifying key";
  structure.twins_of_generators = false;  // Its setup draws both bases.
  if (list_is_next(walk)) walk_bellman_queries(walk, inputs, delta_record);
}

}  // namespace

extern const Container bellman_container =
    binary_container<describe_bellman, Encoding::gnark>("bellman-or-gnark-vk");

}  // namespace pointmill::formats
