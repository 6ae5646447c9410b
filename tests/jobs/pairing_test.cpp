// Pairing checks, and the search for bad signatures.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/jobs/fixtures.hpp"

namespace pointmill::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using Positions = std::vector<std::uint64_t>;

/// Each point times its own scalar, or the one point times each.
Bytes each_times(Group group, ByteView points, ByteView scalars) {
  return Engine({.backend = Backend::cpu})
      .msm(group, points, scalars,
           {.format = uncompressed,
            .sums = {.output = uncompressed, .batch = scalars.size() / scalar_size}});
}

TEST_CASE("pairings are bilinear and not degenerate, in products of any lengths", "[backends]") {
  const auto groups = GENERATE(std::pair{Group::bls12_377_g1, Group::bls12_377_g2},
                               std::pair{Group::bn254_g1, Group::bn254_g2}, std::pair{g1, g2});
  require_group(groups.first);
  require_group(groups.second);
  const Plain left(groups.first);
  const Plain right(groups.second);
  auto random = seeded_random();

  // Pairs come in twos, (a P, Q) and (-P, a Q), with an infinity in some.
  const std::size_t twos = sized(60, 20);
  const Bytes scalars = generate_scalars(groups.first, twos, random());
  const Bytes p = left.good(twos, random());
  const Bytes q = right.good(twos, random());
  const Bytes firsts[] = {each_times(groups.first, p, scalars), left.negated(p)};
  const Bytes seconds[] = {q, each_times(groups.second, q, scalars)};
  Bytes in_g1;
  Bytes in_g2;
  for (std::size_t i = 0; i < 2 * twos; ++i) {
    append_to(in_g1)(records_at(firsts[i % 2], left.size(), i / 2), left.size());
    append_to(in_g2)(records_at(seconds[i % 2], right.size(), i / 2), right.size());
  }
  left.set(in_g1, 2, left.infinity());
  right.set(in_g2, 3, right.infinity());
  const auto is_open = [](std::uint64_t bound) { return bound % 2 == 1 && bound != 3; };

  // A product is 1 unless it separates the pairs of a two.
  Positions ragged{0, 2, 1, 1, 0, 3, 1};
  for (std::uint64_t rest = (2 * twos) - 8; rest > 0; rest -= ragged.back()) {
    ragged.push_back(std::min<std::uint64_t>(rest, random() % 9));
  }
  for (const Backend backend : backends()) {
    for (const Positions& lengths : {Positions{2 * twos}, Positions{1, (2 * twos) - 1}, ragged}) {
      std::vector<bool> expected;
      std::uint64_t start = 0;
      for (const std::uint64_t length : lengths) {
        expected.push_back(length == 0 || !(is_open(start) || is_open(start + length)));
        start += length;
      }
      // The limit makes chunks of a few pairs, so that products span several.
      for (const std::uint64_t limit : {0, 128 << 10}) {
        if (limit != 0 && on_cuda()) continue;
        CAPTURE(to_string(groups.first), to_string(backend), lengths, limit);
        Engine engine({.backend = backend, .threads = 2, .memory_limit = limit});
        CHECK(engine.check_pairings(
                  groups.second, in_g1, in_g2,
                  {.g1_format = uncompressed, .g2_format = uncompressed, .lengths = lengths}) ==
              expected);
      }
    }
  }
}

TEST_CASE("pairing checks refuse lists that do not belong together") {
  on_each_backend(g2, [](Engine& engine) {
    const Bytes p = engine.generate(g1, 3);
    const Bytes q = engine.generate(g2, 3);
    CHECK(engine.check_pairings(g1, {}, {}) == std::vector{true});
    CHECK_THROWS_WITH(engine.check_pairings(g1, p, records_at(q, 96, 0, 2)),
                      ContainsSubstring("3 points of G1 and 2 of G2"));
    for (const Positions& lengths : {Positions{1, 1}, Positions{4}, Positions{4, ~0ULL}}) {
      CHECK_THROWS_WITH(engine.check_pairings(g1, p, q, {.lengths = lengths}),
                        ContainsSubstring("do not add up"));
    }
    CHECK_THROWS_WITH(engine.check_pairings(Group::secp256k1, {}, {}),
                      ContainsSubstring("pairing"));
    const Report report =
        refusal_of([&] { engine.check_pairings(g1, p, engine.generate(g2, 3, {.bad = 1})); });
    REQUIRE(report.invalid.size() == 1);
    CHECK(report.invalid[0].reason == Reason::not_in_subgroup);
    CHECK(report.sections[report.invalid[0].section].section.name == "g2");
  });
}

/// Honest signatures. The first third of the messages are distinct, and the rest repeat.
struct Signers {
  explicit Signers(std::size_t count, bool one_message = false) {
    for (std::size_t i = 0; i < count; ++i) {
      texts.push_back(one_message ? "" : std::to_string(3 * i < count ? i : i % 2));
    }
    messages.assign(texts.begin(), texts.end());
    const Bytes secrets = generate_scalars(g1, count, seeded_random()());
    const auto worker = kernels::make_worker(kernels::TargetId::scalar);
    kernels::PointSteps& steps = worker->point_steps(g1);
    keys = each_times(g1, steps.write(steps.generator(), resolve(g1, uncompressed)), secrets);
    const Bytes hashes = Engine({.backend = Backend::cpu})
                             .hash(g2, messages, {.dst = options.dst, .output = uncompressed});
    signatures = each_times(g2, hashes, secrets);
  }

