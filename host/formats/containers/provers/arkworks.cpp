// arkworks' Groth16 files. A proving key continues a verifying key, and an `.arkzkey` continues
// that.
#include <array>

#include "host/formats/containers/provers/claims.hpp"
#include "host/formats/wording.hpp"

namespace pointmill::formats {
namespace {

constexpr std::size_t usize_bytes = 8;
constexpr std::size_t entry_size = scalar_size + usize_bytes;  ///< A value, then its column.

/// Reads no more than so many rows and entries.
bool rows_are_sound(Walk& walk, std::uint64_t rows, std::uint64_t entries, std::uint64_t wires) {
  for (; rows > 0; --rows) {
    std::uint64_t count = walk.little_endian(usize_bytes, "a row");
    if (count > entries) return false;
    for (entries -= count; count > 0; --count) {
      if (little_endian(walk.take(entry_size, "a row").last(usize_bytes)) >= wires) return false;
    }
  }
  return entries == 0;
}

void walk_matrices(Walk& walk, const Slice& inputs, std::uint64_t wires) {
  constexpr std::string_view sizes = "the sizes of the matrices";
  claim_count(walk.structure, inputs, walk.little_endian(usize_bytes, sizes),
              "one for each instance variable of the matrices");
  walk.skip(2, usize_bytes, sizes);
  std::array<std::uint64_t, 3> entries{};
  for (std::uint64_t& each : entries) each = walk.little_endian(usize_bytes, sizes);

  for (std::size_t i = 0; i < entries.size(); ++i) {
    const std::string name = concat("matrix ", std::string_view("ABC").substr(i, 1));
    const std::uint64_t rows = walk.little_endian(usize_bytes, name);
    if (walk.wants_structure && rows <= walk.left() / usize_bytes &&
        entries[i] <= (walk.left() - (rows * usize_bytes)) / entry_size) {
      const std::uint64_t end = walk.offset() + (rows * usize_bytes) + (entries[i] * entry_size);
      claim(walk.structure, rows_are_sound(walk, rows, entries[i], wires), "",
            name + " has other entries than its size says, or names a variable that the key lacks");
      walk.skip(end - walk.offset(), 1, name);
    } else {
      walk.skip(rows, usize_bytes, name);
      walk.skip(entries[i], entry_size, name);
    }
  }
}

void describe_arkworks_key(Walk& walk) {
  Structure& structure = walk.structure;
  walk.kind = "arkworks Groth16 verifying key";
  const Slice alpha = walk.points("header_g1", walk.g1, 1);
  const Slice beta = walk.points("header_g2", walk.g2, 1);
  const Slice gamma = walk.points("header_g2", walk.g2, 1);
  recognise_by(walk, {beta, gamma, alpha});
  const Slice delta = walk.points("header_g2", walk.g2, 1);
  recognise_by(walk, {beta, gamma, delta, alpha}, 1);
  const Slice inputs = counted_points(walk, "IC", walk.g1);
  walk.require(inputs.count > 0, "section IC is empty");
  require_point(walk, delta);
  structure.alpha_g1 = alpha;
  structure.beta_g2 = beta;
  structure.gamma_g2 = gamma;
  structure.delta_g2 = delta;
  if (!point_is_ahead(walk) && !point_is_ahead(walk, point_size(walk.g1, walk.format))) return;

  walk.kind = "arkworks Groth16 proving key";
  structure.twins_of_generators = false;  // Its setup draws both bases.
  claim_twins(structure, walk.points("header_g1", walk.g1, 1), beta);
  claim_twins(structure, walk.points("header_g1", walk.g1, 1), delta);
  const Slice a = query_a(walk);
  const Slice b1 = counted_points(walk, "B1", walk.g1, Infinity::allowed);
  claim_twins(structure, b1, counted_points(walk, "B2", walk.g2, Infinity::allowed));
  counted_points(walk, "H", walk.g1);
  const std::uint64_t wires =
      inputs.count + counted_points(walk, "L", walk.g1, Infinity::allowed).count;
  for (const Slice& each : {a, b1})
    claim_count(structure, each, wires, "as many as IC and L together");
  // The matrices start with their count of instance variables.
  const std::uint64_t instances = little_endian(walk.peek(usize_bytes));
  if (walk.left() < usize_bytes || instances == 0 || instances > wires) return;

  walk.kind = "arkworks .arkzkey";
  walk_matrices(walk, inputs, wires);
}

/// On BLS12-381 bellman writes the same bytes.
void describe_arkworks_proof(Walk& walk) {
  walk.kind = "arkworks or bellman Groth16 proof";
  walk.points("A", walk.g1, 1);
  const Slice b = walk.points("B", walk.g2, 1);
  walk.points("C", walk.g1, 1);
  // It has no count, and four points of G1 are as long.
  walk.require(walk.left() == 0 && walk.is_point(b), "this is not three points with a valid B");
}

}  // namespace

extern const Container arkworks_key_container =
    binary_container<describe_arkworks_key, Encoding::arkworks>("arkworks-key");
extern const Container arkworks_proof_container =
    binary_container<describe_arkworks_proof, Encoding::arkworks>("arkworks-proof");

}  // namespace pointmill::formats
