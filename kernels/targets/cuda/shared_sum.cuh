// A thread's running sum in shared memory, for fields whose elements are so wide that the sum, the
// temporaries of an addition and a product's own do not fit in a thread's registers together.
#pragma once

#include "kernels/api/cuda_tuning.hpp"
#include "kernels/math/curve/xyzz.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// One element for each thread of a block. Neighbouring threads use neighbouring banks.
template <class F, unsigned Number>
struct SharedElement {
  static constexpr unsigned quads = sizeof(F) / sizeof(uint4);
  static_assert(quads * sizeof(uint4) == sizeof(F));

  PM_INLINE static uint4& quad(unsigned i) {
    __shared__ uint4 all[quads][max_block_threads];
    return all[i][threadIdx.x];
  }

  PM_INLINE F get() const {
    uint4 parts[quads];
    PM_UNROLL
    for (unsigned i = 0; i < quads; ++i) parts[i] = quad(i);
    F value;
    memcpy(&value, parts, sizeof value);
    return value;
  }

  PM_INLINE void set(const F& value) const {
    uint4 parts[quads];
    memcpy(parts, &value, sizeof value);
    PM_UNROLL
    for (unsigned i = 0; i < quads; ++i) quad(i) = parts[i];
  }
};

/// As `Xyzz`. A thread has only one.
template <class F>
class SharedSum {
 public:
  /// Infinity.
  PM_INLINE SharedSum() { *this = Xyzz<F>{}; }

  PM_INLINE SharedSum& operator=(const Xyzz<F>& p) {
    x_.set(p.x);
    y_.set(p.y);
    zz_.set(p.zz);
    zzz_.set(p.zzz);
    return *this;
  }

  PM_INLINE operator Xyzz<F>() const { return {x_.get(), y_.get(), zz_.get(), zzz_.get()}; }

  /// As `accumulate_var`, with at most two elements live across a product. `q(i)` loads coordinate
  /// i of a finite point.
  template <class Curve, bool IsAffine, class Coordinates>
  PM_INLINE void add_var(const Coordinates& q) {
    static_assert(!HasLinearTerm<Curve>);
    if (any(is_zero_var(zz_.get()))) {
      x_.set(q(0));
      y_.set(q(1));
      zz_.set(IsAffine ? one<F>() : q(2));
      zzz_.set(IsAffine ? one<F>() : q(3));
      return;
    }
    if constexpr (!IsAffine) {
      x_.set(x_.get() * q(2));
      y_.set(y_.get() * q(3));
    }
    F dx = q(0) * zz_.get();
    dx = dx - x_.get();
    F dy = q(1) * zzz_.get();
    dy = dy - y_.get();
    if constexpr (!IsAffine) {
      zz_.set(zz_.get() * q(2));
      zzz_.set(zzz_.get() * q(3));
    }
    const bool doubles = any(is_zero_var(dx)) && any(is_zero_var(dy));
    if (doubles) {
      dy = times<3>(square(x_.get()));
      dx = times<2>(y_.get());
    }
    const F dx2 = square(dx);
    const F dx3 = dx2 * dx;
    zz_.set(zz_.get() * dx2);
    x_.set(x_.get() * dx2);
    zzz_.set(zzz_.get() * dx3);
    y_.set(y_.get() * dx3);
    F x = square(dy);
    if (!doubles) x = x - dx3;
    const F scaled_x = x_.get();
    x = x - times<2>(scaled_x);
    x_.set(x);
    const F rise = dy * (scaled_x - x);
    y_.set(rise - y_.get());
  }

 private:
  SharedElement<F, 0> x_;
  SharedElement<F, 1> y_;
  SharedElement<F, 2> zz_;
  SharedElement<F, 3> zzz_;
};

}  // namespace pointmill::kernels::inline PM_TARGET
