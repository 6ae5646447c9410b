// gnark's Groth16 proving keys, its PLONK keys and its proofs. bellman.cpp has its Groth16
// verifying key.
#include <algorithm>
#include <bit>
#include <utility>

#include "host/formats/containers/point_shapes.hpp"
#include "host/formats/containers/provers/claims.hpp"
#include "host/formats/wording.hpp"
#include "host/types/field_generators.hpp"
#include "kernels/api/fr.hpp"

namespace pointmill::formats {
namespace {

using kernels::Fr;

constexpr std::size_t u64_size = 8;

Fr take_scalar(Walk& walk) { return Fr::read(walk.g1, walk.take(scalar_size, "the domain")); }

struct Domain {
  std::uint64_t size;
  Fr root;
};

/// n, 1/n and a root of unity. The product of the first two tells the curve.
Domain take_domain(Walk& walk) {
  const std::uint64_t size = walk.big_endian(u64_size, "the domain");
  walk.require(std::has_single_bit(size) &&
                   std::cmp_less_equal(std::countr_zero(size), Fr::two_adicity(walk.g1)),
               "the domain's size is not a power of two that the field allows");
  walk.require(take_scalar(walk) * Fr(walk.g1, size) == Fr(walk.g1, 1),
               "the domain's size is not followed by its inverse");
  const Fr root = take_scalar(walk);
  claim(walk.structure, root == Fr::root_of_unity(walk.g1, field_generator(walk.g1), size), "",
        "the domain's generator is not the root of unity of its size");
  return {size, root};
}

/// A domain is unmistakable. The first point after it rules out one form, unless it is damaged.
void recognise_form(Walk& walk) {
  const Form form = walk.format.form == Form::compressed ? Form::uncompressed : Form::compressed;
  const PointFormat other = resolve(walk.g1, {Encoding::gnark, form});
  walk.require(!is_in_group(walk.g1, other, walk.peek(other.stride)),
               "its points have the other form");
  walk.recognise();
}

/// Older keys lack this byte. It is 0 or 1, as the first of an uncompressed point may be.
bool has_last_domain_byte(Walk& walk) {
  if (walk.left() == 0 || walk.peek(1)[0] > 1) return false;
  return walk.format.form == Form::compressed ||
         !(point_is_ahead(walk) || point_is_ahead(walk, point_size(walk.g1, walk.format)));
}

/// One byte for each wire, which says that its point is infinity and left out of the list.
void walk_flags(Walk& walk, std::uint64_t wires, std::uint64_t infinite, std::string_view section) {
  const std::string what = concat("the flags of section ", section);
  if (!walk.wants_structure) return walk.skip(wires, 1, what);
  std::uint64_t set = 0;
  bool are_bits = true;
  for (std::uint64_t left = wires; left > 0;) {
    const ByteView flags = walk.take(std::min<std::uint64_t>(left, ByteStream::look_ahead), what);
    set += std::ranges::count(flags, 1);
    are_bits = are_bits && std::ranges::max(flags) <= 1;
    left -= flags.size();
  }
  claim(
      walk.structure, are_bits && set == infinite, section,
      concat("its flags should be 0 or 1, and mark ", quantity(infinite, "wire"), " as infinity"));
}

struct Queries {
  Slice a;
  Slice b1;
  Slice z;
  Slice k;
};

Queries walk_g1_queries(Walk& walk) {
  // A wire that no constraint uses has infinity in K.
  return {counted_points(walk, "A", walk.g1), counted_points(walk, "B1", walk.g1),
          counted_points(walk, "Z", walk.g1),
          counted_points(walk, "K", walk.g1, Infinity::allowed)};
}

void walk_commitment_keys(Walk& walk, std::uint64_t count) {
  for (; count > 0; --count) {
    const Slice basis = counted_points(walk, "commitment_basis", walk.g1, Infinity::allowed);
    claim_count(walk.structure,
                counted_points(walk, "commitment_basis_sigma", walk.g1, Infinity::allowed),
                basis.count, "as many as its basis");
  }
}

void describe_gnark_groth16(Walk& walk) {
  constexpr std::uint64_t dump_marker = 0xdeadbeef;
  Structure& structure = walk.structure;
  const bool is_dump = little_endian(walk.peek(u64_size)) == dump_marker;
  walk.kind = is_dump ? "gnark Groth16 proving key dump" : "gnark Groth16 proving key";
  if (is_dump) {
    walk.require(walk.format.form == Form::uncompressed, "a dump is never compressed");
    walk.skip(1, u64_size, "the dump's marker");
    walk.recognise();
  }
  const Domain domain = take_domain(walk);
  // A PLONK key has no inverse here.
  walk.require(domain.root * take_scalar(walk) == Fr(walk.g1, 1),
               "the domain's generator is not followed by its inverse");
  const Fr shift = take_scalar(walk);
  claim(structure, shift * take_scalar(walk) == Fr(walk.g1, 1), "",
        "the domain's shift is not followed by its inverse");
  if (has_last_domain_byte(walk)) walk.skip(1, 1, "the domain");
  recognise_form(walk);

  const Slice alpha = walk.points("header_g1", walk.g1, 1);
  const Slice beta_g1 = walk.points("header_g1", walk.g1, 1);
  const Slice delta_g1 = walk.points("header_g1", walk.g1, 1);
  Queries queries = is_dump ? Queries{} : walk_g1_queries(walk);
  const Slice beta = walk.points("header_g2", walk.g2, 1);
  const Slice delta = walk.points("header_g2", walk.g2, 1);
  Slice b2 = is_dump ? Slice{} : counted_points(walk, "B2", walk.g2);
  constexpr std::string_view counts = "the counts of wires";
  const std::uint64_t wires = walk.big_endian(u64_size, counts);
  const std::uint64_t infinite_a = walk.big_endian(u64_size, counts);
  const std::uint64_t infinite_b = walk.big_endian(u64_size, counts);
  walk_flags(walk, wires, infinite_a, "A");
  walk_flags(walk, wires, infinite_b, "B1");
  const std::uint64_t commitments = walk.big_endian(4, "the count of commitments");
  if (is_dump) {
    walk.format.encoding = Encoding::montgomery;
    queries = walk_g1_queries(walk);
    b2 = counted_points(walk, "B2", walk.g2);
  }
  walk_commitment_keys(walk, commitments);

  constexpr std::string_view finite = "one for each wire that is not flagged as infinity";
  claim_count(structure, queries.a, wires - std::min(wires, infinite_a), finite);
  claim_count(structure, queries.b1, wires - std::min(wires, infinite_b), finite);
  if (queries.z.count != domain.size) {  // As older keys have it.
    claim_count(structure, queries.z, domain.size - 1, "one less than the domain's size");
  }
  claim(structure, queries.k.count < wires, "K", "it has more points than there are private wires");
  structure.alpha_g1 = alpha;
  structure.beta_g2 = beta;
  structure.delta_g2 = delta;
  structure.twins = {{beta_g1, beta}, {delta_g1, delta}};
  claim_twins(structure, queries.b1, b2);
}

/// Keys from before the lines end with the indices of their commitments at once.
void walk_plonk_lines(Walk& walk, std::uint64_t commitments, std::initializer_list<Slice> points) {
  const std::size_t size = walk.g1 == Group::bn254_g1 ? 16896 : 24192;
  if (walk.left() < size && big_endian(walk.peek(4)) == commitments) return;
  for (const Slice& point : points) {
    const ByteView table = walk.take(size, "the pairing lines");
    walk.structure.lines.push_back(
        {.point = point, .table = {table.begin(), table.end()}, .descending = false});
  }
}

/// A proving key goes on after its verifying key.
void walk_plonk_powers(Walk& walk, std::uint64_t size) {
  constexpr std::uint64_t blinding = 3;
  // `WriteRawTo` compresses the verifying key all the same, so the powers have their own form.
  const PointShape shape(walk.g1, Encoding::gnark);
  const ByteView flags = clipped(walk.peek(5), 4, 1);
  if (!flags.empty()) walk.format.form = shape.flagged_form(flags[0]);
  for (const Form form : {Form::compressed, Form::uncompressed}) {
    if (walk.left() == 8 + (((2 * size) + blinding) * shape.size(form))) walk.format.form = form;
  }
  if (!list_is_next(walk)) return;
  walk.kind = "gnark PLONK proving key";
  const Slice powers = counted_points(walk, "tau_g1", walk.g1);
  const Slice lagrange = counted_points(walk, "tau_g1_lagrange", walk.g1);
  walk.structure.powers = {{powers}};
  const bool has_powers =
      claim_count(walk.structure, powers, size + blinding, "the domain's size and 3");
  if (claim_count(walk.structure, lagrange, size, "the domain's size") && has_powers) {
    walk.structure.lagrange = {{lagrange, field_generator(walk.g1), powers.section}};
  }
}

void describe_gnark_plonk(Walk& walk) {
  Structure& structure = walk.structure;
  walk.kind = "gnark PLONK verifying key";
  if (all_zero(walk.peek(u64_size))) walk.skip(2, u64_size, "the version");
  const Domain domain = take_domain(walk);
  walk.require(walk.big_endian(u64_size, "the count of public inputs") <= domain.size,
               "it has more public inputs than rows");
  walk.skip(1, scalar_size, "the coset's shift");
  recognise_form(walk);
  walk.points("permutation", walk.g1, 3);
  walk.points("selectors", walk.g1, 5, Infinity::allowed);
  const std::uint64_t commitments = counted_points(walk, "selectors", walk.g1).count;
  const Slice g1 = walk.points("header_g1", walk.g1, 1);
  const Slice g2 = walk.points("header_g2", walk.g2, 1);
  const Slice tau_g2 = walk.points("header_g2", walk.g2, 1);
  structure.generators = {g1, g2};
  structure.tau_g2 = tau_g2;
  structure.notes = {plonk_key_note};
  walk_plonk_lines(walk, commitments, {g2, tau_g2});

  constexpr std::string_view what = "the indices of the commitments";
  const std::uint64_t indices = walk.big_endian(4, what);
  bool in_domain = true;
  for (std::uint64_t i = 0; i < indices; ++i)
    in_domain &= walk.big_endian(u64_size, what) < domain.size;
  claim(structure, indices == commitments && in_domain, "selectors",
        "each commitment should have one selector, and one index within the domain");
  walk_plonk_powers(walk, domain.size);
}

void describe_gnark_groth16_proof(Walk& walk) {
  walk.kind = "gnark Groth16 proof";
  const Slice a = walk.points("A", walk.g1, 1);
  const Slice b = walk.points("B", walk.g2, 1);
  const Slice c = walk.points("C", walk.g1, 1);
  recognise_by(walk, {b, a, c});
  // A commitment to public inputs alone is infinity.
  counted_points(walk, "commitments", walk.g1, Infinity::allowed);
  walk.points("commitment_proof", walk.g1, 1, Infinity::allowed);
  // A slice of five points is as long, but has neither of these.
  require_point(walk, walk.is_point(a) ? a : b);
}

void describe_gnark_plonk_proof(Walk& walk) {
  constexpr std::uint64_t usual_values = 6;
  walk.kind = "gnark PLONK proof";
  const Slice wires = walk.points("LRO", walk.g1, 3);
  walk.points("Z", walk.g1, 1);
  walk.points("H", walk.g1, 3);
  walk.points("openings", walk.g1, 1);
  const std::uint64_t values = walk.big_endian(4, "the count of claimed values");
  walk.require(values >= usual_values, "it has too few claimed values");
  walk.skip(values, scalar_size, "the claimed values");
  const Slice shifted = walk.points("openings", walk.g1, 1);
  recognise_by(walk, {shifted, wires});
  walk.skip(1, scalar_size, "the claimed values");
  const Slice commitments = counted_points(walk, "commitments", walk.g1);
  require_point(walk, walk.is_point(wires) ? wires : shifted);
  // Older proofs claim one value more.
  claim(walk.structure, values - usual_values - commitments.count <= 1, commitments.section,
        "each commitment should have one claimed value");
}

}  // namespace

extern const Container gnark_groth16_container =
    binary_container<describe_gnark_groth16, Encoding::gnark>("gnark-groth16-pk");
extern const Container gnark_plonk_container =
    binary_container<describe_gnark_plonk, Encoding::gnark>("gnark-plonk-key");
extern const Container gnark_groth16_proof_container =
    binary_container<describe_gnark_groth16_proof, Encoding::gnark>("gnark-groth16-proof");
extern const Container gnark_plonk_proof_container =
    binary_container<describe_gnark_plonk_proof, Encoding::gnark>("gnark-plonk-proof");

}  // namespace pointmill::formats
