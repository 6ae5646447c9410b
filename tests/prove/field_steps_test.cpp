#include "kernels/api/field_steps.hpp"

#include <algorithm>

#include "tests/prove/scalars.hpp"

namespace pointmill::test {
namespace {

using kernels::Operation;
using kernels::Scalars;

struct FieldRig {
  FieldRig(Backend backend, Group group)
      : worker(kernels::make_worker(target_of(backend))),
        steps(worker->steps<kernels::FieldSteps>(group)) {}

  Scalars up(const Vector& vector) const {
    const Bytes bytes = bytes_of(vector);
    Scalars scalars = steps.allocate(vector.size());
    REQUIRE_FALSE(steps.upload({bytes.data(), vector.size(), {.stride = scalar_size}}, scalars));
    return scalars;
  }

  Bytes down(const Scalars& scalars, ScalarEncoding encoding = ScalarEncoding::big_endian) const {
    Bytes bytes(scalars.size_bytes());
    steps.download(scalars, encoding, bytes);
    return bytes;
  }

  std::unique_ptr<kernels::Worker> worker;
  kernels::FieldSteps& steps;
};

Bytes tabulated(std::size_t count, const std::function<Fr(std::size_t)>& value) {
  Vector vector;
  while (vector.size() < count) vector.push_back(value(vector.size()));
  return bytes_of(vector);
}

TEST_CASE("single scalars agree with known values") {
  const Group bn254 = Group::bn254_g1;
  CHECK(to_hex(Fr(bn254, 2).inverse().bytes()) ==
        "183227397098d014dc2822db40c0ac2e9419f4243cdcb848a1f0fac9f8000001");
  CHECK(to_hex(Fr::read(bn254, Bytes(scalar_size, 0xff)).bytes()) ==
        "0e0a77c19a07df2f666ea36f7879462e36fc76959f60cd29ac96341c4ffffffa");
  // Ethereum's root for a blob.
  CHECK(to_hex(Fr::root_of_unity(g1, 7, 4096).bytes()) ==
        "564c0a11a0f704f4fc3e8acfe0f8245f0ad1347b378fbf96e206da11a5d36306");
  CHECK(Fr::two_adicity(bn254) == 28);
  CHECK(-Fr(g1, 0) == Fr(g1, 0));
  CHECK(Fr(Group::secp256k1, 3) - Fr(Group::secp256k1, 5) == -Fr(Group::secp256k1, 2));
  CHECK(Fr::is_reduced(g1, order_plus(g1, -1)));
  CHECK_FALSE(Fr::is_reduced(g1, order_plus(g1, 0)));
}

TEST_CASE("scalars travel in every encoding, and are reduced", "[backends]") {
  on_each_field([](Backend backend, Group group) {
    auto random = seeded_random();
    const FieldRig rig(backend, group);
    constexpr std::size_t count = 70;
    constexpr std::size_t stride = 35;
    Bytes bytes = random_bytes(random, count * stride);
    std::fill_n(bytes.begin(), 9 * stride, 0);
    std::fill_n(bytes.begin() + (9 * stride), stride, 0xff);
    for (const ScalarEncoding encoding :
         {ScalarEncoding::big_endian, ScalarEncoding::little_endian, ScalarEncoding::montgomery}) {
      const Scalars scalars = rig.steps.allocate(count);
      CHECK(rig.steps.upload({bytes.data(), count, {encoding, stride}}, scalars) == 9U);
      const Bytes expected = tabulated(count, [&](std::size_t i) {
        return Fr::read(group, records_at(bytes, stride, i), encoding);
      });
      CHECK(rig.down(scalars) == expected);
      const Bytes written = rig.down(scalars, encoding);
      CHECK_FALSE(rig.steps.upload({written.data(), count, {encoding, scalar_size}}, scalars));
      CHECK(rig.down(scalars) == expected);
    }
  });
}

TEST_CASE("steps on vectors agree with single scalars", "[backends]") {
  on_each_field([](Backend backend, Group group) {
    auto random = seeded_random();
    const FieldRig rig(backend, group);
    for (const std::size_t n : {std::size_t{0}, std::size_t{1}, sized(4200, 45)}) {
      CAPTURE(n);
      const Vector a = random_vector(random, group, n);
      const Vector b = random_vector(random, group, n);
      const Fr k = Fr::read(group, random_bytes(random, scalar_size));
      const Fr c = -Fr(group, 3);
      const Scalars x = rig.up(a);
      const Scalars y = rig.up(b);
      const Scalars out = rig.steps.allocate(n);
      rig.steps.combine(Operation::add, x, y, out);
      CHECK(rig.down(out) == tabulated(n, [&](std::size_t i) { return a[i] + b[i]; }));
      rig.steps.combine(Operation::subtract, x, y, out);
      CHECK(rig.down(out) == tabulated(n, [&](std::size_t i) { return a[i] - b[i]; }));
      rig.steps.combine(Operation::multiply, x, y, y);
      CHECK(rig.down(y) == tabulated(n, [&](std::size_t i) { return a[i] * b[i]; }));
      rig.steps.scale(x, k, c, out);
      CHECK(rig.down(out) == tabulated(n, [&](std::size_t i) { return (k * a[i]) + c; }));
      rig.steps.powers(c, k, out);
      CHECK(rig.down(out) == tabulated(n, [&](std::size_t i) { return c * k.pow(i); }));

      rig.steps.invert(x);
      const Bytes inverses = rig.down(x);
      const Fr zero(group, 0);
      CHECK(tabulated(n, [&](std::size_t i) {
              const Fr inverse = Fr::read(group, records_at(inverses, scalar_size, i));
              return a[i] == zero ? inverse : (inverse * a[i]) - Fr(group, 1);
            }) == Bytes(n * scalar_size));
    }
  });
}

TEST_CASE("random scalars depend on their key and position alone", "[backends]") {
  on_each_field([](Backend backend, Group group) {
    const auto draw = [&](Backend where, std::uint32_t key, std::uint64_t first, std::size_t n) {
      const FieldRig rig(where, group);
      const Scalars out = rig.steps.allocate(n);
      rig.steps.random({key}, first, out);
      return rig.down(out);
    };
    const Bytes all = draw(backend, 1, 0, 60);
    CHECK(all == joined({draw(Backend::scalar, 1, 0, 25), draw(Backend::scalar, 1, 25, 35)}));
    CHECK(distinct(joined({all, draw(backend, 2, 0, 60)}), scalar_size) == 120);
  });
}

TEST_CASE("a sparse matrix multiplies a vector", "[backends]") {
  on_each_field([](Backend backend, Group group) {
    auto random = seeded_random();
    const FieldRig rig(backend, group);
    const Vector v = random_vector(random, group, 6);
    const Vector x = random_vector(random, group, 4);
    const kernels::SparseMatrix matrix{rig.steps.upload_indices(kernels::Indices{0, 1, 4, 4, 6}),
                                       rig.steps.upload_indices(kernels::Indices{2, 0, 3, 3, 1, 2}),
                                       rig.up(v)};
    const Fr k(group, 7);
    const Scalars out = rig.steps.allocate(3);
    rig.steps.multiply(matrix, 1, rig.up(x), k, out);
    CHECK(rig.down(out) == bytes_of({k * ((v[1] * x[0]) + ((v[2] + v[3]) * x[3])), Fr(group, 0),
                                     k * ((v[4] * x[1]) + (v[5] * x[2]))}));
  });
}

TEST_CASE("the parts of an NTT's passes make up the whole, which feeds an MSM", "[backends]") {
  on_each_field([](Backend backend, Group group) {
    auto random = seeded_random();
    const FieldRig rig(backend, group);
    constexpr std::size_t size = 64;
    const Vector input = random_vector(random, group, 5 * size);
    const Fr root = Fr::root_of_unity(group, Fr::two_adicity(group) == 47 ? 22 : 5, size);
    const Scalars values = rig.up(input);
    const Scalars scratch = rig.steps.allocate(values.size());
    const kernels::NttPlan plan = rig.steps.plan_ntt({size, root});
    for (unsigned pass = 0; pass < plan.passes; ++pass) {
      for (const std::size_t part : {3, 0, 2, 1}) {
        rig.steps.ntt_pass(plan, pass, values, scratch, {part, 4});
      }
    }
    const Bytes expected = tabulated(input.size(), [&](std::size_t i) {
      return evaluate(std::span(input).subspan(i / size * size, size), root.pow(i));
    });
    CHECK(rig.down(values) == expected);

    kernels::PointSteps& points = rig.worker->point_steps(group);
    const kernels::Row row{.count = 1};
    const auto sum = rig.worker->sum_steps(group).msm({points.generator(), 1},
                                                      view_of(values.slice(1, 1)), {&row, 1}, {});
    const PointFormat format = resolve(group, {});
    CHECK(points.write(sum.sums, format) ==
          points.write(points.multiply(points.generator(), records_at(expected, scalar_size, 1)),
                       format));
  });
}

}  // namespace
}  // namespace pointmill::test
