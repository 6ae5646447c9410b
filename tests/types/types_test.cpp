#include "pointmill/types.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "pointmill/error.hpp"
#include "pointmill/secrets.hpp"

namespace pointmill {
namespace {

using Catch::Matchers::ContainsSubstring;

TEST_CASE("every group is found by its name and its enumerator") {
  for (const GroupInfo& group : groups()) {
    CHECK(parse_group(group.name) == group.group);
    CHECK(&info(group.group) == &group);
  }
  CHECK_THROWS_WITH(parse_group("bn128"), ContainsSubstring("bn254-g1"));
}

TEST_CASE("record sizes follow the encoding") {
  CHECK(point_size(Group::bls12_381_g1) == 48);
  CHECK(point_size(Group::bls12_381_g2, {.form = Form::uncompressed}) == 192);
  CHECK(point_size(Group::bls12_381_g2, {.encoding = Encoding::evm}) == 256);
  CHECK(point_size(Group::bn254_g1, {.encoding = Encoding::evm}) == 64);
  CHECK(point_size(Group::bn254_g2, {.encoding = Encoding::montgomery_flagged}) == 136);
  CHECK(point_size(Group::p256) == 33);
  CHECK(point_size(Group::secp256k1, {.form = Form::uncompressed}) == 65);
  CHECK(point_size(Group::pallas) == 32);
  CHECK(point_size(Group::pallas, {Encoding::arkworks}) == 33);
  CHECK(point_size(Group::vesta, {Encoding::arkworks, Form::uncompressed}) == 65);
  CHECK(point_size(Group::bn254_g1, {Encoding::arkworks}) == 32);
  CHECK(point_size(Group::ternary_97) == 40);
  CHECK(compressed_format(Group::ternary_97).stride == 21);
  CHECK(key_layout(Group::curve25519).record_size() == 96);
  CHECK(key_layout(Group::gls254).record_size() == 128);
}

TEST_CASE("wiping clears the bytes asked for") {
  SecretBytes bytes(4, 0xff);
  wipe(&bytes[1], 2);
  CHECK(bytes == SecretBytes{0xff, 0, 0, 0xff});
}

TEST_CASE("formats that cannot be are refused") {
  CHECK_THROWS_WITH(resolve(Group::bn254_g1, {.encoding = Encoding::zcash}),
                    ContainsSubstring("it has gnark"));
  CHECK_THROWS_AS(resolve(Group::bn254_g1, {.stride = 31}), Error);
  CHECK_THROWS_AS(resolve(Group::bn254_g1, {Encoding::arkworks, Form::mixed}), Error);
}

}  // namespace
}  // namespace pointmill
