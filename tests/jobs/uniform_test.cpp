// Uniform strings and key pairs. How uniform they are is tested with the kernels.
#include <algorithm>

#include "host/jobs/hash/keygen.hpp"
#include "host/jobs/validate/validation.hpp"
#include "tests/jobs/fixtures.hpp"

namespace pointmill::test {
namespace {

constexpr Group x25519 = Group::curve25519;

/// What a string must bring back of these `uncompressed` points: all of each, or on Curve25519
/// eight times it.
Bytes essence(Group group, ByteView points, const PointFormat& format = uncompressed) {
  const Plain plain(group);
  if (group != x25519) return plain.written(points, format);
  Bytes multiples;
  for (std::size_t i = 0; i < points.size() / plain.size(); ++i) {
    append_to(multiples)(plain.msm(records_at(points, plain.size(), i), scalar_of(8)), 1);
  }
  return plain.written(multiples, format);
}

/// The same up to the sign, which Curve25519's compressed records lack.
void check_decoding(Engine& engine, Group group, ByteView strings, Scheme scheme,
                    ByteView compressed) {
  const Bytes points =
      Engine({.backend = Backend::cpu}).convert(group, compressed, {.output = uncompressed});
  CHECK((essence(group, engine.decode(group, strings, {uncompressed, scheme}), {}) ==
         essence(group, points, {})));
}

/// The generator times a secret, by double-and-add. The secret is little-endian except on
/// secp256k1, and X25519 clamps it first.
Bytes public_key(Group group, ByteView secret) {
  Bytes scalar(secret.rbegin(), secret.rend());
  if (group == Group::secp256k1) std::ranges::reverse(scalar);
  if (group == x25519) {
    scalar.back() &= 0xf8;
    scalar.front() = (scalar.front() & 0x7f) | 0x40;
  }
  const auto worker = kernels::make_worker(target_of(Backend::cpu));
  kernels::PointSteps& steps = worker->point_steps(group);
  return steps.write(steps.multiply(steps.generator(), scalar), resolve(group, {}));
}

jobs::Context under_one_key(Backend backend, unsigned threads) {
  return jobs::Context({.backend = backend, .threads = threads}, jobs::this_platform(),
                       [] { return kernels::Key{1, 2, 3}; });
}

TEST_CASE("strings decode to their points, and are new each time", "[backends]") {
  on_each_group([](Engine& engine, Group group) {
    for (const Scheme scheme : info(group).schemes) {
      if (scheme == Scheme::elligator2) continue;
      CAPTURE(to_string(scheme));
      const Plain plain(group);
      const std::size_t count = sized(50, 2);
      const std::size_t size = string_size(group, scheme);
      const bool has_infinity = group != x25519 && scheme != Scheme::ellswift;
      const Bytes points = joined(
          {repeated(plain.good(1), count), has_infinity ? plain.infinity() : plain.good(1, 2)});
      const Bytes strings =
          engine.encode(group, points, {.format = uncompressed, .scheme = scheme});
      CHECK((essence(group, engine.decode(group, strings, {uncompressed, scheme})) ==
             essence(group, points)));
      if (on_cuda()) continue;

      Bytes all = strings;
      ListSource source({{{"a", group}, points}, {{"b", group}, points}});
      engine.encode(source, append_to(all), {.scheme = scheme});
      CHECK(distinct(all, size) == 3 * (count + 1));

      Lines lines(all, size);
      Bytes decoded;
      engine.decode(group, lines, append_to(decoded), {uncompressed, scheme});
      CHECK((essence(group, decoded) == essence(group, repeated(points, 3))));
    }
  });
}

TEST_CASE("every string of the right length decodes, and no other") {
  auto random = seeded_random();
  on_each_group([&](Engine& engine, Group group) {
    for (const Scheme scheme : info(group).schemes) {
      CAPTURE(to_string(scheme));
      const std::size_t size = string_size(group, scheme);
      // Curve25519's zeros decode to a point of low order, and 8 times that has no record.
      const Bytes lowest(size, group == x25519 ? 1 : 0);
      Bytes strings = joined({lowest, Bytes(size, 0xff), random_bytes(random, 18 * size)});
      const Bytes points = engine.decode(group, strings, {uncompressed, scheme});
      const Report report = engine.validate(group, essence(group, points), {uncompressed});
      CHECK((report.valid() && report.count == 20));
      strings.pop_back();
      check_fails(ErrorKind::input, {"19 records", std::to_string(size - 1) + " over"},
                  [&] { engine.decode(group, strings, {.scheme = scheme}); });
    }
  });
}

TEST_CASE("a Curve25519 point that comes without its sign is encoded with either") {
  on_each_backend(x25519, [](Engine& engine) {
    const Bytes points = repeated(engine.generate(x25519, 1), 64);
    const Bytes strings = engine.encode(x25519, points);
    check_decoding(engine, x25519, strings, Scheme::squared, points);
    CHECK(distinct(essence(x25519, engine.decode(x25519, strings, {uncompressed})), 64) == 2);
  });
}

TEST_CASE("points without an Elligator 2 string are listed beside the invalid ones", "[backends]") {
  require_group(x25519);
  const std::size_t count = sized(400, 40);
  Bytes points;
  const auto bad =
      Engine({.backend = Backend::cpu}).generate(x25519, count, append_to(points), {.bad = 2});
  const auto encode = [&](Backend backend, unsigned threads, ByteView some) {
    jobs::Context context = under_one_key(backend, threads);
    Bytes strings;
    jobs::encode(context, jobs::queue_points(x25519, some, {}), append_to(strings),
                 {.scheme = Scheme::elligator2});
    return strings;
  };
  const Report report = refusal_of([&] { encode(Backend::cpu, 1, points); });
  CHECK((report.invalid_count > count / 4 && report.invalid_count < count * 3 / 4));
  std::vector<std::uint64_t> outside;
  for (const InvalidPoint& point : report.invalid) {
    if (point.reason != Reason::no_representative) outside.push_back(point.index);
  }
  CHECK(outside == bad);

  // The key fixes the part of low order, and so whether a point at position 0 has a string.
  Bytes first;
  for (std::uint64_t seed = 0; first.empty(); ++seed) {
    REQUIRE(seed < 64);
    const Bytes point = Engine({.backend = Backend::cpu}).generate(x25519, 1, {.seed = seed});
    try {
      encode(Backend::cpu, 1, point);
      first = point;
    } catch (const InvalidPoints&) {
      continue;
    }
  }
  for (const Backend backend : backends()) {
    CHECK(refusal_of([&] { encode(backend, 3, points); }).invalid == report.invalid);
    Engine engine({.backend = backend});
    check_decoding(engine, x25519, encode(backend, 1, first), Scheme::elligator2, first);
  }
}

TEST_CASE("infinity has no ElligatorSwift string", "[backends]") {
  constexpr Group group = Group::secp256k1;
  on_each_backend(group, [](Engine& engine) {
    const Plain plain(group);
    const Bytes points = joined({plain.infinity(), plain.good(2), plain.infinity()});
    const Report report = refusal_of([&] {
      engine.encode(group, points, {.format = uncompressed, .scheme = Scheme::ellswift});
    });
    REQUIRE(report.invalid.size() == 2);
    CHECK((report.invalid[0].index == 0 && report.invalid[1].index == 3));
    CHECK(report.invalid[1].reason == Reason::no_representative);
  });
}

TEST_CASE("key pairs are new each time, and their strings decode to them", "[backends]") {
  on_each_group([](Engine& engine, Group group) {
    for (const Scheme scheme : info(group).key_schemes) {
      CAPTURE(to_string(scheme));
      const KeyLayout layout = key_layout(group, scheme);
      const std::size_t count = sized(37, 2);
      Bytes records = joined({engine.keygen(group, count, {scheme})});
      engine.keygen(group, count, append_to(records), {scheme});
      REQUIRE(records.size() == 2 * count * layout.record_size());

      Bytes keys;
      Bytes strings;
      for (std::size_t i = 0; i < 2 * count; ++i) {
        const ByteView pair = records_at(records, layout.record_size(), i);
        const ByteView key = pair.subspan(layout.secret_size, layout.public_key_size);
        CHECK(to_hex(key) == to_hex(public_key(group, pair.first(layout.secret_size))));
        append_to(keys)(key, 1);
        append_to(strings)(pair.last(layout.string_size), 1);
      }
      CHECK(distinct(keys, layout.public_key_size) == 2 * count);
      check_decoding(engine, group, strings, scheme, keys);
      CHECK(engine.keygen(group, 0, {scheme}).empty());
    }
  });
}

TEST_CASE("the multiplication that checks public keys gives RFC 7748's") {
  require_group(x25519);
  CHECK(
      to_hex(public_key(
          x25519, from_hex("77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a"))) ==
      "8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a");
}

TEST_CASE("under one key, strings and keys depend on neither back end nor threads", "[backends]") {
  for (const Group group : built_groups()) {
    if (info(group).schemes.empty() ||
        (on_cuda() && info(group).degree == 2 && info(group).has_msm))
      continue;
    CAPTURE(to_string(group));
    const Bytes points = Plain(group).good(sized(150, 3));
    const auto made = [&](Backend backend, unsigned threads) {
      jobs::Context context = under_one_key(backend, threads);
      Bytes bytes;
      for (const Scheme scheme : info(group).schemes) {
        if (scheme == Scheme::elligator2) continue;
        jobs::encode(context, jobs::queue_points(group, points, uncompressed), append_to(bytes),
                     {.scheme = scheme});
      }
      for (const Scheme scheme : info(group).key_schemes) {
        jobs::keygen(context, group, sized(150, 3), append_to(bytes), {scheme});
      }
      return bytes;
    };
    const Bytes expected = made(Backend::cpu, 1);
    for (const Backend backend : backends()) CHECK((made(backend, 3) == expected));
  }
}

TEST_CASE("without randomness there are no strings and no keys") {
  jobs::Context context({.backend = Backend::cpu}, jobs::this_platform(),
                        []() -> kernels::Key { throw Error(ErrorKind::system, "no randomness"); });
  for (const Group group : built_groups()) {
    if (info(group).schemes.empty()) continue;
    const Bytes points = Plain(group).good(1);
    Bytes made;
    check_fails(ErrorKind::system, {"no randomness"}, [&] {
      jobs::encode(context, jobs::queue_points(group, points, uncompressed), append_to(made),
                   {.membership = Membership::vouched_unchecked});
    });
    if (!info(group).key_schemes.empty()) {
      check_fails(ErrorKind::system, {"no randomness"}, [&] {
        jobs::keygen(context, group, 1, append_to(made), {key_layout(group).scheme});
      });
    }
    CHECK(made.empty());
  }
}

TEST_CASE("keys are made on a GPU only if it is named") {
  require_group(x25519);
  scheduler::Platform platform = jobs::this_platform();
  platform.make_worker = [](kernels::TargetId, int) {
    return kernels::make_worker(target_of(Backend::cpu));
  };
  platform.cuda_devices = [] { return kernels::CudaDevices{true, {DeviceInfo{}}, ""}; };
  platform.cuda_free_memory = [](int) { return std::uint64_t{1} << 30; };
  struct Enough : std::exception {};
  for (const Backend backend : {Backend::automatic, Backend::cuda}) {
    jobs::Context context({.backend = backend, .threads = 1, .memory_limit = 1 << 16}, platform);
    const Sink stop = [](ByteView, std::size_t) { throw Enough(); };
    CHECK_THROWS_AS(jobs::keygen(context, x25519, 1 << 30, stop, {}), Enough);
    CHECK((context.scheduler->latest_target() == kernels::TargetId::cuda) ==
          (backend == Backend::cuda));
  }
}

TEST_CASE("misuse of encoding and key generation is an error that lists what there is") {
  require_group(g1);
  Engine engine;
  CHECK(refusal_of([&] { engine.encode(g1, engine.generate(g1, 5, {.bad = 2})); }).invalid_count ==
        2);
  const std::initializer_list<std::string> schemes{"elligator2", "it has squared"};
  check_fails(ErrorKind::usage, schemes,
              [&] { engine.encode(g1, {}, {.scheme = Scheme::elligator2}); });
  check_fails(ErrorKind::usage, schemes,
              [&] { engine.decode(g1, {}, {.scheme = Scheme::elligator2}); });
  const std::initializer_list<std::string> names{"bn254-g2", "bls12-381-g1"};
  check_fails(ErrorKind::usage, names, [&] { engine.encode(Group::bn254_g2, {}); });
  check_fails(ErrorKind::usage, names, [&] { engine.decode(Group::bn254_g2, {}); });
  check_fails(ErrorKind::usage, {"curve25519, gls254"}, [&] { engine.keygen(g1, 1); });
  check_fails(ErrorKind::usage, {"squared-ct", "elligator2, squared"},
              [&] { engine.keygen(x25519, 1, {Scheme::squared_constant_time}); });
}

}  // namespace
}  // namespace pointmill::test
