// Lets tests call the formulas themselves, one element at a time.
#pragma once

#include <optional>

#include "kernels/math/elligator/preimage.hpp"
#include "kernels/math/elligator/swift.hpp"
#include "kernels/math/hash/suites/bls12_377.hpp"
#include "kernels/math/hash/suites/bls12_381.hpp"
#include "kernels/math/hash/suites/bn254.hpp"
#include "kernels/math/hash/suites/curve25519.hpp"
#include "kernels/math/hash/suites/p256.hpp"
#include "kernels/math/hash/suites/secp256k1.hpp"
#include "kernels/targets/scalar/scalar_field.hpp"
#include "tests/kernels/targets.hpp"

namespace pointmill::kernels {

template <class Curve>
using Single = Extension<ScalarField<typename Curve::Prime>, Curve::degree>;

template <FieldLanes F>
bool same(const F& a, const F& b) {
  return any(is_zero(a - b));
}

template <class F>
Affine<F> affine(const Jacobian<F>& p) {
  const F over_z = inverse(p.z);
  return {p.x * square(over_z), p.y * square(over_z) * over_z, is_zero(p.z)};
}

template <class Curve>
Single<Curve> element_at(const u8* bytes, ChunkFormat format) {
  return chunks_to_field<Single<Curve>>([&](unsigned) { return bytes; }, format);
}

template <class Curve>
Single<Curve> random_element(std::mt19937_64& random) {
  return element_at<Curve>(test::random_bytes(random, 128).data(), {Suite<Curve>::chunk_size});
}

/// Each coefficient big-endian in `size` bytes, with zeros above it.
template <class F>
void append_element(Bytes& bytes, const F& a, size_t size) {
  const Integers<F> plain = to_integers(a);
  for (const auto& coefficient : plain.lane[0].c) {
    bytes.resize(bytes.size() + size);
    write_integer(coefficient, bytes.data() + bytes.size() - sizeof coefficient, Endian::big);
  }
}

/// The t of one of BIP 324's eight inverse cases.
template <Timing T, class F>
std::optional<F> swift_preimage(const F& x, const F& u, unsigned which) {
  const SwiftInverse<curves::secp256k1, F> inverse{
      x, u, {which & 1}, {(which >> 1) & 1}, {which >> 2}};
  if (!any(inverse.template first_test<T>() & inverse.template second_test<T>())) return {};
  return inverse.solve();
}

}  // namespace pointmill::kernels
