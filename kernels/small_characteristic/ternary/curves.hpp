// The three supersingular curves y^2 = x^3 - x + b over GF(3^m), of order 3^m + 3^((m+1)/2) + 1.
// They are broken: see docs/small-fields.md.
#pragma once

#include "kernels/common/prelude.hpp"
#include "pointmill/types.hpp"

namespace pointmill::kernels::inline PM_TARGET::ternary {

/// A limb holds 64 digits.
constexpr unsigned limbs_for(unsigned digits) { return (digits + 63) / 64; }

/// The field is GF(3)[X] / (X^m + X^middle + 2), and its trace is u[0] + trace_sign u[trace_digit].
/// An element takes `element_size` bytes, and a try of a hash takes `hash_size`.
struct ternary_79 {
  static constexpr Group group = Group::ternary_79;
  static constexpr unsigned m = 79, middle = 26, trace_digit = 53;
  static constexpr int trace_sign = 1, b = -1;
  static constexpr unsigned cofactor = 1;
  static constexpr size_t element_size = 16, hash_size = 32;
};

struct ternary_97 {
  static constexpr Group group = Group::ternary_97;
  static constexpr unsigned m = 97, middle = 12, trace_digit = 85;
  static constexpr int trace_sign = -1, b = 1;
  static constexpr unsigned cofactor = 7;
  static constexpr size_t element_size = 20, hash_size = 36;
};

struct ternary_163 {
  static constexpr Group group = Group::ternary_163;
  static constexpr unsigned m = 163, middle = 80, trace_digit = 83;
  static constexpr int trace_sign = 1, b = -1;
  static constexpr unsigned cofactor = 1;
  static constexpr size_t element_size = 33, hash_size = 49;
};

/// A subgroup's generator is Map3Group of the empty message under this tag.
inline constexpr std::string_view generator_dst = "POINTMILL-V01-GENERATOR";

/// Returns `use(Curve{})` for a group that is one of the three.
template <class Use>
auto with_curve(Group group, const Use& use) {
  if (group == Group::ternary_79) return use(ternary_79{});
  if (group == Group::ternary_97) return use(ternary_97{});
  return use(ternary_163{});
}

}  // namespace pointmill::kernels::inline PM_TARGET::ternary
