// The steps of GLS254, on every back end.
#include <catch2/catch_test_macros.hpp>
#include <numeric>

#include "kernels/small_characteristic/gls254/lane_draws.hpp"
#include "tests/gls254/rig.hpp"
#include "tests/gls254/single.hpp"

namespace pointmill::test {
namespace {

using kernels::EncodeRequest;
using kernels::Indices;
using kernels::Points;
using kernels::ReadStatus;

constexpr std::array schemes{Scheme::squared, Scheme::squared_constant_time};
constexpr std::string_view order =
    "1fffffffffffffffffffffffffffffffdac40d1195270779877daba2a44750a5";

Bytes joined(std::initializer_list<Bytes> parts) {
  Bytes all;
  for (const Bytes& part : parts) all.insert(all.end(), part.begin(), part.end());
  return all;
}

Bytes flipped(Bytes bytes, size_t bit) {
  bytes[bit / 8] ^= 1U << (bit % 8);
  return bytes;
}

Bytes integer(std::uint8_t value) { return joined({Bytes(31), {value}}); }

Bytes record_of(const LambdaAffine<Single>& p) {
  Bytes record;
  append(record, p);
  return record;
}

/// A point of the subgroup, and that point plus T.
std::array<Bytes, 2> inside_and_outside(std::mt19937_64& random) {
  const auto image = image_at(random_bytes(random, 32).data());
  return {record_of(in_subgroup(image)), record_of(shifted(image, trace(image.point.x)))};
}

TEST_CASE("known answers", "[backends]") {
  Bytes sequence(64);
  std::iota(sequence.begin(), sequence.end(), 0);
  for (const Rig& rig : Rig::all()) {
    CAPTURE(rig.target);
    for (const Scheme scheme : schemes) {
      const std::string points =
          rig.hex(rig.maps().decode(joined({Bytes(64), sequence}), scheme), compressed);
      CHECK(points.substr(0, 24) == "f33ccff33ccff3bc3ccff33c");
      CHECK(points.substr(64, 24) == "d8a72d1c19979c4af6e3b5ff");
    }
    const std::string generator =
        "421f4a082befe27135dd354e663d9230cd9c499e4adfe0842a6c316524bc0337";
    CHECK(rig.hex(rig.points().generator(), compressed) == generator);
    CHECK(rig.hex(rig.read(from_hex(generator), compressed)) == rig.hex(rig.points().generator()));

    // expand_message_xmd of "abc" under this tag, from Python's hashlib.
    const Points hashed = rig.maps().hash({{'a', 'b', 'c'}, {0, 3}}, "POINTMILL-TEST", Map::svdw,
                                          Construction::random_oracle);
    const Bytes expanded = from_hex(
        "8888ca60010cef7b107e1ae7c59f7dfb3625a5aae60485607488392f73380a20"
        "f70621877b165666ce8d97dbfbac16a8397844ed1fef1a27d2a969eec9f5a949");
    CHECK(rig.hex(hashed.slice(1, 1)) == rig.hex(rig.decode(expanded)));
  }
}

TEST_CASE("multiples are right inside and outside the subgroup", "[backends]") {
  auto random = seeded_random();
  const auto [inside, outside] = inside_and_outside(random);
  const Bytes r = from_hex(order);
  const Bytes none(64);
  const Bytes order_two_bytes = flipped(none, 256);
  Bytes r_plus_one = r;
  ++r_plus_one.back();
  for (const Rig& rig : Rig::all()) {
    CAPTURE(rig.target);
    const Bytes generator = from_hex(rig.hex(rig.points().generator()));
    const Points points =
        rig.read(joined({generator, inside, outside, outside, inside, inside, none}));
    const Points products = rig.points().multiply(
        points, joined({r, flipped(r, 248), r, r_plus_one, integer(0), integer(1), r}));
    CHECK(rig.hex(products) == to_hex(joined({none, flipped(inside, 256), order_two_bytes, inside,
                                              none, inside, none})));
    CHECK(rig.points().exact_test(products) == Indices{2});
    const Points twice_t = rig.points().gather(products, Indices{2, 2});
    CHECK(rig.hex(rig.points().multiply(twice_t, joined({integer(6), integer(7)}))) ==
          to_hex(joined({none, order_two_bytes})));

    rig.points().copy(points.slice(1, 3), products.slice(0, 3));
    rig.points().erase(products, Indices{1, 3});
    CHECK(rig.hex(products.slice(0, 4)) == to_hex(joined({inside, none, outside, none})));
  }
}

struct Record {
  Bytes bytes;
  ReadStatus status;
};

/// The first two records are points inside and outside the subgroup. They are read at odd
/// addresses.
void check_records(const Rig& rig, PointFormat format, const std::vector<Record>& records) {
  Bytes input;
  Bytes kept;
  std::vector<ReadStatus> expected;
  for (const auto& [bytes, status] : records) {
    input = joined({input, bytes, {0xff}});
    kept = joined({kept, status == ReadStatus::finite ? bytes : Bytes(bytes.size())});
    expected.push_back(status);
  }
  const Points points = rig.points().allocate(records.size());
  CHECK(rig.points().read(input, {format.encoding, format.form, format.stride + 1}, points) ==
        expected);
  CHECK(rig.hex(points, format) == to_hex(kept));
  CHECK(rig.points().exact_test(points) == Indices{1});
}

TEST_CASE("bad records are refused, each for its reason", "[backends]") {
  using enum ReadStatus;
  auto random = seeded_random();
  const auto [inside, outside] = inside_and_outside(random);
  Element<Single> x{};
  while (!trace(plus_u(x + (square(inverse(x)) * Single::splat(binary::Gls254::b))))[0] ||
         is_zero(x)[0]) {
    x = {Single::splat(random()), Single::splat(random())};
  }
  Bytes no_lambda;
  append(no_lambda, x);
  for (const Rig& rig : Rig::all()) {
    CAPTURE(rig.target);
    std::vector<Record> records{{inside, finite},
                                {outside, finite},
                                {Bytes(64), infinity},
                                {flipped(inside, 256), finite},
                                {flipped(inside, 257), not_on_curve},
                                {flipped(inside, 1), not_on_curve},
                                {flipped(Bytes(64), 256), not_on_curve}};
    for (size_t bit = 127; bit < 512; bit += 128) {
      records.push_back({flipped(inside, bit), bad_encoding});
      records.push_back({flipped(Bytes(64), bit), bad_encoding});
    }
    check_records(rig, uncompressed, records);

    const Bytes good = from_hex(rig.hex(rig.read(inside), compressed));
    CHECK(rig.hex(rig.read(flipped(good, 127), compressed)) == to_hex(flipped(inside, 256)));
    check_records(rig, compressed,
                  {{good, finite},
                   {from_hex(rig.hex(rig.read(outside), compressed)), finite},
                   {Bytes(32), infinity},
                   {flipped(good, 127), finite},
                   {no_lambda, not_on_curve},
                   {flipped(Bytes(32), 127), not_on_curve},
                   {flipped(good, 255), bad_encoding},
                   {flipped(Bytes(32), 255), bad_encoding},
                   {Bytes(32, 0xff), bad_encoding}});
  }
}

TEST_CASE("equal images are doubled, and top bits are ignored", "[backends]") {
  auto random = seeded_random();
  Bytes strings;
  Bytes doubles;
  for (unsigned i = 0; i < 9; ++i) {
    const Bytes w = random_bytes(random, 32);
    strings = joined({strings, w, flipped(w, std::array{0, 127, 255}[i % 3])});
    append(doubles, normalized(twice(image_at(w.data()).point)));
  }
  for (const Rig& rig : Rig::all()) CHECK(rig.hex(rig.decode(strings)) == to_hex(doubles));
}

TEST_CASE("encoding survives a first draw that meets the point", "[backends]") {
  auto random = seeded_random();
  const EncodeRequest request{random_key(random)};
  const kernels::Draws draws{request.key, kernels::Purpose::preimage, 0};
  // Q is then O, T, or a double, with or without T.
  Bytes records;
  for (size_t i = 0; i < 64; ++i) {
    const kernels::Block block = draws.block(i, binary::for_round, 0);
    const auto p = in_subgroup(image_at(reinterpret_cast<const std::uint8_t*>(block.word)));
    append(records, i % 2 == 0 ? p : negated(p));
  }
  for (const Rig& rig : Rig::all()) {
    CHECK(rig.hex(rig.decode(rig.maps().encode(rig.read(records), request).strings)) ==
          to_hex(records));
  }
}

TEST_CASE("strings decode to their points, and depend only on the key and position", "[backends]") {
  auto random = seeded_random();
  const Rig reference(kernels::TargetId::scalar);
  // The largest batch has several chains of shared inversions, and its positions pass 2^32.
  for (const size_t count : {0, 1, 9, on_cuda() ? 70 : 4501}) {
    const EncodeRequest request{random_key(random), (std::uint64_t{1} << 32) - 30};
    const Points points = reference.decode(random_bytes(random, 64 * count));
    if (count > 1) reference.points().erase(points, Indices{0, 5, 8});
    const Bytes records = reference.points().write(points, compressed);
    const Bytes strings = reference.maps().encode(points, request).strings;
    REQUIRE(strings.size() == 64 * count);
    const size_t skipped = count / 3;
    for (const Rig& rig : Rig::all()) {
      const Points resident = rig.read(records, compressed);
      CHECK(rig.points().exact_test(resident).empty());
      for (const Scheme scheme : schemes) {
        CAPTURE(rig.target, count, scheme);
        CHECK((rig.points().write(rig.maps().decode(strings, scheme), compressed) == records));
        const Bytes tail = rig.maps()
                               .encode(resident.slice(skipped, count - skipped),
                                       {request.key, request.first_position + skipped, scheme})
                               .strings;
        CHECK(std::ranges::equal(tail, ByteView(strings).subspan(64 * skipped)));
      }
    }
  }
}

TEST_CASE("keys are multiples of the generator by secrets below the order", "[backends]") {
  auto random = seeded_random();
  constexpr size_t count = 43;
  const Rig reference(kernels::TargetId::scalar);
  const kernels::Key key = random_key(random);
  Bytes secrets(32 * count);
  const kernels::KeyPairs pairs = reference.maps().keygen(secrets, {key});

  Bytes integers;
  unsigned top_bits = 0;
  for (auto secret = secrets.begin(); secret != secrets.end(); secret += 32) {
    const Bytes big_endian(std::reverse_iterator(secret + 32), std::reverse_iterator(secret));
    CHECK(big_endian < from_hex(order));
    CHECK(to_hex(pairs.strings).find(to_hex({&*secret, 8})) == std::string::npos);
    top_bits |= big_endian[0];
    integers = joined({integers, big_endian});
  }
  CHECK(top_bits == 0x1f);
  const Points generators =
      reference.points().gather(reference.points().generator(), Indices(count));
  CHECK(reference.hex(reference.points().multiply(generators, integers)) ==
        reference.hex(pairs.public_keys));
  CHECK(reference.hex(reference.decode(pairs.strings)) == reference.hex(pairs.public_keys));

  for (const Rig& rig : Rig::all()) {
    CAPTURE(rig.target);
    Bytes later(secrets.size() - 32);
    const auto again = rig.maps().keygen(later, {key, 1, Scheme::squared_constant_time});
    CHECK(to_hex(later) == to_hex(secrets).substr(64));
    CHECK(to_hex(again.strings) == to_hex(pairs.strings).substr(128));
    CHECK(rig.hex(again.public_keys) == reference.hex(pairs.public_keys).substr(128));
  }
}

}  // namespace
}  // namespace pointmill::test
