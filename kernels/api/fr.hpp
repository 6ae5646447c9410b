// Single scalars on the host, for the few constants of a job.
#pragma once

#include <array>
#include <cstdint>

#include "pointmill/types.hpp"

namespace pointmill::kernels {

/// An integer modulo the order r of a group that `has_msm`. Both operands must have the same r.
/// A product takes some 100 ns, and no time depends on a value except that of `pow` on its
/// exponent.
class Fr {
 public:
  using Words = std::array<std::uint64_t, 4>;  ///< Lowest first.

  Fr(Group group, std::uint64_t value) : Fr(group, Words{value}) {}
  /// Any `scalar_size` bytes, reduced.
  static Fr read(Group group, ByteView bytes, ScalarEncoding encoding = ScalarEncoding::big_endian);
  /// Whether those bytes are below r.
  static bool is_reduced(Group group, ByteView bytes,
                         ScalarEncoding encoding = ScalarEncoding::big_endian);

  /// The largest k for which 2^k divides r - 1.
  static unsigned two_adicity(Group group);
  /// generator^((r - 1) / size), for a power of two that divides r - 1. Its order is `size` unless
  /// the generator is a square.
  static Fr root_of_unity(Group group, std::uint64_t generator, std::uint64_t size);

  [[nodiscard]] Group group() const { return group_; }
  [[nodiscard]] const Words& words() const { return words_; }  ///< Below r.
  /// Big-endian, as `PointSteps::multiply` takes them.
  [[nodiscard]] std::array<std::uint8_t, scalar_size> bytes() const;

  [[nodiscard]] Fr pow(std::uint64_t exponent) const { return pow(Words{exponent}); }
  [[nodiscard]] Fr inverse() const;  ///< 0 for 0.

  Fr operator+(const Fr& other) const;
  Fr operator-(const Fr& other) const { return *this + -other; }
  Fr operator-() const;
  Fr operator*(const Fr& other) const;
  bool operator==(const Fr& other) const { return words_ == other.words_; }

 private:
  Fr(Group group, const Words& words) : group_(group), words_(words) {}
  [[nodiscard]] Fr pow(const Words& exponent) const;

  Group group_;
  Words words_;
};

}  // namespace pointmill::kernels
