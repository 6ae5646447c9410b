// Elements as the big-endian integers sum(u[i] 3^i), one at a time. Time depends on the values.
#pragma once

#include "kernels/small_characteristic/ternary/field.hpp"

namespace pointmill::kernels::inline PM_TARGET::ternary {

constexpr u32 power_of_three(unsigned exponent) {
  return exponent == 0 ? 1 : 3 * power_of_three(exponent - 1);
}

/// An integer of up to 52 bytes, to be taken apart or put together digit by digit.
class Natural {
 public:
  static constexpr unsigned max_words = 13;

  Natural() = default;

  PM_NOINLINE Natural(const u8* big_endian, size_t size) : used_(divide_up(size, 4)) {
    PM_NO_UNROLL
    for (size_t i = 0; i < size; ++i)
      word_[i / 4] |= u32{big_endian[size - 1 - i]} << (8 * (i % 4));
  }

  PM_NOINLINE void write(u8* big_endian, size_t size) const {
    PM_NO_UNROLL
    for (size_t i = 0; i < size; ++i) {
      big_endian[size - 1 - i] = static_cast<u8>(word_[i / 4] >> (8 * (i % 4)));
    }
  }

  /// Returns the remainder.
  template <u32 Divisor>
  PM_NOINLINE u32 divide() {
    u64 rest = 0;
    PM_NO_UNROLL
    for (unsigned i = used_; i-- > 0;) {
      rest = (rest << 32) | word_[i];
      word_[i] = static_cast<u32>(rest / Divisor);
      rest %= Divisor;
    }
    if (used_ > 0 && word_[used_ - 1] == 0) --used_;
    return static_cast<u32>(rest);
  }

  PM_NOINLINE void multiply_add(u32 factor, u32 term) {
    u64 carry = term;
    PM_NO_UNROLL
    for (unsigned i = 0; i < used_; ++i) {
      carry += u64{word_[i]} * factor;
      word_[i] = static_cast<u32>(carry);
      carry >>= 32;
    }
    if (carry != 0) word_[used_++] = static_cast<u32>(carry);
  }

  PM_FN bool is_zero() const {
    u32 bits = 0;
    PM_NO_UNROLL
    for (unsigned i = 0; i < used_; ++i) bits |= word_[i];
    return bits == 0;
  }

 private:
  u32 word_[max_words] = {};
  unsigned used_ = 0;  ///< The words from here up are zero.
};

/// The most digits whose value fits a u32.
inline constexpr unsigned run_digits = 20;

struct RadixTables {
  Trits<u8> digits[243];  ///< Of each number below 3^5.
  u8 value[32];           ///< Of five digits that are 0 or 1.
};

constexpr RadixTables radix_tables() {
  RadixTables tables{};
  for (unsigned number = 0; number < 243; ++number) {
    Trits<u8>& digits = tables.digits[number];
    for (unsigned rest = number, bit = 1; rest != 0; rest /= 3, bit *= 2) {
      if (rest % 3 != 0) (rest % 3 == 1 ? digits.plus : digits.minus) |= bit;
    }
    if (digits.minus == 0) tables.value[digits.plus] = static_cast<u8>(number);
  }
  return tables;
}

PM_INLINE const RadixTables& radix() {
  static constexpr RadixTables tables = radix_tables();
  return tables;
}

/// The low m digits of `number`, which keeps the quotient by 3^m.
template <class Curve>
PM_NOINLINE Element<Curve> take_element(Natural& number) {
  constexpr u32 whole_run = power_of_three(run_digits);
  constexpr u32 last_run = power_of_three(Curve::m % run_digits);
  Element<Curve> a{};
  PM_NO_UNROLL
  for (unsigned first = 0; first < Curve::m; first += run_digits) {
    u32 value =
        first + run_digits <= Curve::m ? number.divide<whole_run>() : number.divide<last_run>();
    Trits<u64> run{};
    PM_UNROLL
    for (unsigned i = 0; i < run_digits; i += 5, value /= 243) {
      const Trits<u8> five = radix().digits[value % 243];
      run = run | (Trits<u64>{five.plus, five.minus} << i);
    }
    const unsigned i = first / 64;
    a.limb[i] = a.limb[i] | (run << (first % 64));
    if (i + 1 < a.limbs) a.limb[i + 1] = run >> 1 >> (63 - (first % 64));
  }
  return a;
}

/// False if the integer is 3^m or more.
template <class Curve>
PM_FN bool read_element(const u8* bytes, Element<Curve>& a) {
  Natural number(bytes, Curve::element_size);
  a = take_element<Curve>(number);
  return number.is_zero();
}

template <class Curve>
PM_NOINLINE void write_element(const Element<Curve>& a, u8* bytes) {
  constexpr u32 whole_run = power_of_three(run_digits);
  Natural number;
  PM_NO_UNROLL
  for (int first = Curve::m / run_digits * run_digits; first >= 0; first -= int{run_digits}) {
    const Trits<u64> run = digits_from(a.limb, first);
    u32 value = 0;
    PM_UNROLL
    for (int i = run_digits - 5; i >= 0; i -= 5) {
      value = (243 * value) + radix().value[(run.plus >> i) & 31] +
              (2 * radix().value[(run.minus >> i) & 31]);
    }
    number.multiply_add(whole_run, value);
  }
  number.write(bytes, Curve::element_size);
}

/// 0, 1 or 2 as an element.
template <class Curve>
PM_INLINE Element<Curve> from_digit(u32 digit) {
  return Element<Curve>::constant(digit == 2 ? -1 : static_cast<int>(digit));
}

}  // namespace pointmill::kernels::inline PM_TARGET::ternary
