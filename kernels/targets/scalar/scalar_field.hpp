// A prime field in 64-bit words, one element at a time.
#pragma once

#include "kernels/common/cpu_features.hpp"
#include "kernels/math/field/lanes.hpp"
#include "kernels/targets/scalar/adx_products.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// Where the radix R exceeds 5 p, values are only kept below 2 p: a product is then below
/// 4 p^2 / R + p, and needs no final subtraction. In other fields they are kept below p.
///
/// Vector targets use it too. g++ 12 gives a friend their instruction set only if it has an
/// attribute, so every friend has one.
template <class P>
class ScalarField {
 public:
  using Prime = P;
  using Base = ScalarField;
  using Value = typename Modulus<P>::Value;
  static constexpr unsigned width = 1;
  static constexpr unsigned degree = 1;
  static constexpr unsigned words = Modulus<P>::words;
  static constexpr unsigned radix_bits = 64 * words;

  ScalarField() = default;
  /// `residue` is below p.
  ScalarField(const Value& residue) { copy_words<words>(word_, residue.word); }
  ScalarField(const ScalarField& other) { copy_words<words>(word_, other.word_); }
  ScalarField& operator=(const ScalarField& other) {  // NOLINT(bugprone-unhandled-self-assignment)
    copy_words<words>(word_, other.word_);
    return *this;
  }

  static ScalarField splat(const Value& residue) { return {residue}; }

  template <class At>
  static ScalarField gather(const At& at) {
    return {*at(0)};
  }

  template <class At>
  void scatter(const At& at, LaneMask<1> mask) const {
    if (any(mask)) write_residue(*at(0));
  }

  /// Below p.
  PM_NOINLINE void write_residue(Value& out) const {
    u64 t[words];
    copy_words<words>(t, word_);
    if constexpr (lazy) {
      const u64 borrow = subtract_words<words>(t, P::modulus.word);
      replace_words<words>(borrow, t, word_);
    }
    copy_words<words>(out.word, t);
  }

  friend PM_INLINE ScalarField operator+(const ScalarField& a, const ScalarField& b) {
    u64 t[words];
    copy_words<words>(t, a.word_);
    const u64 carry = add_words<words>(t, b.word_);
    return lowered(t, Modulus<P>::spare_bits == 0 ? carry : 0);
  }

  friend PM_INLINE ScalarField operator-(const ScalarField& a, const ScalarField& b) {
    u64 t[words];
    copy_words<words>(t, a.word_);
    const u64 borrow = subtract_words<words>(t, b.word_);
    u64 raised[words];
    copy_words<words>(raised, t);
    add_words<words>(raised, bound.word);
    replace_words<words>(borrow, t, raised);
    return from_words(t);
  }

  friend PM_INLINE ScalarField operator-(const ScalarField& a) { return ScalarField{} - a; }

  friend PM_NOINLINE ScalarField operator*(const ScalarField& a, const ScalarField& b) {
    if constexpr (has_assembly<words>) {
      if (cpu_features.adx) [[likely]] {
        AdxProducts<P> sum;
        if constexpr (Modulus<P>::spare_bits > 0) {
          sum.product(a.word_, b.word_);
          return after_products<1>(sum.t);
        } else {
          u64 whole[2 * words];
          sum.write_whole_product(whole, a.word_, b.word_);
          sum.reduce(whole);
          return lowered(sum.t, add_words<words>(sum.t, whole + words));
        }
      }
    }
    return portable_products(a, b, nullptr, nullptr);
  }

  friend PM_NOINLINE ScalarField square(const ScalarField& a) {
    if constexpr (has_assembly<words> && lazy) {
      if (cpu_features.adx) [[likely]] {
        AdxProducts<P> sum;
        copy_words<words>(sum.t, a.word_);
        sum.square();
        return from_words(sum.t);
      }
    }
    return a * a;
  }

