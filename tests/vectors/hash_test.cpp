// Hashing, against RFC 9380 and Ethereum's BLS tests.
#include "tests/vectors/common.hpp"

namespace pointmill::test {
namespace {

struct Suite {
  std::string dst;
  std::vector<std::string> messages;
  Json elements = Json::array();  ///< What the messages hash to, before the map.
  Bytes points;
};

Suite rfc_suite(Group group, Construction construction) {
  const Json file =
      read_json("rfc9380/BLS12381G" + std::to_string(info(group).degree) + "_XMD_SHA-256_SSWU_" +
                (construction == Construction::random_oracle ? "RO" : "NU") + "_.json");
  Suite suite{.dst = file.at("dst")};
  for (const Json& vector : file.at("vectors")) {
    suite.messages.push_back(vector.at("msg"));
    for (const Json& element : vector.at("u")) suite.elements.push_back(element);
    append(suite.points, affine_point(group, vector.at("P")));
  }
  return suite;
}

Bytes elements_of(const Suite& suite, std::size_t size) {
  Bytes bytes;
  for (const Json& element : suite.elements) {
    for (const Bytes& part : numbers(element.get<std::string>(), size)) append(bytes, part);
  }
  return bytes;
}

void check_hashes(Engine& engine, Group group, const Suite& suite, Construction construction) {
  const std::vector<std::string_view> messages(suite.messages.begin(), suite.messages.end());
  const HashOptions options{.dst = suite.dst, .construction = construction, .output = uncompressed};
  check_records(engine.hash(group, messages, options), suite.points,
                point_size(group, uncompressed));
}

TEST_CASE("RFC 9380: hash_to_curve and encode_to_curve", "[backends]") {
  on_each_backend(bls12_381_groups, [](Engine& engine, Group group) {
    for (const auto construction : {Construction::random_oracle, Construction::nonuniform}) {
      CAPTURE(construction);
      check_hashes(engine, group, rfc_suite(group, construction), construction);
    }
  });
}

TEST_CASE("RFC 9380: one field element maps to the nonuniform result", "[backends]") {
  on_each_backend(bls12_381_groups, [](Engine& engine, Group group) {
    const Suite suite = rfc_suite(group, Construction::nonuniform);
    const Bytes elements = elements_of(suite, info(group).element_size);
    check_records(engine.map(group, elements, {.output = uncompressed}), suite.points,
                  point_size(group, uncompressed));
  });
}

TEST_CASE("RFC 9380: two field elements decode to the random-oracle result", "[backends]") {
  on_each_backend(bls12_381_groups, [](Engine& engine, Group group) {
    constexpr std::size_t chunk_size = 64;
    const Suite suite = rfc_suite(group, Construction::random_oracle);
    check_records(engine.decode(group, elements_of(suite, chunk_size), {.output = uncompressed}),
                  suite.points, point_size(group, uncompressed));
  });
}

TEST_CASE("Ethereum BLS: hash_to_G2", "[backends]") {
  on_each_backend({Group::bls12_381_g2}, [](Engine& engine, Group group) {
    Suite suite{.dst = "QUUX-V01-CS02-with-BLS12381G2_XMD:SHA-256_SSWU_RO_"};
    for (const Json& vector : read_json_folder("eth-bls/hash_to_G2")) {
      suite.messages.push_back(vector.at("input").at("msg"));
      append(suite.points, affine_point(group, vector.at("output")));
    }
    check_hashes(engine, group, suite, Construction::random_oracle);
  });
}

}  // namespace
}  // namespace pointmill::test
