// Points as records: x then y, or compressed to the constant term of x in one byte, then y. In both
// forms a record of zeros is infinity.
#pragma once

#include "kernels/api/steps.hpp"
#include "kernels/small_characteristic/ternary/cubic.hpp"
#include "kernels/small_characteristic/ternary/points.hpp"

namespace pointmill::kernels::inline PM_TARGET::ternary {

/// Bytes before y.
template <class Curve>
constexpr size_t head_size(bool compressed) {
  return compressed ? 1 : Curve::element_size;
}

/// Checks the curve equation. A refused record becomes infinity.
template <TernaryLanes F>
struct ReadTask {
  using Curve = typename F::Curve;

  const u8* records;
  size_t stride;
  bool compressed;
  const u64* solver;
  size_t count;
  StoredPoint<Curve>* out;
  ReadStatus* statuses;

  PM_FN void operator()(size_t number) const {
    const Pack<F> pack(number, count);
    Affine<F> p{};
    const Mask<F> well_formed = Mask<F>::where([&](unsigned lane) {
      const u8* const record = records + (pack[lane] * stride);
      StoredPoint<Curve> one{from_digit<Curve>(record[0])};
      const bool in_range = (compressed ? record[0] < 3 : read_element(record, one.x)) &&
                            read_element(record + head_size<Curve>(compressed), one.y);
      put_lane(p.x, lane, one.x);
      put_lane(p.y, lane, one.y);
      return in_range;
    });
    const Mask<F> infinity = is_zero(p.x) & is_zero(p.y);
    const F u = cubic_at(p.y);
    if (compressed) p.x = solve_cubic(u, p.x, solver);
    const Mask<F> finite = well_formed & is_zero(cube(p.x) - p.x - u);
    store(Affine<F>{select(finite, p.x, F{}), select(finite, p.y, F{})}, out, pack);
    for (unsigned lane = 0; lane < F::width; ++lane) {
      ReadStatus status = infinity[lane] ? ReadStatus::infinity : ReadStatus::not_on_curve;
      if (finite[lane]) status = ReadStatus::finite;
      statuses[pack[lane]] = well_formed[lane] ? status : ReadStatus::bad_encoding;
    }
  }
};

/// One task for each point.
template <class Curve>
struct WriteTask {
  const StoredPoint<Curve>* points;
  bool compressed;
  u8* records;

  PM_FN void operator()(size_t i) const {
    const StoredPoint<Curve> p = points[i];
    const size_t head = head_size<Curve>(compressed);
    u8* const record = records + (i * (head + Curve::element_size));
    if (compressed) {
      record[0] = static_cast<u8>((p.x.limb[0].plus & 1) + (2 * (p.x.limb[0].minus & 1)));
    } else {
      write_element(p.x, record);
    }
    write_element(p.y, record + head);
  }
};

}  // namespace pointmill::kernels::inline PM_TARGET::ternary
