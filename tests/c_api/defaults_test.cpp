// The C API's verdicts on files, and the defaults that follow from its input.
#include <algorithm>

#include "tests/c_api/calls.hpp"

namespace pointmill::test {
namespace {

Owned<pointmill_report> file_report(const std::string& path, pointmill_file_options file = {},
                                    pointmill_options options = {}) {
  file.size = sizeof file;
  options.size = sizeof options;
  return made<pointmill_report>(pointmill_validate_file, engine_on().get(), path.c_str(), &file,
                                &options);
}

bool lists(const std::uint32_t* checks, std::size_t count, std::uint32_t check) {
  return std::count(checks, checks + count, check) != 0;
}

TEST_CASE("C: a key that anyone can forge proofs under is not valid") {
  require_group(Group::bn254_g2);
  const std::string path = vector_path("circom/bn254/no_contribution.zkey");
  const auto report = file_report(path);
  CHECK(!report->valid);
  CHECK(report->invalid_count == 0);
  REQUIRE(report->problem_count > 0);
  CHECK(pointmill_check_name(report->problems[0].check) == std::string("known_secret"));
  CHECK(std::string(report->problems[0].message).find("delta") != std::string::npos);

  const auto points = file_report(path, {.points_only = 1});
  CHECK(points->valid);
  CHECK(points->check_count == 1);
  CHECK(lists(points->not_checked, points->not_checked_count, POINTMILL_CHECK_KNOWN_SECRET));
}

TEST_CASE("C: a key is checked against its circuit, and lists its contributions") {
  require_group(Group::bn254_g2);
  const std::string circuit = vector_path("circom/bn254/circuit.r1cs");
  const std::string setup = vector_path("hermez-ptau/powersOfTau28_hez_final_08.ptau");
  const auto report = file_report(vector_path("circom/bn254/circuit.zkey"),
                                  {.circuit = circuit.c_str(), .setup = setup.c_str()});
  CHECK(report->valid);
  CHECK(lists(report->checks, report->check_count, POINTMILL_CHECK_CIRCUIT));
  REQUIRE(report->contribution_count == 3);
  CHECK(std::string(report->contributions[0].hash).size() == 128);
  CHECK(report->contributions[2].beacon);
}

TEST_CASE("C: deposits are reported") {
  require_group(Group::bls12_381_g2);
  const auto report = file_report(vector_path("staking/deposit_data.json"));
  CHECK(report->valid);
  REQUIRE(report->deposit_count == 2);
  CHECK(report->deposits[1].amount_gwei == 32'000'000'000);
}

TEST_CASE("C: a list of keys has a column, and no infinity or duplicates") {
  require_group(g1_group);
  const std::string key = to_hex(reference().generate(g1_group, 1));
  const std::string row = key + "," + key + "\n";
  const ScratchFolder folder;
  const std::string path =
      folder.write("keys.csv", "old,new\n" + row + row + key + ",c0" + std::string(94, '0') + "\n");

  const auto report = file_report(path, {.column = "new"}, {.reject_duplicates = 1});
  REQUIRE(report->listed_count == 2);
  CHECK(report->invalid[0].reason == POINTMILL_REASON_DUPLICATE);
  CHECK(report->invalid[1].reason == POINTMILL_REASON_INFINITY);
  CHECK(report->invalid[1].line == 4);
  CHECK(file_report(path, {.column = "new", .allow_infinity = 1})->valid);
}

TEST_CASE("C: conversion drops bad points when asked, and names them") {
  const auto engine = engine_on();
  const Bytes points = reference().generate(g1_group, 10, {.bad = 3});
  int dropped = 0;
  const pointmill_options options{.size = sizeof options,
                                  .user_data = &dropped,
                                  .on_invalid = [](void* count, const pointmill_invalid_point*,
                                                   const char*) { ++*static_cast<int*>(count); },
                                  .drop_invalid = 1};
  const Bytes kept =
      bytes_from(pointmill_convert, engine.get(), g1, points.data(), points.size(), &options);
  const Report report = reference().validate(g1_group, kept);
  CHECK((report.valid() && report.count == 7 && dropped == 3));
}

TEST_CASE("C: a tag that names a suite chooses what is left open") {
  require_group(Group::bls12_381_g2);
  const auto engine = engine_on();
  const std::string dst = "APP-V01-BLS12381G2_XMD:SHA-256_SSWU_NU_";
  const auto hash = [&](const char* group, std::uint32_t construction) {
    const pointmill_bytes message{"abc", 3};
    const pointmill_options options{.size = sizeof options, .construction = construction};
    return bytes_from(pointmill_hash, engine.get(), group, &message, 1, dst.data(), dst.size(),
                      &options);
  };
  const Bytes chosen = hash(nullptr, POINTMILL_CONSTRUCTION_DEFAULT);
  CHECK(chosen == hash("bls12-381-g2", POINTMILL_CONSTRUCTION_NONUNIFORM));
  CHECK(chosen != hash(nullptr, POINTMILL_CONSTRUCTION_RANDOM_ORACLE));
  CHECK(hash(g1, POINTMILL_CONSTRUCTION_DEFAULT).size() == 48);
}

TEST_CASE("C: ElligatorSwift keys decode, and are made only by name") {
  require_group(Group::secp256k1);
  const auto engine = engine_on();
  const pointmill_options swift{.size = sizeof swift, .scheme = POINTMILL_SCHEME_ELLSWIFT};
  const Bytes pair = bytes_from(pointmill_keygen, engine.get(), "secp256k1", 1, &swift);
  REQUIRE(pair.size() == 32 + 33 + 64);
  CHECK(bytes_from(pointmill_decode, engine.get(), "secp256k1", &pair[65], 64, &swift) ==
        Bytes(&pair[32], &pair[65]));
  CHECK(refusal<pointmill_buffer>(pointmill_keygen, engine.get(), "secp256k1", 1, nullptr)
            .find("ellswift") != std::string::npos);
}

}  // namespace
}  // namespace pointmill::test