  Report verify(Engine& engine) const {
    return engine.verify_signatures(keys, messages, signatures, options);
  }

  SignatureOptions options{.key_format = uncompressed, .signature_format = uncompressed};
  std::vector<std::string> texts;
  std::vector<std::string_view> messages;
  Bytes keys;
  Bytes signatures;
};

TEST_CASE("every bad signature is listed once, with its reason", "[backends]") {
  require_group(g1);
  require_group(g2);
  const Plain keys(g1);
  const Plain points(g2);
  const std::size_t count = sized(150, 70);
  const Signers honest(count);
  Signers forged = honest;
  // Two forgeries that cancel, on different messages and then on the same one.
  const Bytes offset = points.good(1);
  for (const std::size_t i : {5, 60}) {
    points.add(forged.signatures, i, offset);
    points.add(forged.signatures, i + 2, points.negated(offset));
  }
  keys.set(forged.keys, 9, keys.infinity());
  points.set(forged.signatures, 9, points.infinity());
  keys.add(forged.keys, 10, keys.torsion());
  points.add(forged.signatures, 11, points.torsion());
  points.set(forged.signatures, 12, points.infinity());
  forged.signatures[(14 * points.size()) - 1] ^= 1;
  forged.messages.back() = "another";
  const std::vector<InvalidPoint> expected{
      {5, Reason::bad_signature, 1},    {7, Reason::bad_signature, 1},
      {9, Reason::infinity, 0},         {10, Reason::not_in_subgroup, 0},
      {11, Reason::not_in_subgroup, 1}, {12, Reason::infinity, 1},
      {13, Reason::not_on_curve, 1},    {60, Reason::bad_signature, 1},
      {62, Reason::bad_signature, 1},   {count - 1, Reason::bad_signature, 1}};

  for (const Backend backend : backends()) {
    for (const std::uint64_t limit : {0, 256 << 10}) {
      if (limit != 0 && on_cuda()) continue;
      CAPTURE(to_string(backend), limit);
      Engine engine({.backend = backend, .threads = 1, .memory_limit = limit});
      const Report good = honest.verify(engine);
      CHECK(good.valid());
      CHECK(good.count == count);
      CHECK(good.error_log2 <= -128);
      const Report bad = forged.verify(engine);
      CHECK(bad.invalid == expected);
      CHECK(bad.invalid_count == expected.size());
    }
  }
}

TEST_CASE("signatures that cancel are listed when nothing else is wrong") {
  require_group(g1);
  on_each_backend(g2, [](Engine& engine) {
    const Plain points(g2);
    Signers signers(6, true);
    points.add(signers.signatures, 1, points.good(1));
    points.add(signers.signatures, 2, points.negated(points.good(1)));
    for (const unsigned bits : {128U, max_soundness_bits}) {
      signers.options.checks.soundness_bits = bits;
      const Report report = signers.verify(engine);
      CHECK(indices_of(report) == Positions{1, 2});
      CHECK(report.error_log2 <= -static_cast<double>(bits));
    }
    signers.options.dst = "ANOTHER";
    CHECK(signers.verify(engine).invalid_count == 6);
  });
}

TEST_CASE("lists of signatures must be equally long") {
  require_group(g1);
  on_each_backend(g2, [](Engine& engine) {
    const Signers three(3);
    const Signers two(2);
    for (unsigned which = 1; which < 7; ++which) {
      const auto pick = [&](unsigned bit) -> const Signers& {
        return (which & bit) != 0 ? two : three;
      };
      CHECK_THROWS_WITH(
          engine.verify_signatures(pick(1).keys, pick(2).messages, pick(4).signatures, two.options),
          ContainsSubstring("differ in length"));
    }
    CHECK(engine.verify_signatures({}, {}, {}).count == 0);
  });
}

TEST_CASE("aggregates verify over many chunks, and keys that cancel do not") {
  require_group(g1);
  require_group(g2);
  const Plain keys(g1);
  const Plain points(g2);
  const Signers many(40);
  const Signers alike(100, true);
  for (const Backend backend : backends()) {
    Engine engine({.backend = backend, .memory_limit = 64 << 10});
    const SignatureOptions& options = many.options;
    const Bytes sum = points.total(many.signatures);
    const Bytes other = points.total(alike.signatures);
    CHECK(engine.verify_aggregate(many.keys, many.messages, sum, options));
    CHECK_FALSE(engine.verify_aggregate(many.keys, many.messages, other, options));
    CHECK(engine.verify_fast_aggregate(alike.keys, "", other, options));
    CHECK_FALSE(engine.verify_fast_aggregate(alike.keys, "", sum, options));
    CHECK_FALSE(engine.verify_fast_aggregate(joined({alike.keys, keys.negated(alike.keys)}), "",
                                             points.infinity(), options));
    CHECK_THROWS_WITH(engine.verify_aggregate(alike.keys, many.messages, sum, options),
                      ContainsSubstring("100 keys and 40 messages"));
  }
}

}  // namespace
}  // namespace pointmill::test
