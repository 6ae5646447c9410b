#include <algorithm>

#include "tests/prove/scalars.hpp"

namespace pointmill::test {
namespace {

Bytes by_definition(const Vector& input, std::size_t size, const Fr& root, const Fr& shift) {
  Vector output;
  for (std::size_t i = 0; i < input.size(); ++i) {
    output.push_back(
        evaluate(std::span(input).subspan(i / size * size, size), shift * root.pow(i)));
  }
  return bytes_of(output);
}

Bytes each_reversed(Bytes scalars) {
  for (auto at = scalars.begin(); at != scalars.end(); at += scalar_size) {
    std::reverse(at, at + scalar_size);
  }
  return scalars;
}

/// A few terms, so that any output is quick to evaluate; and a dense vector, which must come back.
void check_long_vectors(Backend backend, Group group, std::size_t size) {
  CAPTURE(size);
  auto random = seeded_random();
  Engine engine({.backend = backend, .threads = 3});
  const Fr root = Fr::root_of_unity(group, ntt_generator(group), size);
  const Vector terms = random_vector(random, group, 8);
  std::vector<std::size_t> places;
  Bytes sparse(size * scalar_size);
  for (const Fr& term : terms) {
    places.push_back((random() % (size / 8)) + (places.size() * size / 8));
    std::ranges::copy(term.bytes(), &sparse[places.back() * scalar_size]);
  }
  const Bytes values = engine.ntt(group, sparse, {.coset = scalar_of(3)});
  for (unsigned trial = 0; trial < 40; ++trial) {
    const std::size_t i = random() % size;
    Fr expected(group, 0);
    for (std::size_t k = 0; k < terms.size(); ++k) {
      expected = expected + (terms[k] * (Fr(group, 3) * root.pow(i)).pow(places[k]));
    }
    CHECK(Fr::read(group, records_at(values, scalar_size, i)) == expected);
  }
  CHECK((engine.ntt(group, engine.ntt(group, values), {.inverse = true}) == values));
}

TEST_CASE("the NTT follows its definition, and its inverse undoes it", "[backends]") {
  on_each_field([](Backend backend, Group group) {
    auto random = seeded_random();
    Engine engine({.backend = backend, .threads = 2});
    for (const std::size_t size : {1, 2, 4, 32, 64}) {
      for (const std::uint64_t shift : {1, 11}) {
        CAPTURE(size, shift);
        NttOptions options{.coset = shift == 1 ? Bytes() : scalar_of(shift),
                           .batch = size < 32 ? 19U : 1U};
        const Vector input = random_vector(random, group, size * options.batch);
        const Bytes values = engine.ntt(group, bytes_of(input), options);
        CHECK(values == by_definition(input, size,
                                      Fr::root_of_unity(group, ntt_generator(group), size),
                                      Fr(group, shift)));
        options.inverse = true;
        CHECK(engine.ntt(group, values, options) == bytes_of(input));
      }
    }
  });
}

TEST_CASE("NTTs of several passes, spread over threads", "[backends]") {
  on_each_field([](Backend backend, Group group) {
    check_long_vectors(backend, group, sized(1 << 15, 1 << 9));
  });
}

TEST_CASE("NTTs of the longest passes, and of three", "[backends][full]") {
  on_each_field([](Backend backend, Group group) {
    check_long_vectors(backend, group, sized(1 << 18, 1 << 16));
    check_long_vectors(backend, group, sized(1 << 19, 1 << 17));
  });
}

TEST_CASE("the NTT's lazy sums hold at their largest") {
  require_group(g1);
  constexpr std::size_t size = 1 << 18;
  Bytes expected(size * scalar_size);
  std::ranges::copy((-Fr(g1, size)).bytes(), expected.begin());
  CHECK(
      (Engine({.backend = Backend::cpu}).ntt(g1, repeated(order_plus(g1, -1), size)) == expected));
}

TEST_CASE("the NTT takes any root, encoding and alignment", "[backends]") {
  on_each_backend(g1, [](Engine& engine) {
    auto random = seeded_random();
    const Vector input = random_vector(random, g1, 16);
    const Bytes bytes = bytes_of(input);
    const Fr root = Fr::root_of_unity(g1, 5, 16);
    const Bytes expected = by_definition(input, 16, root, Fr(g1, 1));
    CHECK(engine.ntt(g1, bytes) != expected);
    CHECK(engine.ntt(g1, bytes, {.generator = 5}) == expected);
    CHECK(engine.ntt(g1, bytes, {.root = bytes_of({root})}) == expected);
    for (const auto encoding : {ScalarEncoding::little_endian, ScalarEncoding::montgomery}) {
      for (const std::size_t offset : {0, 1}) {
        Bytes buffer = joined({Bytes(offset), each_reversed(bytes)});
        engine.ntt_in_place(g1, std::span(buffer).subspan(offset),
                            {.generator = 5, .encoding = encoding});
        CHECK(buffer == joined({Bytes(offset), each_reversed(expected)}));
      }
    }
  });
}

TEST_CASE("an NTT feeds an MSM where it lies", "[backends]") {
  on_each_field([](Backend backend, Group group) {
    Engine engine({.backend = backend});
    const Bases bases = engine.prepare(group, engine.generate(group, 8));
    const Bytes scalars = generate_scalars(group, 16);
    const NttOptions options{.inverse = true, .batch = 2, .encoding = ScalarEncoding::montgomery};
    CHECK(engine.ntt_msm(bases, scalars, options) ==
          engine.msm(bases, engine.ntt(group, scalars, options),
                     {.scalars = {.format = {options.encoding}}, .batch = 2}));
    check_fails(ErrorKind::input, {"16 scalars", "8 points"},
                [&] { engine.ntt_msm(bases, scalars); });
  });
}

TEST_CASE("a batch of NTTs keeps to a memory limit") {
  require_group(g1);
  const Bytes scalars = generate_scalars(g1, 37 * 256);
  std::uint64_t reports = 0;
  Engine limited({.memory_limit = 256 << 10, .on_progress = [&](auto, auto) { ++reports; }});
  CHECK((limited.ntt(g1, scalars, {.batch = 37}) == Engine().ntt(g1, scalars, {.batch = 37})));
  CHECK(reports > 1);
}

TEST_CASE("the NTT refuses what has no meaning") {
  require_group(g1);
  using enum ErrorKind;
  Engine engine;
  const Bytes four = generate_scalars(g1, 4);
  const auto refuses = [&](ErrorKind kind, const char* word, ByteView scalars, NttOptions options) {
    check_fails(kind, {word}, [&] { engine.ntt(g1, scalars, options); });
  };
  refuses(input, "power of two", ByteView(four).first(96), {});
  refuses(input, "power of two", {}, {});
  refuses(input, "5 over", ByteView(four).first(37), {});
  refuses(input, "3 equal vectors", four, {.batch = 3});
  refuses(usage, "at least one", four, {.batch = 0});
  refuses(usage, "is a square", four, {.generator = 4});
  refuses(usage, "order 4", four, {.root = order_plus(g1, -1)});
  refuses(usage, "not both", four, {.generator = 5, .root = scalar_of(1)});
  refuses(usage, "coset", four, {.coset = scalar_of(0)});
  refuses(usage, "coset", four, {.coset = order_plus(g1, 0)});
  check_fails(usage, {"secp256k1", "NTT"}, [&] { engine.ntt(Group::secp256k1, four); });

  const Bytes large = joined({scalar_of(1), order_plus(g1, 2)});
  refuses(input, "scalar 1 is not less than r", large, {.strict = true});
  CHECK(engine.ntt(g1, large) == joined({scalar_of(3), order_plus(g1, -1)}));
}

}  // namespace
}  // namespace pointmill::test
