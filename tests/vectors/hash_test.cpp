// Hashing, against RFC 9380, gnark-crypto, arkworks, Monocypher and Ethereum's BLS tests.
#include <fstream>
#include <map>

#include "tests/vectors/common.hpp"

namespace pointmill::test {
namespace {

struct Suite {
  std::string dst;
  std::vector<std::string> messages;
  Json elements = Json::array();  ///< What the messages hash to, before the map.
  Bytes points;
  Map map = Map::standard;
};

/// Each group's standard suite, less the construction that ends its files' names.
const std::map<Group, std::string> standard_suites{
    {Group::bls12_381_g1, "rfc9380/BLS12381G1_XMD_SHA-256_SSWU_"},
    {Group::bls12_381_g2, "rfc9380/BLS12381G2_XMD_SHA-256_SSWU_"},
    {Group::secp256k1, "rfc9380/secp256k1_XMD_SHA-256_SSWU_"},
    {Group::p256, "rfc9380/P256_XMD_SHA-256_SSWU_"},
    {Group::curve25519, "rfc9380/curve25519_XMD_SHA-512_ELL2_"},
    {Group::bls12_377_g1, "gnark/h2c/BLS12377G1_XMD_SHA-256_SSWU_"},
    {Group::bls12_377_g2, "gnark/h2c/BLS12377G2_XMD_SHA-256_SSWU_"},
    {Group::bn254_g1, "gnark/h2c/BN254G1_XMD_SHA-256_SVDW_"},
    {Group::bn254_g2, "gnark/h2c/BN254G2_XMD_SHA-256_SVDW_"}};

std::vector<Group> groups_with_suites() {
  std::vector<Group> all;
  all.reserve(standard_suites.size());
  for (const auto& [group, name] : standard_suites) all.push_back(group);
  return all;
}

Suite read_suite(Group group, const std::string& name) {
  const Json file = read_json(name);
  Suite suite{.dst = file.at("dst")};
  for (const Json& vector : file.at("vectors")) {
    suite.messages.push_back(vector.at("msg"));
    for (const Json& element : vector.at("u")) suite.elements.push_back(element);
    append(suite.points, affine_point(group, vector.at("P")));
  }
  return suite;
}

Suite standard_suite(Group group, Construction construction) {
  const bool two_maps = construction == Construction::random_oracle;
  return read_suite(group, standard_suites.at(group) + (two_maps ? "RO_.json" : "NU_.json"));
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
  const HashOptions options{
      .dst = suite.dst, .construction = construction, .output = uncompressed, .map = suite.map};
  check_records(engine.hash(group, messages, options), suite.points,
                point_size(group, uncompressed));
}

TEST_CASE("the standard suites: hash_to_curve and encode_to_curve", "[backends]") {
  on_each_backend(groups_with_suites(), [](Engine& engine, Group group) {
    for (const auto construction : {Construction::random_oracle, Construction::nonuniform}) {
      CAPTURE(construction);
      check_hashes(engine, group, standard_suite(group, construction), construction);
    }
  });
}

TEST_CASE("the standard suites: one field element maps to the nonuniform result", "[backends]") {
  on_each_backend(groups_with_suites(), [](Engine& engine, Group group) {
    const Suite suite = standard_suite(group, Construction::nonuniform);
    const Bytes elements = elements_of(suite, info(group).element_size);
    check_records(engine.map(group, elements, {.output = uncompressed}), suite.points,
                  point_size(group, uncompressed));
  });
}

TEST_CASE("RFC 9380: two field elements decode to the random-oracle result", "[backends]") {
  const std::vector groups{Group::bls12_381_g1, Group::bls12_381_g2, Group::secp256k1, Group::p256};
  on_each_backend(groups, [](Engine& engine, Group group) {
    const std::size_t chunk_size = string_size(group) / 2 / info(group).degree;
    const Suite suite = standard_suite(group, Construction::random_oracle);
    check_records(engine.decode(group, elements_of(suite, chunk_size), {.output = uncompressed}),
                  suite.points, point_size(group, uncompressed));
  });
}

TEST_CASE("arkworks' suites for BLS12-377, of which G1's has a map of its own", "[backends]") {
  on_each_backend({Group::bls12_377_g1, Group::bls12_377_g2}, [](Engine& engine, Group group) {
    const unsigned degree = info(group).degree;
    Suite suite = read_suite(
        group, "arkworks/h2c/BLS12377G" + std::to_string(degree) + "_XMD-SHA-256_SSWU_RO_.json");
    if (degree == 1) suite.map = Map::sswu_arkworks;
    check_hashes(engine, group, suite, Construction::random_oracle);
  });
}

TEST_CASE("RFC 9380: a DST of over 255 bytes stands for its digest") {
  on_each_backend(groups_with_suites(), [](Engine& engine, Group group) {
    if (group == Group::curve25519) return;  // The file is for SHA-256.
    const Json file = read_json("rfc9380/expand_message_xmd_SHA256_256.json");
    const Bytes with_length = hex_member(file.at("tests").at(0), "DST_prime");
    const std::string digest(with_length.begin(), with_length.end() - 1);
    const std::vector<std::string_view> messages{"", "abc"};
    check_records(engine.hash(group, messages, {.dst = file.at("DST")}),
                  engine.hash(group, messages, {.dst = digest}), point_size(group));
  });
}

TEST_CASE("Monocypher: representatives decode to their u", "[backends]") {
  on_each_backend({Group::curve25519}, [](Engine& engine, Group group) {
    Bytes strings;
    Bytes points;
    std::ifstream file(vector_path("monocypher/elligator_dir.txt"));
    for (std::string string, u; file >> string >> u;) {
      append(strings, from_hex(string.substr(0, 64)));
      append(points, from_hex(u.substr(0, 64)));
    }
    const Json more = read_json("monocypher/elligator_ci.json");
    for (const Json& vector : more.at("direct")) {
      append(strings, hex_member(vector, "representative"));
      append(points, hex_member(vector, "u"));
    }
    CHECK(points.size() == (38 + 14) * point_size(group));
    check_records(engine.decode(group, strings, {.scheme = Scheme::elligator2}), points,
                  point_size(group));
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
