#include "host/formats/containers/snarkjs/groth16_key.hpp"

#include <algorithm>
#include <ranges>

#include "host/formats/containers/snarkjs/layouts.hpp"
#include "host/formats/io/record_list.hpp"
#include "host/formats/text/hex.hpp"
#include "host/formats/wording.hpp"
#include "host/types/hex.hpp"

namespace pointmill::formats {
namespace {

constexpr std::size_t coefficient_count_size = 4;
constexpr std::size_t items_in_block = 4096;
static_assert(sizeof(Coefficient) == 12 + scalar_size);

Problem inconsistency(std::string section, std::optional<std::uint64_t> index,
                      std::string message) {
  return {Check::consistency, std::move(section), index, std::move(message)};
}

CircuitSizes groth16_sizes(SnarkjsFile& file) {
  const SnarkjsLayout layout = read_zkey_header(file);
  if (!layout.circuit) file.stream().fail(concat("this is a ", layout.kind, ", not a Groth16 key"));
  return *layout.circuit;
}

/// Calls `visit(index, is_infinity)` for each point of a section.
void visit_points(SnarkjsFile& file, const SnarkjsSection& own,
                  const std::function<void(std::uint64_t, bool)>& visit) {
  const std::size_t size = point_size(own.section.group, {Encoding::snarkjs});
  file.find(own.id);
  for (std::uint64_t i = 0; i < own.count; ++i) {
    visit(i, all_zero(file.stream().take(size, own.section.name)));
  }
}

}  // namespace

Groth16Key::Groth16Key(const ByteStream& file)
    : stream_(file.again()),
      file_(stream_, SnarkjsType::zkey),
      sizes_(groth16_sizes(file_)),
      coefficients_(file_.find(coefficients_id)) {
  file_.take_u32();
}

std::uint64_t Groth16Key::coefficient_count() const {
  return (coefficients_.length - coefficient_count_size) / sizeof(Coefficient);
}

std::optional<Problem> Groth16Key::scan(
    const std::function<void(std::span<const Coefficient>)>& receive) {
  const std::string section = "coefficients";
  file_.find(coefficients_id);
  const std::uint64_t count = file_.take_u32();
  if (coefficient_count_size + (count * sizeof(Coefficient)) != coefficients_.length) {
    return inconsistency(section, {},
                         concat("section 4 counts ", quantity(count, "coefficient"), ", but its ",
                                coefficients_.length, " bytes hold ", coefficient_count()));
  }
  const Bytes order = hex_constant(info(sizes_.g1).order);
  std::vector<Coefficient> block;
  for (std::uint64_t first = 0; first < count; first += block.size()) {
    block.resize(std::min<std::uint64_t>(items_in_block, count - first));
    stream_.read({reinterpret_cast<std::uint8_t*>(block.data()), std::span(block).size_bytes()});
    for (std::size_t i = 0; i < block.size(); ++i) {
      const auto& [matrix, constraint, wire, value] = block[i];
      std::string fault;
      if (matrix > 1) {
        fault = concat("names matrix ", matrix, ", but only 0 (A) and 1 (B) exist");
      } else if (constraint >= sizes_.domain) {
        fault = concat("names constraint ", constraint, ", but the domain has ", sizes_.domain);
      } else if (wire >= sizes_.variables) {
        fault = concat("names wire ", wire, ", but the circuit has ", sizes_.variables);
      } else if (!std::ranges::lexicographical_compare(std::views::reverse(value), order)) {
        fault = "is not less than r";
      } else {
        continue;
      }
      return inconsistency(section, first + i,
                           concat("coefficient ", first + i, " of section 4 ", fault));
    }
    receive(block);
  }
  return std::nullopt;
}

void Groth16Key::read_coefficients(
    const std::function<void(std::span<const Coefficient>)>& receive) {
  if (const auto problem = scan(receive)) stream_.fail(problem->message);
}

std::vector<Problem> Groth16Key::find_problems() {
  // Opening the file showed that it has a point for each wire, so these are far smaller than it.
  std::vector<bool> in_a(sizes_.variables);
  std::vector<bool> in_b(sizes_.variables);
  const std::optional<Problem> fault = scan([&](std::span<const Coefficient> block) {
    for (const Coefficient& each : block) {
      if (!all_zero(each.value)) (each.matrix == 0 ? in_a : in_b)[each.wire] = true;
    }
  });
  std::vector<Problem> problems;
  if (fault) problems.push_back(*fault);

  for (const SnarkjsSection& own : read_zkey_header(file_).sections) {
    const std::string& name = own.section.name;
    const bool never_infinite = name == "IC" || name == "H";
    if (!own.header_points.empty() || (fault && !never_infinite)) continue;
    const auto is_wrong = [&](std::uint64_t index, bool infinite) -> bool {
      if (never_infinite) return infinite;
      if (name != "C") return infinite == (name == "A" ? in_a : in_b)[index];
      const std::uint64_t wire = sizes_.public_inputs + 1 + index;
      return infinite && (in_a[wire] || in_b[wire]);  // The key does not hold the matrix C.
    };
    std::uint64_t wrong = 0;
    std::uint64_t first = 0;
    bool first_infinite = false;
    visit_points(file_, own, [&](std::uint64_t index, bool infinite) {
      if (!is_wrong(index, infinite) || wrong++ != 0) return;
      first = index;
      first_infinite = infinite;
    });
    if (wrong == 0) continue;
    const std::string_view cause =
        never_infinite   ? "is infinity, which no honest key has there"
        : first_infinite ? "is infinity, but the circuit uses its wire"
                         : "is not infinity, but section 4 has no coefficient for its wire";
    problems.push_back(inconsistency(
        name, first,
        concat("point ", first, " of ", name, " ", cause, " (", quantity(wrong, "wrong point"),
               " of ", own.count, "): the key is damaged or forged")));
  }
  return problems;
}

}  // namespace pointmill::formats
