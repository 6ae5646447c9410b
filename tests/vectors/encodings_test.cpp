// Point encodings and memory layouts, against what other libraries write and what a strict decoder
// must say.
#include <algorithm>
#include <map>

#include "tests/vectors/common.hpp"
#include "tests/vectors/scalars.hpp"

namespace pointmill::test {
namespace {

/// The same points in one layout.
struct Layout {
  PointFormat format;
  Bytes records;
};

/// EIP-2537 pads and puts c0 first; EIP-197 puts c1 first.
Bytes evm_records(Group group, const Json& multiples) {
  const bool bn254 = info(group).curve == "bn254";
  Bytes records;
  for (const Json& multiple : multiples) {
    for (const char* key : {"x", "y"}) {
      auto parts = numbers(multiple.at(key).get<std::string>(), bn254 ? 32 : 64);
      if (bn254) std::ranges::reverse(parts);
      for (const Bytes& part : parts) append(records, part);
    }
  }
  return records;
}

Bytes flagged_records(const Json& multiples) {
  Bytes records;
  for (const Json& multiple : multiples) {
    append(records, hex_member(multiple, "memory"));
    records.push_back(multiple.at("k") == 0 ? 1 : 0);
    records.resize(records.size() + 7);
  }
  return records;
}

/// Every layout of the group that follows from one library's multiples.json.
std::vector<Layout> layouts(Group group, Encoding library, const Json& multiples) {
  std::vector<Layout> all{{{library, Form::uncompressed}, column(multiples, "uncompressed")},
                          {{library, Form::compressed}, column(multiples, "compressed")},
                          {{Encoding::montgomery}, column(multiples, "memory")},
                          {{Encoding::snarkjs}, column(multiples, "memory")},
                          {{Encoding::montgomery_flagged}, flagged_records(multiples)},
                          {{Encoding::evm}, evm_records(group, multiples)}};
  if (library == Encoding::gnark) {
    all.push_back({{Encoding::zcash, Form::uncompressed}, column(multiples, "uncompressed")});
    all.push_back({{Encoding::zcash, Form::compressed}, column(multiples, "compressed")});
  }
  std::erase_if(all, [&](const Layout& layout) {
    return std::ranges::count(info(group).encodings, layout.format.encoding) == 0;
  });
  return all;
}

/// With junk after each record, and in the padding of a flagged one.
Layout spread_out(Group group, const Layout& tight) {
  const std::size_t size = point_size(group, tight.format);
  const std::size_t padding = tight.format.encoding == Encoding::montgomery_flagged ? 7 : 0;
  Layout wide{.format = tight.format};
  wide.format.stride = size + 13;
  for (std::size_t at = 0; at < tight.records.size(); at += size) {
    append(wide.records, ByteView(tight.records).subspan(at, size - padding));
    wide.records.resize(wide.records.size() + padding + 13, 0xa5);
  }
  return wide;
}

Json multiples_from(Encoding library, Group group) {
  return read_json(std::string(to_string(library)) + "/" + curve_key(group) + "/multiples.json")
      .at(group_key(group));
}

void check_conversion(Engine& engine, Group group, const Layout& from, const Layout& to,
                      Membership membership = Membership::tested) {
  INFO("from " << to_string(from.format.encoding) << " of " << point_size(group, from.format)
               << " bytes, stride " << from.format.stride << ", to "
               << to_string(to.format.encoding) << " of " << point_size(group, to.format));
  const ConvertOptions options{
      .format = from.format, .output = to.format, .membership = membership};
  check_records(engine.convert(group, from.records, options), to.records,
                point_size(group, to.format));
}

void check_zkcrypto(Extent extent) {
  on_each_backend(bls12_381_groups, [&](Engine& engine, Group group) {
    const auto read = [&](Form form, const std::string& name) {
      Layout layout{{Encoding::zcash, form},
                    read_file(vector_path("zkcrypto/" + group_key(group) + "_" + name +
                                          "_valid_test_vectors.dat"))};
      if (extent == Extent::sample) layout.records.resize(70 * point_size(group, layout.format));
      return layout;
    };
    const Layout narrow = read(Form::compressed, "compressed");
    const Layout wide = read(Form::uncompressed, "uncompressed");
    check_conversion(engine, group, narrow, wide);
    check_conversion(engine, group, wide, narrow);
  });
}

/// Cases of one format, as a batch, and the verdict on it.
struct Verdicts {
  Bytes records;
  std::vector<std::string> names;
  std::vector<std::string> rejected;
  std::uint64_t infinities = 0;
};

/// The reason, for the cases whose name leaves only one.
const std::map<std::string, Reason> reasons{{"x_plus_p", Reason::bad_encoding},
                                            {"y_plus_p", Reason::bad_encoding},
                                            {"sign_flag_set", Reason::bad_encoding},
                                            {"compression_flag_clear", Reason::bad_encoding},
                                            {"infinity_flag_with_nonzero_x", Reason::bad_encoding},
                                            {"x_has_no_y", Reason::not_on_curve},
                                            {"off_curve_y_plus_1", Reason::not_on_curve},
                                            {"off_curve_4x_8y", Reason::not_on_curve},
                                            {"on_curve_not_in_subgroup", Reason::not_in_subgroup},
                                            {"cofactor_torsion_point", Reason::not_in_subgroup},
                                            {"order_3_x_zero", Reason::not_in_subgroup},
                                            {"order_2_y_zero", Reason::not_in_subgroup},
                                            {"generator_plus_order_3", Reason::not_in_subgroup},
                                            {"generator_plus_order_2", Reason::not_in_subgroup}};

std::map<std::pair<Encoding, Form>, Verdicts> verdicts_on(Group group) {
  const Json cases = read_json("decoder-verdicts/cases.json");
  REQUIRE(cases.size() == 226);
  std::map<std::pair<Encoding, Form>, Verdicts> batches;
  for (const Json& each : cases) {
    if (each.at("curve") != curve_key(group) || each.at("group") != group_key(group)) continue;
    const std::string encoding = each.at("encoding");
    Verdicts& batch =
        batches[{encoding == "gnark-bn254" ? Encoding::gnark : parse_encoding(encoding),
                 each.at("compressed").get<bool>() ? Form::compressed : Form::uncompressed}];
    append(batch.records, hex_member(each, "hex"));
    batch.names.push_back(each.at("name"));
    const bool from_old_arkworks =
        each.at("name") == "sign_flag_contradicts_y" && each.at("curve") == "bls12_377";
    if (each.at("expected") == "reject" && !from_old_arkworks)
      batch.rejected.push_back(each.at("name"));
    if (each.at("expected") == "accept-infinity") ++batch.infinities;
  }
  REQUIRE_FALSE(batches.empty());
  return batches;
}

void check_verdicts(const Report& report, const Verdicts& expected) {
  std::vector<std::string> rejected;
  for (const InvalidPoint& point : report.invalid) {
    const std::string& name = expected.names.at(point.index);
    INFO(name);
    rejected.push_back(name);
    if (reasons.contains(name)) CHECK(to_string(point.reason) == to_string(reasons.at(name)));
  }
  CHECK(rejected == expected.rejected);
  CHECK(report.count == expected.names.size());
  CHECK(report.infinity_count == expected.infinities);
}

void check_decoder_verdicts(Extent extent) {
  on_each_backend(pairing_groups, [&](Engine& engine, Group group) {
    bool first = true;
    for (const auto& [layout, expected] : verdicts_on(group)) {
      const PointFormat format{layout.first, layout.second};
      for (const Method method : methods(group)) {
        // A sample still has every case and every method, but not every pair of them.
        if (extent == Extent::sample && !first && method != Method::exact) continue;
        CAPTURE(to_string(format.encoding), point_size(group, format), to_string(method));
        const ValidateOptions options{.format = format, .checks = {.method = method}};
        check_verdicts(engine.validate(group, expected.records, options), expected);
      }
      first = false;
    }
  });
}

TEST_CASE("zkcrypto: multiples convert both ways", "[backends]") { check_zkcrypto(quick_extent()); }
TEST_CASE("zkcrypto: all 1,000 multiples", "[backends][full]") {
  check_zkcrypto(Extent::everything);
}

TEST_CASE("gnark and arkworks: multiples are read and written in every layout", "[backends]") {
  on_each_backend(pairing_groups, [](Engine& engine, Group group) {
    for (const Encoding library : {Encoding::gnark, Encoding::arkworks}) {
      const auto all = layouts(group, library, multiples_from(library, group));
      const Layout& plain = all.front();
      check_conversion(engine, group, plain, plain);
      for (const Layout& layout : all) {
        constexpr auto tested_above = Membership::vouched_unchecked;
        check_conversion(engine, group, plain, layout, tested_above);
        check_conversion(engine, group, layout, plain, tested_above);
        check_conversion(engine, group, spread_out(group, layout), plain, tested_above);
      }
    }
  });
}

TEST_CASE("gnark and arkworks: MSMs straight from their memory", "[backends]") {
  on_each_backend(pairing_groups, [](Engine& engine, Group group) {
    constexpr std::size_t total = 41;
    const auto check = [&](const Json& multiples, const Layout& points, ScalarFormat format) {
      CAPTURE(to_string(points.format.encoding), format.encoding, format.stride);
      std::vector<Bytes> logs;
      for (const Json& multiple : multiples) logs.push_back(scalar(multiple.at("k")));
      const Bytes scalars = write_scalars(group, scalars_that_sum_to(group, logs, total), format);
      const MsmOptions options{
          .format = points.format,
          .sums = {.scalars = {.format = format}, .output = {Encoding::montgomery}}};
      CHECK(to_hex(engine.msm(group, points.records, scalars, options)) ==
            multiples.at(total).at("memory").get<std::string>());
    };
    const Json gnark = multiples_from(Encoding::gnark, group);
    const Json arkworks = multiples_from(Encoding::arkworks, group);
    const Layout flagged{{Encoding::montgomery_flagged}, flagged_records(arkworks)};
    check(gnark, {{Encoding::montgomery}, column(gnark, "memory")}, {ScalarEncoding::montgomery});
    check(arkworks, spread_out(group, flagged), {ScalarEncoding::little_endian, 41});
    if (!on_cuda()) check(arkworks, flagged, {ScalarEncoding::montgomery, 40});
  });
}

TEST_CASE("the strict verdict on 226 encodings", "[backends]") {
  check_decoder_verdicts(quick_extent());
}
TEST_CASE("the strict verdict on 226 encodings, under every method", "[backends][full]") {
  check_decoder_verdicts(Extent::everything);
}

TEST_CASE("Ethereum BLS: deserialization", "[backends]") {
  on_each_backend(bls12_381_groups, [](Engine& engine, Group group) {
    const unsigned degree = info(group).degree;
    Bytes records;
    std::vector<bool> expected;
    for (const Json& each :
         read_json_folder("eth-bls/deserialization_G" + std::to_string(degree))) {
      const Bytes record = hex_member(each.at("input"), degree == 1 ? "pubkey" : "signature");
      if (record.size() == point_size(group)) {
        append(records, record);
        expected.push_back(each.at("output"));
      } else {
        CHECK_THROWS_AS(engine.validate(group, record), Error);
      }
    }
    std::vector accepted(expected.size(), true);
    for (const InvalidPoint& point : engine.validate(group, records).invalid) {
      accepted.at(point.index) = false;
    }
    CHECK(expected.size() == (degree == 1 ? 11 : 13));
    CHECK(accepted == expected);
  });
}

}  // namespace
}  // namespace pointmill::test
