// Ethereum's precompiles: EIP-2537 on BLS12-381, and EIP-196 and EIP-197 on BN254.
#include <algorithm>
#include <optional>

#include "tests/vectors/common.hpp"
#include "tests/vectors/scalars.hpp"

namespace pointmill::test {
namespace {

constexpr PointFormat evm{.encoding = Encoding::evm};

/// An addition takes two points; the other calls take pairs of a point and a scalar.
enum class Call : std::uint8_t { add, multiply };

/// An EIP-2537 file; `name` stands before "_G1_bls.json" or "_G2_bls.json".
Json eip2537(const std::string& name, Group group) {
  return read_json("eip2537/" + name + "_G" + std::to_string(info(group).degree) + "_bls.json");
}

std::string map_name(Group group) { return info(group).degree == 1 ? "map_fp_to" : "map_fp2_to"; }

/// Computes the sums straight from calldata, through strides.
Bytes call(Engine& engine, Group group, Call kind, const Bytes& input, std::vector<MsmRow> rows) {
  const std::size_t size = point_size(group, evm);
  MsmOptions options{.format = evm, .sums = {.output = evm, .rows = std::move(rows)}};
  if (kind == Call::add) {
    options.membership = Membership::vouched_unchecked;  // as the EIP has no subgroup test here
    const std::vector ones(input.size() / size, scalar(1));
    return engine.msm(group, input, write_scalars(group, ones), options);
  }
  options.format.stride = options.sums.scalars.format.stride = size + scalar_size;
  Bytes scalars = input;
  scalars.resize(input.size() + size);
  return engine.msm(group, input, ByteView(scalars).subspan(size), options);
}

/// All the cases as one batch. EIP-196 pads or cuts each input to `fixed_size`.
void check_sums(Engine& engine, Group group, Call kind, const Json& cases,
                std::optional<std::size_t> fixed_size = std::nullopt) {
  const std::size_t stride = point_size(group, evm) + (kind == Call::add ? 0 : scalar_size);
  Bytes inputs;
  Bytes expected;
  std::vector<MsmRow> rows;
  for (const Json& each : cases) {
    Bytes input = hex_member(each, "Input");
    input.resize(fixed_size.value_or(input.size()));
    rows.push_back({.first_point = inputs.size() / stride, .count = input.size() / stride});
    append(inputs, input);
    append(expected, hex_member(each, "Expected"));
  }
  check_records(call(engine, group, kind, inputs, rows), expected, point_size(group, evm));
}

void check_msm_vectors(Extent extent) {
  on_each_backend(bls12_381_groups, [&](Engine& engine, Group group) {
    constexpr std::size_t sample_size = 18;  // the edge cases, which come first
    Json cases = eip2537(info(group).degree == 1 ? "msm" : "multiexp", group);
    while (extent == Extent::sample && cases.size() > sample_size) cases.erase(cases.size() - 1);
    check_sums(engine, group, Call::multiply, cases);
  });
}

/// What our report says where a client's message says this; nothing for a wrong length.
std::optional<Reason> expected_reason(const Json& failure) {
  const std::string message = failure.at("ExpectedError");
  if (message.ends_with("length")) return std::nullopt;
  if (message.ends_with("not on curve")) return Reason::not_on_curve;
  if (message.ends_with("subgroup")) return Reason::not_in_subgroup;
  return Reason::bad_encoding;
}

void check_refused(Engine& engine, Group group, Call kind, const Json& failure) {
  INFO(failure.at("Name"));
  const Bytes input = hex_member(failure, "Input");
  if (input.empty()) return;  // The EIP's own rule: to the library, an empty sum is infinity.
  try {
    call(engine, group, kind, input, {});
    FAIL("accepted");
  } catch (const InvalidPoints& error) {
    CHECK(error.report().invalid.at(0).reason == expected_reason(failure));
  } catch (const Error& error) {
    INFO(error.what());
    CHECK_FALSE(expected_reason(failure));
    CHECK(error.kind() == ErrorKind::input);
  }
}

/// The field elements of a map's calldata, each less its 16 bytes of padding.
Bytes unpadded(const Bytes& input) {
  Bytes elements;
  for (std::size_t i = 0; i < input.size(); ++i) {
    if (i % 64 >= 16) elements.push_back(input[i]);
  }
  return elements;
}

/// Validates the G1 or the G2 half of a pairing's pairs.
Report validate_pairs(Engine& engine, Group group, Bytes pairs) {
  const std::size_t g1_size = point_size(group, evm) / info(group).degree;
  const std::size_t offset = info(group).degree == 1 ? 0 : g1_size;
  pairs.resize(pairs.size() + offset);
  return engine.validate(group, ByteView(pairs).subspan(offset),
                         {.format = {.encoding = Encoding::evm, .stride = 3 * g1_size}});
}

TEST_CASE("EIP-2537: addition", "[backends]") {
  on_each_backend(bls12_381_groups, [](Engine& engine, Group group) {
    check_sums(engine, group, Call::add, eip2537("add", group));
  });
}

TEST_CASE("EIP-2537: multiplication", "[backends]") {
  on_each_backend(bls12_381_groups, [](Engine& engine, Group group) {
    check_sums(engine, group, Call::multiply, eip2537("mul", group));
  });
}

TEST_CASE("EIP-2537: MSM", "[backends]") { check_msm_vectors(quick_extent()); }
TEST_CASE("EIP-2537: MSM, every case", "[backends][full]") {
  check_msm_vectors(Extent::everything);
}

TEST_CASE("EIP-2537: bad calls are refused for the right reason", "[backends]") {
  on_each_backend(bls12_381_groups, [](Engine& engine, Group group) {
    for (const std::string name : {"fail-add", "fail-mul", "fail-msm"}) {
      const Call kind = name == "fail-add" ? Call::add : Call::multiply;
      for (const Json& failure : eip2537(name, group)) check_refused(engine, group, kind, failure);
    }
  });
}

TEST_CASE("EIP-2537: maps", "[backends]") {
  on_each_backend(bls12_381_groups, [](Engine& engine, Group group) {
    Bytes elements;
    Bytes expected;
    for (const Json& each : eip2537(map_name(group), group)) {
      append(elements, unpadded(hex_member(each, "Input")));
      append(expected, hex_member(each, "Expected"));
    }
    check_records(engine.map(group, elements, {.output = evm}), expected, point_size(group, evm));
  });
}

// The library takes bare elements, so the cases about padding and about no input are not its own.
TEST_CASE("EIP-2537: maps refuse unreduced and cut-off elements", "[backends]") {
  on_each_backend(bls12_381_groups, [](Engine& engine, Group group) {
    int refused = 0;
    for (const Json& failure : eip2537("fail-" + map_name(group), group)) {
      const std::string name = failure.at("Name");
      if (!name.ends_with("invalid_fq_element") && !name.ends_with("short_input")) continue;
      INFO(name);
      CHECK_THROWS_AS(engine.map(group, unpadded(hex_member(failure, "Input"))), Error);
      ++refused;
    }
    CHECK(refused == 2);
  });
}

TEST_CASE("EIP-2537: each bad pairing input has a point that is bad for that reason",
          "[backends]") {
  require_group(Group::bls12_381_g2);
  on_each_backend({Group::bls12_381_g1}, [](Engine& engine, Group) {
    constexpr std::size_t pair_size = 384;
    Bytes pairs;
    std::vector<Json> failure_of_pair;
    for (const Json& failure : read_json("eip2537/fail-pairing_check_bls.json")) {
      if (!expected_reason(failure)) continue;
      append(pairs, hex_member(failure, "Input"));
      failure_of_pair.resize(pairs.size() / pair_size, failure);
    }
    std::vector<Json> unexplained = failure_of_pair;
    for (const Group group : bls12_381_groups) {
      for (const InvalidPoint& point : validate_pairs(engine, group, pairs).invalid) {
        const Json& failure = failure_of_pair.at(point.index);
        INFO(failure.at("Name"));
        CHECK(point.reason == expected_reason(failure));
        std::erase(unexplained, failure);
      }
    }
    CHECK_FALSE(failure_of_pair.empty());
    for (const Json& failure : unexplained) FAIL_CHECK(failure.at("Name") << " was accepted");
  });
}

TEST_CASE("EIP-196: addition and multiplication", "[backends]") {
  on_each_backend({Group::bn254_g1}, [](Engine& engine, Group group) {
    check_sums(engine, group, Call::add, read_json("eip196-197/bn256Add.json"), 128);
    check_sums(engine, group, Call::multiply, read_json("eip196-197/bn256ScalarMul.json"), 96);
  });
}

TEST_CASE("EIP-197 and EIP-2537: the points of good pairing inputs are valid", "[backends]") {
  const std::vector groups{Group::bls12_381_g1, Group::bls12_381_g2, Group::bn254_g1,
                           Group::bn254_g2};
  on_each_backend(groups, [](Engine& engine, Group group) {
    const bool bn254 = info(group).curve == "bn254";
    Bytes pairs;
    for (const Json& each :
         read_json(bn254 ? "eip196-197/bn256Pairing.json" : "eip2537/pairing_check_bls.json")) {
      append(pairs, hex_member(each, "Input"));
    }
    const Report report = validate_pairs(engine, group, pairs);
    CHECK(report.valid());
    CHECK(report.count == (bn254 ? 43 : 29));
  });
}

}  // namespace
}  // namespace pointmill::test
