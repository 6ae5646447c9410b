// The scalars and points that snarkjs draws from a digest.
#pragma once

#include <cstdint>
#include <vector>

#include "host/jobs/verify/calculator.hpp"
#include "host/jobs/verify/ceremony/constants.hpp"

namespace pointmill::jobs {

/// Throws a usage error if snarkjs lacks the curve of `group`.
const CeremonyCurve& ceremony_curve(Group group);

/// ChaCha20, keyed by the first 32 bytes of a digest.
class DigestDraws {
 public:
  explicit DigestDraws(ByteView digest);

  kernels::Fr scalar(Group group);
  /// A point of the curve, for `clear_cofactors`.
  Point curve_point(const Calculator& calculator, Group group);

 private:
  std::uint32_t word();
  /// Big-endian, like `modulus`. What is drawn is the Montgomery form of the result.
  Bytes residue(const Bytes& modulus);

  kernels::Key key_{};
  std::uint64_t words_drawn_ = 0;
};

/// Multiplies points of one group, at least one, by the whole cofactor.
std::vector<Point> clear_cofactors(const Calculator& calculator, const std::vector<Point>& points);

}  // namespace pointmill::jobs
