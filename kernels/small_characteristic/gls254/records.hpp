// Reading, writing and testing points of GLS254. docs/small-fields.md has the layouts. Not
// constant-time.
#pragma once

#include "kernels/api/steps.hpp"
#include "kernels/small_characteristic/gls254/quadratic.hpp"
#include "kernels/small_characteristic/gls254/storage.hpp"

namespace pointmill::kernels::inline PM_TARGET::binary {

struct Records {
  const u8* bytes;
  size_t stride;
  size_t count;

  template <class B>
  PM_FN Element<B> element(size_t number, unsigned index) const {
    const Pack<B> pack(number, count);
    return gather_element<B>([&](unsigned lane) { return bytes + (pack[lane] * stride); }, index);
  }
};

template <class B>
struct AbscissaTask {
  Records records;
  Element<B>* out;

  PM_FN void operator()(size_t number) const {
    out[number] = without_top_bits(records.element<B>(number, 0));
  }
};

template <class B>
struct ReadRecordsTask {
  Records records;
  const Element<B>* over_x;  ///< Null if the records are uncompressed.
  Solver solver;
  StoredPoint* out;
  ReadStatus* statuses;

  PM_FN void operator()(size_t number) const {
    const Element<B> first = records.element<B>(number, 0);
    LambdaAffine<B> p{without_top_bits(first), {}};
    Mask<B> reserved = top_bit(first.c1);
    Mask<B> infinite = is_zero(p.x);
    if (over_x != nullptr) {
      const Mask<B> sign = top_bit(first.c0);
      const Element<B> right = plus_u((square(over_x[number]) * B::splat(Gls254::b)) + p.x);
      p.lambda = solve_quadratic(right, solver) + sign + p.x;
      infinite = infinite & ~sign;
    } else {
      p.lambda = records.element<B>(number, 1);
      reserved = reserved | top_bit(first.c0) | top_bit(p.lambda.c0) | top_bit(p.lambda.c1);
      infinite = infinite & is_zero(p.lambda);
    }
    const Mask<B> finite = satisfies_equation<Gls254>(p) & ~reserved;
    const Pack<B> pack(number, records.count);
    const Element<B> zero{};
    scatter_point(LambdaAffine<B>{select(finite, p.x, zero), select(finite, p.lambda, zero)}, out,
                  pack);
    for (unsigned lane = 0; lane < B::width; ++lane) {
      ReadStatus status = finite[lane] ? ReadStatus::finite : ReadStatus::not_on_curve;
      if (infinite[lane]) status = ReadStatus::infinity;
      statuses[pack[lane]] = reserved[lane] ? ReadStatus::bad_encoding : status;
    }
  }
};

struct CompressTask {
  const StoredPoint* points;
  Bits* out;

  PM_FN void operator()(size_t i) const {
    const StoredPoint p = points[i];
    const u64 sign = (p.part[0].word[0] ^ p.part[2].word[0]) & 1;
    out[2 * i] = {p.part[0].word[0], p.part[0].word[1] | (sign << 63)};
    out[(2 * i) + 1] = p.part[1];
  }
};

/// The subgroup is O and the points with Tr(x) = 1.
struct SubgroupTask {
  const StoredPoint* points;
  u8* refused;

  PM_FN void operator()(size_t i) const {
    const auto& [x0, x1, lambda0, lambda1] = points[i].part;
    const bool infinite = is_zero(x0) && is_zero(x1) && is_zero(lambda0) && is_zero(lambda1);
    refused[i] = !infinite && (x1.word[0] & 1) == 0;
  }
};

}  // namespace pointmill::kernels::inline PM_TARGET::binary
