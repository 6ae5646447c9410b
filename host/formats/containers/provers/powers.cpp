// Powers of tau with no header, as Barretenberg and EigenDA keep them. The generator at their start
// tells the group and the encoding.
#include <algorithm>
#include <utility>

#include "host/formats/containers/point_shapes.hpp"
#include "host/formats/containers/provers/claims.hpp"
#include "host/formats/wording.hpp"

namespace pointmill::formats {
namespace {

struct GeneratorRecord {
  Group group;
  PointFormat format;
};

/// In any group of a pairing curve, and any encoding, that the options leave open.
std::optional<GeneratorRecord> leading_generator(const Input& input) {
  if (input.text) return std::nullopt;
  const PointFileOptions& options = input.options;
  for (const GroupInfo& group : groups()) {
    const bool has_g2 = std::ranges::count(groups(), group.curve, &GroupInfo::curve) == 2;
    if (!has_g2 || options.group.value_or(group.group) != group.group) continue;
    for (const Encoding encoding : group.encodings) {
      if (options.encoding != Encoding::standard && options.encoding != encoding) continue;
      // A compressed record may be the start of the uncompressed one.
      for (const Form form : {Form::uncompressed, Form::compressed}) {
        const PointFormat format = resolve(group.group, {encoding, form});
        // On BN254 two encodings write the compressed generator alike, and differ in their signs.
        const bool is_unclear = options.encoding == Encoding::standard &&
                                form == Form::compressed && encoding != Encoding::gnark &&
                                has_encoding(group, Encoding::pasta);
        if (!is_unclear && is_generator(group.group, format, input.stream.peek(format.stride))) {
          return GeneratorRecord{group.group, format};
        }
      }
    }
  }
  return std::nullopt;
}

/// Other lists start with the generator too, such as its multiples. So a file counts as a setup
/// only in the layouts of those two projects, and not if the user gives it as a list of some group.
/// Any other has its powers checked only on request, by `--tau-g2`.
std::string_view setup_kind(const GeneratorRecord& first, const PointFileOptions& options) {
  const bool as_list = options.group || options.encoding != Encoding::standard;
  if (info(first.group).curve != "bn254" || first.format.encoding != Encoding::gnark ||
      (as_list && options.section.empty())) {
    return "";
  }
  if (first.format.form == Form::compressed) return "EigenDA powers";
  return first.group == Group::bn254_g1 ? "Barretenberg powers" : "";
}

Reader open_powers(const Input& input) {
  ByteStream& stream = input.stream;
  const std::optional<GeneratorRecord> first = leading_generator(input);
  if (!first)
    stream.fail_at(0, "a file of powers starts with the generator, and this one does not");
  const auto& [group, format] = *first;
  const std::string_view kind = setup_kind(*first, input.options);
  const bool is_setup = !kind.empty();
  if (is_setup && input.wants_structure()) stream.spool();
  const std::string name = is_setup ? concat("tau_g", info(group).degree) : "";

  Structure structure;
  if (const auto size = stream.size()) {
    structure.powers = {{{name, group, 0, *size / format.stride}}};
    structure.presumed = !is_setup;
  }
  auto check_end = refuse_zero_tail(stream, input.options);
  Reader reader =
      single_list({.kind = is_setup ? kind : "raw binary", .plain = true},
                  {{name, group, false},
                   format,
                   raw_list(stream, format.stride, concat(to_string(group), " point"),
                            is_setup ? ", in section " + name
                                     : "; if it is whole, check --group, --encoding and --format")},
                  std::move(check_end));
  reader->structure = std::move(structure);
  return reader;
}

/// Barretenberg has c0 first, where EIP-197 has c1.
void swap_coefficients(std::span<std::uint8_t> record) {
  const std::size_t size = record.size() / 4;
  for (const std::size_t at : {std::size_t{0}, 2 * size}) {
    std::ranges::swap_ranges(record.subspan(at, size), record.subspan(at + size, size));
  }
}

void describe_barretenberg_g2(Walk& walk) {
  walk.kind = "Barretenberg tau G2";
  const PointFormat format = resolve(walk.g2, walk.format);
  const ByteView head = walk.peek(format.stride);
  Bytes record(head.begin(), head.end());
  swap_coefficients(record);
  walk.require(walk.g2 == Group::bn254_g2 && is_on_curve(walk.g2, format, record),
               "this is not a point of G2 on BN254, with c0 before c1");
  walk.recognise();
  walk.adjust = swap_coefficients;
  walk.structure.tau_g2 = walk.points("tau_g2", walk.g2, 1);
}

}  // namespace

extern const Container powers_container{
    "powers", [](const Input& input) { return leading_generator(input) ? Fit::start : Fit::none; },
    open_powers};
extern const Container barretenberg_g2_container =
    binary_container<describe_barretenberg_g2, Encoding::evm>("barretenberg-g2");

}  // namespace pointmill::formats
