// Pairing checks against EIP-197 and EIP-2537, and signatures against Ethereum's vectors.
#include "host/types/pairing_groups.hpp"
#include "tests/vectors/common.hpp"

namespace pointmill::test {
namespace {

/// The products of a precompile's calldata, read in place.
std::vector<bool> check_calldata(Engine& engine, Group g1, Bytes input,
                                 std::vector<std::uint64_t> lengths = {}) {
  const std::size_t size = point_size(g1, {.encoding = Encoding::evm});
  const PointFormat format{.encoding = Encoding::evm, .stride = 3 * size};
  input.resize(input.size() + size);
  return engine.check_pairings(
      g1, ByteView(input).first(input.size() - size), ByteView(input).subspan(size),
      {.g1_format = format, .g2_format = format, .lengths = std::move(lengths)});
}

TEST_CASE("pairing checks agree with EIP-197 and EIP-2537", "[backends]") {
  on_each_backend({Group::bls12_381_g1, Group::bn254_g1}, [](Engine& engine, Group g1) {
    require_group(g2_of(g1));
    const Json cases = read_json(g1 == Group::bn254_g1 ? "eip196-197/bn256Pairing.json"
                                                       : "eip2537/pairing_check_bls.json");
    const std::size_t pair_size = 3 * point_size(g1, {.encoding = Encoding::evm});
    std::vector<std::uint64_t> lengths;
    std::vector<bool> expected;
    for (const Json& each : cases) {
      CAPTURE(each["Name"]);
      const Bytes input = hex_member(each, "Input");
      lengths.push_back(input.size() / pair_size);
      expected.push_back(hex_member(each, "Expected").back() == 1);
      if (!on_cuda()) CHECK(check_calldata(engine, g1, input).at(0) == expected.back());
    }
    CHECK(check_calldata(engine, g1, column(cases, "Input"), lengths) == expected);
  });
}

TEST_CASE("pairing checks refuse what EIP-2537 refuses", "[backends]") {
  on_each_backend({Group::bls12_381_g1}, [](Engine& engine, Group g1) {
    require_group(g2_of(g1));
    for (const Json& each : read_json("eip2537/fail-pairing_check_bls.json")) {
      CAPTURE(each["Name"]);
      const Bytes input = hex_member(each, "Input");
      if (input.empty()) continue;  // Only the precompile refuses an empty product.
      if (input.size() % 384 == 0) {
        CHECK_THROWS_AS(check_calldata(engine, g1, input), InvalidPoints);
      } else {
        CHECK_THROWS_AS(check_calldata(engine, g1, input), Error);
      }
    }
  });
}

/// The inputs of cases of eth-bls, whose members are one value or a list.
struct SignedItems {
  void add(const Json& input) {
    const auto for_each = [&](const std::string& name, const auto& use) {
      for (const Json& each : input.value(name + "s", Json::array({input.value(name, "")}))) {
        use(from_hex(each.get<std::string>()));
      }
    };
    for_each("pubkey", [&](const Bytes& bytes) { append(keys, bytes); });
    for_each("signature", [&](const Bytes& bytes) { append(signatures, bytes); });
    for_each("message",
             [&](const Bytes& bytes) { texts.emplace_back(bytes.begin(), bytes.end()); });
  }

  [[nodiscard]] std::vector<std::string_view> messages() const {
    return {texts.begin(), texts.end()};
  }

  Bytes keys;
  Bytes signatures;
  std::vector<std::string> texts;
};

TEST_CASE("signatures verify as in Ethereum's vectors", "[backends]") {
  on_each_backend({Group::bls12_381_g2}, [](Engine& engine, Group) {
    SignedItems all;
    std::vector<std::uint64_t> bad;
    for (const Json& each : read_json_folder("eth-bls/verify")) {
      if (!each["output"].get<bool>()) bad.push_back(all.texts.size());
      all.add(each["input"]);
    }
    std::vector<std::uint64_t> listed;
    for (const InvalidPoint& point :
         engine.verify_signatures(all.keys, all.messages(), all.signatures).invalid) {
      listed.push_back(point.index);
    }
    CHECK(listed == bad);

    for (const std::string kind : {"batch_verify", "aggregate_verify", "fast_aggregate_verify"}) {
      for (const Json& each : read_json_folder("eth-bls/" + kind)) {
        CAPTURE(kind, each);
        SignedItems items;
        items.add(each["input"]);
        const auto accepts = [&] {
          if (kind == "batch_verify") {
            return engine.verify_signatures(items.keys, items.messages(), items.signatures).valid();
          }
          if (items.signatures.size() != point_size(Group::bls12_381_g2)) return false;
          return kind == "aggregate_verify"
                     ? engine.verify_aggregate(items.keys, items.messages(), items.signatures)
                     : engine.verify_fast_aggregate(items.keys, items.texts[0], items.signatures);
        };
        CHECK(accepts() == each["output"].get<bool>());
      }
    }
  });
}

}  // namespace
}  // namespace pointmill::test