  /// The value stays in registers from one square to the next.
  PM_NOINLINE void square_in_place(unsigned count) {
    if constexpr (has_assembly<words> && lazy) {
      if (cpu_features.adx) [[likely]] {
        AdxProducts<P> sum;
        copy_words<words>(sum.t, word_);
        PM_NO_UNROLL
        for (unsigned i = 0; i < count; ++i) sum.square();
        copy_words<words>(word_, sum.t);
        return;
      }
    }
    PM_NO_UNROLL
    for (unsigned i = 0; i < count; ++i) *this = square(*this);
  }

  friend PM_NOINLINE ScalarField sum_of_products(const ScalarField& a, const ScalarField& b,
                                                 const ScalarField& c, const ScalarField& d) {
    if constexpr (has_assembly<words> && lazy) {
      if (cpu_features.adx) [[likely]] {
        AdxProducts<P> sum;
        sum.sum_of_products(a.word_, b.word_, c.word_, d.word_);
        return after_products<2>(sum.t);
      }
    }
    if constexpr (lazy) return portable_products(a, b, &c, &d);
    return (a * b) + (c * d);
  }

  friend PM_INLINE ScalarField reduced(const ScalarField& a) { return a; }

  friend PM_INLINE ScalarField select(LaneMask<1> mask, const ScalarField& a,
                                      const ScalarField& b) {
    u64 t[words];
    copy_words<words>(t, b.word_);
    replace_words<words>(0 - u64{mask.bits}, t, a.word_);
    return from_words(t);
  }

  friend PM_INLINE LaneMask<1> is_zero(const ScalarField& a) {
    Value residue;
    a.write_residue(residue);
    return {u32{is_zero(residue)}};
  }

  friend PM_INLINE LaneMask<1> is_zero_var(const ScalarField& a) {
    if (a.word_[0] != 0 && a.word_[0] != P::modulus.word[0]) [[likely]]
      return {};
    return is_zero(a);
  }

 private:
  /// R / p, or a little less.
  static constexpr u128 headroom = (u128{1} << 64) / (u128{P::modulus.word[words - 1]} + 1);
  static constexpr bool lazy = headroom >= 5;
  /// Every value is below this multiple of p.
  static constexpr Value bound = lazy ? P::modulus + P::modulus : P::modulus;

  PM_INLINE static ScalarField from_words(const u64* t) {
    ScalarField result;
    copy_words<words>(result.word_, t);
    return result;
  }

  /// t, plus R if `carry` is all ones, is below twice the bound. Overwrites t.
  PM_INLINE static ScalarField lowered(u64* t, u64 carry = 0) {
    u64 less[words];
    copy_words<words>(less, t);
    const u64 borrow = subtract_words<words>(less, bound.word);
    replace_words<words>(borrow & ~carry, less, t);
    return from_words(less);
  }

  /// t is below p + Terms bound^2 / R.
  template <unsigned Terms>
  PM_INLINE static ScalarField after_products(u64* t) {
    if constexpr (lazy && 4 * Terms <= headroom) {
      return from_words(t);
    } else {
      static_assert(Terms == 1 || (lazy && 4 * Terms <= 3 * headroom));
      return lowered(t);
    }
  }

  Value as_integer() const {
    Value value;
    copy_words<words>(value.word, word_);
    return value;
  }

  /// a b, plus c d unless they are null, which needs `lazy`. Such a sum may exceed R p but not 2 R
  /// p, so the reduction's one subtraction still leaves it below 2 p.
  PM_NOINLINE static ScalarField portable_products(const ScalarField& a, const ScalarField& b,
                                                   const ScalarField* c, const ScalarField* d) {
    Integer<2 * words> sum = a.as_integer() * b.as_integer();
    if (c != nullptr) add_to(sum, c->as_integer() * d->as_integer());
    return from_words(montgomery_reduce(sum, P::modulus, Modulus<P>::factor).word);
  }

  u64 word_[words];
};

}  // namespace pointmill::kernels::inline PM_TARGET
