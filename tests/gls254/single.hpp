// The formulas on one element at a time, outside any step.
#pragma once

#include "kernels/small_characteristic/gls254/storage.hpp"
#include "kernels/small_characteristic/gls254/svdw.hpp"
#include "pointmill/types.hpp"

namespace pointmill::test {

namespace binary = kernels::binary;
using binary::Element;
using binary::LambdaAffine;
using Single = binary::Subfield<binary::SingleWords>;

template <class B>
Element<B> inverse(const Element<B>& a) {
  return conjugate(a) * binary::subfield_inverse(norm(a));
}

template <class B>
LambdaAffine<B> normalized(const binary::LambdaProjective<B>& p) {
  return affine(p, inverse(p.z));
}

template <class Curve, class B>
binary::Image<B> image_of(const Element<B>& w) {
  const Element<B> c = map_argument(w);
  return binary::svdw_map<Curve>(c, inverse(c), binary::BySquarings{});
}

/// f of the element in these 32 bytes.
inline binary::Image<Single> image_at(const std::uint8_t* bytes) {
  const auto w = binary::gather_element<Single>([&](unsigned) { return bytes; }, 0);
  return image_of<binary::Gls254>(without_top_bits(w));
}

template <class B>
LambdaAffine<B> negated(const LambdaAffine<B>& p) {
  return {p.x, p.lambda + binary::One{}};
}

template <class B>
void append(Bytes& bytes, const Element<B>& a) {
  const auto* const start = reinterpret_cast<const std::uint8_t*>(&a);
  bytes.insert(bytes.end(), start, start + sizeof a);
}

/// Appends an uncompressed record.
inline void append(Bytes& records, const LambdaAffine<Single>& p) {
  append(records, canonical(p.x));
  append(records, canonical(p.lambda));
}

}  // namespace pointmill::test
