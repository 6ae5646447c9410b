#include "host/formats/containers/snarkjs/layouts.hpp"

#include <algorithm>
#include <bit>
#include <initializer_list>
#include <string>

#include "host/formats/containers/section_reader.hpp"
#include "host/formats/wording.hpp"
#include "host/types/field_generators.hpp"
#include "host/types/pairing_groups.hpp"

namespace pointmill::formats {
namespace {

constexpr std::uint32_t zkey_header = 2;

std::size_t size_of(Group group) { return point_size(group, {Encoding::snarkjs}); }

SnarkjsSection without_infinity(std::uint32_t id, std::string name, Group group,
                                std::uint64_t count) {
  return {id, {.name = std::move(name), .group = group, .infinity_allowed = false}, count};
}

SnarkjsSection with_infinity(std::uint32_t id, std::string name, Group group, std::uint64_t count) {
  return {id, {.name = std::move(name), .group = group}, count};
}

/// Reads the points that end a .zkey's header, which are of `order`'s groups, into a section for
/// each group.
std::vector<SnarkjsSection> take_header_points(SnarkjsFile& file,
                                               std::initializer_list<Group> order) {
  std::vector<SnarkjsSection> sections;
  for (const Group group : order) {
    auto own = std::ranges::find(sections, group,
                                 [](const SnarkjsSection& each) { return each.section.group; });
    if (own == sections.end()) {
      own = sections.insert(
          own, without_infinity(zkey_header, concat("header_g", info(group).degree), group, 0));
    }
    const ByteView point = file.take(size_of(group));
    own->header_points.insert(own->header_points.end(), point.begin(), point.end());
    ++own->count;
  }
  return sections;
}

CircuitSizes take_circuit(SnarkjsFile& file) {
  ByteStream& stream = file.stream();
  const GroupInfo& curve = file.take_prime(&GroupInfo::field_prime);
  const std::uint64_t order_offset = stream.offset();
  if (file.take_prime(&GroupInfo::order).group != curve.group) {
    stream.fail_at(order_offset, concat("the group order is not that of ", curve.curve));
  }
  const std::uint64_t sizes_offset = stream.offset();
  const CircuitSizes circuit{curve.group, g2_of(curve.group), file.take_u32(), file.take_u32(),
                             file.take_u32()};
  if (circuit.variables <= circuit.public_inputs || !std::has_single_bit(circuit.domain)) {
    stream.fail_at(sizes_offset, concat("no circuit has ", quantity(circuit.variables, "variable"),
                                        ", ", quantity(circuit.public_inputs, "public input"),
                                        " and a domain of ", circuit.domain));
  }
  return circuit;
}

SnarkjsLayout groth16(SnarkjsFile& file, const CircuitSizes& circuit) {
  const auto [g1, g2, variables, public_inputs, domain] = circuit;
  auto sections = take_header_points(file, {g1, g1, g2, g2, g1, g2});
  sections.insert(
      sections.end(),
      {with_infinity(3, "IC", g1, public_inputs + 1), with_infinity(5, "A", g1, variables),
       with_infinity(6, "B1", g1, variables), with_infinity(7, "B2", g2, variables),
       with_infinity(8, "C", g1, variables - public_inputs - 1),
       with_infinity(9, "H", g1, domain)});
  Structure structure;
  structure.alpha_g1 = {"header_g1", g1, 0};
  structure.beta_g2 = {"header_g2", g2, 0};
  structure.gamma_g2 = {"header_g2", g2, 1};
  structure.delta_g2 = {"header_g2", g2, 2};
  structure.twins = {{{"header_g1", g1, 1}, {"header_g2", g2, 0}},
                     {{"header_g1", g1, 2}, {"header_g2", g2, 2}},
                     {{"B1", g1, 0, variables}, {"B2", g2, 0, variables}}};
  structure.ceremony = {.of_key = true};
  structure.reader_checks = true;
  return {.kind = "snarkjs .zkey (Groth16)",
          .last_required_id = 10,
          .sections = std::move(sections),
          .contributions_id = 10,
          .structure = std::move(structure),
          .circuit = circuit};
}

Slice whole(const SnarkjsSection& own) {
  return {own.section.name, own.section.group, 0, own.count};
}

/// A key whose last section has powers of the tau in its header.
SnarkjsLayout with_powers(std::string_view kind, std::uint32_t last_required_id,
                          std::vector<SnarkjsSection> sections) {
  Structure structure;
  structure.powers = {{whole(sections.back())}};
  structure.tau_g2 = {"header_g2", g2_of(sections.back().section.group)};
  structure.notes = {plonk_key_note};
  return {kind, last_required_id, std::move(sections), {}, std::move(structure)};
}

/// Passes over the counts of additions and constraints, and some field constants.
void skip_constants(SnarkjsFile& file, std::size_t scalars) {
  file.take((2 * sizeof(std::uint32_t)) + (scalars * scalar_size));
}

SnarkjsLayout plonk(SnarkjsFile& file, const CircuitSizes& circuit) {
  const Group g1 = circuit.g1;
  skip_constants(file, 2);
  auto sections = take_header_points(file, {g1, g1, g1, g1, g1, g1, g1, g1, circuit.g2});
  sections.front().section.infinity_allowed = true;  // The commitment to an unused selector.
  sections.push_back(without_infinity(14, "tau_g1", g1, circuit.domain + 6));
  return with_powers("snarkjs .zkey (PLONK)", 14, std::move(sections));
}

SnarkjsLayout fflonk(SnarkjsFile& file, const CircuitSizes& circuit) {
  skip_constants(file, 6);
  // The one commitment covers the permutation, which is never zero. It is also the end of the file.
  auto sections = take_header_points(file, {circuit.g2, circuit.g1});
  sections.push_back(without_infinity(16, "tau_g1", circuit.g1, (9 * circuit.domain) + 18));
  return with_powers("snarkjs .zkey (fflonk)", 17, std::move(sections));
}

}  // namespace

SnarkjsLayout read_ptau_header(SnarkjsFile& file) {
  constexpr std::uint32_t largest_power = 48;  // Keeps every length within 64 bits.
  ByteStream& stream = file.stream();
  const Chunk header = file.find(1);
  const Group g1 = file.take_prime(&GroupInfo::field_prime).group;
  const Group g2 = g2_of(g1);
  const std::uint32_t power = file.take_u32();
  if (power > largest_power) {
    stream.fail_at(stream.offset() - sizeof power, concat("no ceremony has the power ", power));
  }
  const std::uint32_t ceremony_power = file.take_u32();  // The file may be cut from a larger one.
  file.require_length(header, stream.offset() - header.start, "the header");

  const std::uint64_t n = std::uint64_t{1} << power;
  std::vector sections{
      without_infinity(2, "tau_g1", g1, (2 * n) - 1), without_infinity(3, "tau_g2", g2, n),
      without_infinity(4, "alpha_tau_g1", g1, n), without_infinity(5, "beta_tau_g1", g1, n),
      without_infinity(6, "beta_g2", g2, 1)};
  Structure structure;
  structure.twins = {{{"beta_tau_g1", g1}, {"beta_g2", g2}}};
  structure.ceremony = {.power = power, .ceremony_power = ceremony_power};
  for (std::size_t i = 0; i < 4; ++i) {
    structure.powers.push_back({whole(sections[i]), i < 2});
    SnarkjsSection lagrange = sections[i];
    lagrange.id += 10;
    lagrange.section.name += "_lagrange";
    lagrange.count = (i == 0 ? 4 * n : 2 * n) - 1;
    lagrange.optional = true;
    for (std::uint64_t size = 1; size <= lagrange.count; size *= 2) {
      structure.lagrange.push_back({{lagrange.section.name, lagrange.section.group, size - 1, size},
                                    snarkjs_field_generator,
                                    sections[i].section.name});
    }
    sections.push_back(std::move(lagrange));
  }
  return {.kind = to_string(SnarkjsType::ptau),
          .last_required_id = 7,
          .sections = std::move(sections),
          .contributions_id = 7,
          .structure = std::move(structure)};
}

SnarkjsLayout read_zkey_header(SnarkjsFile& file) {
  const Chunk first = file.find(1);
  const std::uint32_t protocol = file.take_u32();
  file.require_length(first, sizeof protocol, "the protocol");
  if (protocol != 1 && protocol != 2 && protocol != 10) {
    file.stream().fail_at(first.start, concat("protocol ", protocol,
                                              " is not Groth16 (1), PLONK (2) or fflonk (10)"));
  }
  const Chunk header = file.find(zkey_header);
  const auto read_rest = protocol == 1 ? groth16 : (protocol == 2 ? plonk : fflonk);
  SnarkjsLayout layout = read_rest(file, take_circuit(file));
  file.require_length(header, file.stream().offset() - header.start, "the header");
  return layout;
}

}  // namespace pointmill::formats
