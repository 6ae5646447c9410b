#include "options.hpp"

#include "inputs.hpp"

namespace pointmill::python {
namespace {

PointFormat take_format(Keywords& keywords, const char* encoding, const char* uncompressed,
                        PointFormat format) {
  format.encoding = keywords.choice(encoding, parse_encoding).value_or(format.encoding);
  if (const auto both = keywords.flag(uncompressed)) {
    format.form = *both ? Form::uncompressed : Form::compressed;
  }
  return format;
}

}  // namespace

Group take_group(Keywords& keywords) {
  return keywords.choice("group", parse_group).value_or(Group::bls12_381_g1);
}

EngineOptions take_engine_options(Keywords& keywords) {
  const auto devices = keywords.numbers("devices", std::numeric_limits<int>::max());
  return {.backend = keywords.choice("backend", parse_backend).value_or(Backend::automatic),
          .threads = keywords.number("threads", 0U),
          .devices = {devices.begin(), devices.end()},
          .memory_limit = keywords.byte_count("memory_limit")};
}

Checks take_checks(Keywords& keywords) {
  return {.method = keywords.choice("method", parse_method).value_or(Method::automatic),
          .soundness_bits = keywords.number("soundness_bits", Checks().soundness_bits),
          .reject_infinity = keywords.flag("reject_infinity").value_or(false),
          .reject_duplicates = keywords.flag("reject_duplicates").value_or(false)};
}

StructureOptions take_structure(Keywords& keywords) {
  const auto path = [&](const char* name) {
    const nb::object value = keywords.object(name);
    return value.is_none() ? std::string() : readable_path(value, name);
  };
  return {.points_only = keywords.flag("points_only").value_or(false),
          .circuit = path("circuit"),
          .setup = path("setup"),
          .tau_g2 = path("tau_g2"),
          .beacon_limit = keywords.number("beacon_limit", StructureOptions().beacon_limit)};
}

Membership take_membership(Keywords& keywords) {
  return keywords.flag("no_validate").value_or(false) ? Membership::vouched_unchecked
                                                      : Membership::tested;
}

Scheme take_scheme(Keywords& keywords) {
  return keywords.choice("scheme", parse_scheme).value_or(Scheme::squared);
}

Map take_map(Keywords& keywords) {
  return keywords.choice("map", parse_map).value_or(Map::standard);
}

PointFormat take_output(Keywords& keywords) {
  return take_format(keywords, "to_encoding", "to_uncompressed", {});
}

PointFormat take_sole_output(Keywords& keywords) {
  return take_format(keywords, "to_encoding", "to_uncompressed",
                     take_format(keywords, "encoding", "uncompressed", {}));
}

SumOptions take_sums(Keywords& keywords) {
  return {.scalars = {.bit_reverse = keywords.flag("bit_reverse").value_or(false)},
          .output = take_output(keywords),
          .batch = keywords.number("batch", SumOptions().batch),
          .window_bits = keywords.number("window_bits", 0U)};
}

}  // namespace pointmill::python
