// Settles what a caller left to defaults, and refuses what a group lacks.
#include <algorithm>
#include <string>

#include "pointmill/error.hpp"
#include "pointmill/types.hpp"

namespace pointmill {
namespace {

using enum Encoding;

/// Throws unless `choice` is among the group's `choices`.
template <class Choice>
void require_among(const GroupInfo& group, Choice choice, std::span<const Choice> choices,
                   std::string_view what) {
  if (std::ranges::count(choices, choice) != 0) return;
  std::string known;
  for (const Choice each : choices) known.append(known.empty() ? "" : ", ").append(to_string(each));
  throw Error(ErrorKind::usage, std::string(group.name) + " has no " +
                                    std::string(to_string(choice)) + " " + std::string(what) +
                                    "; it has " + (known.empty() ? "none" : known));
}

Form real_form(const GroupInfo& group, const PointFormat& format) {
  if (format.encoding == ternary_compressed) return Form::compressed;
  const bool has_both =
      format.encoding == zcash || format.encoding == gnark || format.encoding == arkworks ||
      format.encoding == sec1 || format.encoding == pasta ||
      (format.encoding == native && std::ranges::count(group.encodings, ternary_compressed) == 0);
  return has_both ? format.form : Form::uncompressed;
}

bool has_flag_byte(const GroupInfo& group, Encoding encoding) {
  // arkworks adds one where the prime leaves no room for two flags.
  if (encoding == arkworks) return group.field_prime.front() >= '4';
  return encoding == sec1 || encoding == ternary_compressed;
}

std::size_t record_size(const GroupInfo& group, Encoding encoding, Form form) {
  constexpr std::size_t evm_word = 32;
  constexpr std::size_t flag_and_padding = 8;
  const std::size_t element = encoding == evm
                                  ? (group.element_size + evm_word - 1) / evm_word * evm_word
                                  : group.element_size;
  const std::size_t coordinates =
      (form == Form::compressed ? 1 : 2) * std::size_t{group.degree} * element;
  if (has_flag_byte(group, encoding)) return 1 + coordinates;
  return coordinates + (encoding == montgomery_flagged ? flag_and_padding : 0);
}

}  // namespace

PointFormat resolve(Group group, PointFormat format) {
  const GroupInfo& about = info(group);
  if (format.encoding == standard) format.encoding = about.default_encoding;
  require_among(about, format.encoding, about.encodings, "encoding");
  format.form = real_form(about, format);
  if (format.form == Form::mixed && format.encoding != zcash && format.encoding != gnark) {
    throw Error(ErrorKind::usage, std::string(to_string(format.encoding)) +
                                      " records cannot mix compressed and uncompressed points");
  }
  const std::size_t size = record_size(about, format.encoding, format.form);
  if (format.stride == 0) format.stride = size;
  if (format.stride < size) {
    throw Error(ErrorKind::usage, "a stride of " + std::to_string(format.stride) +
                                      " bytes is shorter than a " + std::string(about.name) +
                                      " record of " + std::to_string(size));
  }
  return format;
}

std::size_t point_size(Group group, const PointFormat& format) {
  const PointFormat resolved = resolve(group, format);
  return record_size(info(group), resolved.encoding, resolved.form);
}

PointFormat compressed_format(Group group) {
  const PointFormat usual = resolve(group, {});
  return usual.form == Form::compressed ? usual : resolve(group, {ternary_compressed});
}

Map resolve_map(Group group, Map map, Construction construction) {
  const GroupInfo& about = info(group);
  if (map == Map::standard && about.has_hash) map = about.maps.front();
  require_among(about, map, about.maps, "map");

  constexpr Construction offered[] = {Construction::random_oracle, Construction::nonuniform,
                                      Construction::one_time_pad};
  std::size_t count = about.curve == "bls12-381" ? 3 : 2;
  if (!takes_field_element(group, map)) count = 1;
  require_among(about, construction, std::span(offered, count),
                "construction with the map " + std::string(to_string(map)));
  return map;
}

bool takes_field_element(Group group, Map map) {
  return !info(group).field_prime.empty() && map != Map::check;
}

std::size_t string_size(Group group, Scheme scheme) {
  const GroupInfo& about = info(group);
  require_among(about, scheme, about.schemes, "scheme");
  if (scheme == Scheme::ellswift) return 2 * about.element_size;
  return scheme == Scheme::elligator2 ? about.uniform_size / 2 : about.uniform_size;
}

KeyLayout key_layout(Group group, std::optional<Scheme> scheme) {
  const GroupInfo& about = info(group);
  if (about.key_schemes.empty()) {
    std::string others;
    for (const GroupInfo& each : groups()) {
      if (!each.key_schemes.empty()) others.append(others.empty() ? "" : ", ").append(each.name);
    }
    throw Error(ErrorKind::usage, "key generation is not available for " + std::string(about.name) +
                                      "; it is for " + others);
  }
  const Scheme chosen = scheme.value_or(about.key_schemes.front());
  require_among(about, chosen, about.key_schemes, "scheme");
  return {.scheme = chosen,
          .secret_size = scalar_size,
          .public_key_size = point_size(group),
          .string_size = string_size(group, chosen)};
}

}  // namespace pointmill
