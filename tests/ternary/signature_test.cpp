// The short signature, through the public API.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <functional>
#include <optional>

#include "pointmill/engine.hpp"
#include "pointmill/error.hpp"
#include "pointmill/ternary.hpp"
#include "tests/ternary/curves.hpp"

namespace pointmill::test {
namespace {

using namespace pointmill::ternary;

const Bytes message{'a', 'b', 'c'};

TernaryGroup each_group() {
  const TernaryGroup about = ternary_groups.at(GENERATE(0, 1, 2));
  require_group(about.group);
  return about;
}

Bytes seeded_secret(const TernaryGroup& about) {
  auto random = seeded_random();
  return joined({0, 1}, random_bytes(random, about.element_size - 2));
}

std::optional<ErrorKind> failure(const std::function<void()>& call) {
  try {
    call();
  } catch (const Error& error) {
    return error.kind();
  }
  return std::nullopt;
}

}  // namespace

TEST_CASE("a signature verifies only with its key, message and tag") {
  const TernaryGroup about = each_group();
  const Group group = about.group;
  const KeyPair keys = keygen(group);
  const KeyPair others = keygen(group);
  CAPTURE(to_hex(keys.secret_key));
  CHECK(keys.secret_key != others.secret_key);
  CHECK(public_key(group, keys.secret_key) == keys.public_key);
  const Bytes signature = sign(group, keys.secret_key, message);
  CHECK(signature.size() == about.element_size + 1);
  CHECK(verify(group, keys.public_key, message, signature) == Verdict::valid);
  CHECK(verify(group, keys.public_key, {}, sign(group, keys.secret_key, {}, "T"), "T") ==
        Verdict::valid);
  CHECK(verify(group, keys.public_key, Bytes{'a', 'b', 'd'}, signature) == Verdict::mismatch);
  CHECK(verify(group, keys.public_key, message, signature, "T") == Verdict::mismatch);
  CHECK(verify(group, others.public_key, message, signature) == Verdict::mismatch);
}

TEST_CASE("an altered signature fails") {
  const TernaryGroup about = each_group();
  const Bytes secret = seeded_secret(about);
  const Bytes key = public_key(about.group, secret);
  const Bytes signature = sign(about.group, secret, message);
  for (std::size_t i = 0; i < signature.size(); ++i) {
    Bytes altered = signature;
    altered[i] ^= 1U << (i % 8);
    CHECK(verify(about.group, key, message, altered) != Verdict::valid);
  }
  for (const int step : {1, 2}) {
    Bytes other_root = signature;
    other_root[0] = static_cast<std::uint8_t>((signature[0] + step) % 3);
    CHECK(verify(about.group, key, message, other_root) != Verdict::valid);
  }
  const Bytes infinity(signature.size());
  CHECK(verify(about.group, key, message, infinity) == Verdict::bad_signature);
  CHECK(verify(about.group, Bytes(key.size()), message, infinity) == Verdict::bad_public_key);
}

TEST_CASE("the secret 1 signs by hashing, and r - 1 gives the opposite point") {
  const TernaryGroup about = each_group();
  const Bytes one = joined(Bytes(about.element_size - 1), Bytes{1});
  Bytes last = from_hex(about.order);
  --last.back();
  const Bytes hash = Engine().hash(about.group, std::vector<std::string_view>{"abc"},
                                   {.dst = "T", .output = {Encoding::ternary_compressed}});
  CHECK(sign(about.group, one, message, "T") == hash);
  const std::string generator = to_hex(public_key(about.group, one));
  const std::string opposite = to_hex(public_key(about.group, last));
  CHECK(generator != opposite);
  CHECK(generator.starts_with(opposite.substr(0, 2 * about.element_size)));
  // The original scheme, which sends x alone, would accept this.
  CHECK(verify(about.group, from_hex(generator), message, sign(about.group, last, message)) ==
        Verdict::mismatch);
}

TEST_CASE("points of order 7 are neither keys nor signatures") {
  const Group group = Group::ternary_97;
  require_group(group);
  const Bytes one = joined(Bytes(19), Bytes{1});
  const Bytes signature = joined({0}, one);
  CHECK(verify(group, joined(Bytes(20), one), message, signature) == Verdict::bad_public_key);
  CHECK(verify(group, public_key(group, one), message, signature) == Verdict::bad_signature);
}

TEST_CASE("the signature refuses wrong arguments") {
  const TernaryGroup about = each_group();
  const Group group = about.group;
  const Bytes secret = seeded_secret(about);
  for (const Bytes& bad : {Bytes(secret.size()), from_hex(about.order), Bytes{1}}) {
    CHECK(failure([&] { sign(group, bad, message); }) == ErrorKind::input);
    CHECK(failure([&] { public_key(group, bad); }) == ErrorKind::input);
  }
  const Bytes key(sizes(group).public_key);
  const Bytes signature(sizes(group).signature);
  CHECK(failure([&] { std::ignore = verify(group, key, message, key); }) == ErrorKind::input);
  CHECK(failure([&] { std::ignore = verify(group, {}, message, signature); }) == ErrorKind::input);
  CHECK(failure([&] { sign(group, secret, message, ""); }) == ErrorKind::usage);
  CHECK(failure([] { keygen(Group::bls12_381_g1); }) == ErrorKind::usage);
}

}  // namespace pointmill::test
