#include "host/jobs/verify/ceremony/draws.hpp"

#include <algorithm>
#include <bit>

#include "host/jobs/arguments.hpp"
#include "host/types/bytes.hpp"
#include "host/types/hex.hpp"
#include "pointmill/error.hpp"

namespace pointmill::jobs {
namespace {

/// Modulo an odd modulus whose top bit is clear. Both are big-endian.
void halve_residue(Bytes& value, const Bytes& modulus) {
  if (value.back() % 2 != 0) {
    unsigned carry = 0;
    for (std::size_t i = value.size(); i-- > 0; carry >>= 8) {
      carry += value[i] + modulus[i];
      value[i] = static_cast<std::uint8_t>(carry);
    }
  }
  unsigned remainder = 0;
  for (std::uint8_t& byte : value) {
    remainder = (remainder % 2 << 8) + byte;
    byte = static_cast<std::uint8_t>(remainder / 2);
  }
}

}  // namespace

const CeremonyCurve& ceremony_curve(Group group) {
  const auto* const found =
      std::ranges::find(ceremony_curves, info(group).curve, &CeremonyCurve::name);
  if (found != ceremony_curves.end()) return *found;
  throw Error(ErrorKind::usage, "snarkjs has no ceremonies on " + std::string(info(group).curve));
}

DigestDraws::DigestDraws(ByteView digest) {
  for (std::size_t i = 0; i < sizeof key_; ++i) key_[i / 4] = (key_[i / 4] << 8) | digest[i];
}

std::uint32_t DigestDraws::word() {
  std::array<std::uint8_t, 64> block{};
  kernels::fill_from_key(key_, words_drawn_ / 16, block);
  return std::bit_cast<std::array<std::uint32_t, 16>>(block)[words_drawn_++ % 16];
}

Bytes DigestDraws::residue(const Bytes& modulus) {
  Bytes value(modulus.size());
  do {
    // The lowest limb first, and in each limb the high word.
    for (std::size_t limb = value.size() / 8; limb-- > 0;) {
      for (std::size_t half = 0; half < 8; half += 4) {
        const std::uint32_t drawn = word();
        for (std::size_t i = 0; i < 4; ++i) {
          value[(8 * limb) + half + i] = static_cast<std::uint8_t>(drawn >> (24 - (8 * i)));
        }
      }
    }
    value[0] &= (1U << std::bit_width(modulus[0])) - 1;
  } while (value >= modulus);
  for (std::size_t bit = 0; bit < 8 * value.size(); ++bit) halve_residue(value, modulus);
  return value;
}

kernels::Fr DigestDraws::scalar(Group group) {
  return kernels::Fr::read(group, residue(hex_constant(info(group).order)));
}

Point DigestDraws::curve_point(const Calculator& calculator, Group group) {
  const Bytes prime = hex_constant(info(group).field_prime);
  const PointFormat compressed = compressed_format(group);
  const std::uint8_t large_y = compressed.encoding == Encoding::zcash ? 0x20 : 0x40;
  std::optional<Point> point;
  while (!point) {
    Bytes x;
    for (unsigned i = 0; i < info(group).degree; ++i) {
      const Bytes coefficient = residue(prime);
      x.insert(x.begin(), coefficient.begin(), coefficient.end());
    }
    x[0] |= 0x80 | (word() % 2 * large_y);
    calculator.run([&](kernels::Worker& worker) {
      kernels::PointSteps& steps = worker.point_steps(group);
      const kernels::Points lifted = steps.allocate(1);
      if (steps.read(x, compressed, lifted).front() != kernels::ReadStatus::finite) return;
      point = Point::of(steps, group, lifted);
    });
  }
  return *point;
}

std::vector<Point> clear_cofactors(const Calculator& calculator, const std::vector<Point>& points) {
  constexpr std::size_t digit_size = scalar_size / 2;
  const Group group = points.front().group;
  const Bytes cofactor = hex_constant(ceremony_curve(group).cofactors[info(group).degree - 1]);
  const auto count = static_cast<std::uint32_t>(points.size());
  kernels::Indices pairs;
  for (std::uint32_t i = 0; i < count; ++i) pairs.insert(pairs.end(), {i, count + i});

  Bytes cleared;
  calculator.run([&](kernels::Worker& worker) {
    kernels::PointSteps& steps = worker.point_steps(group);
    // Horner's rule in base 2^128: the sums so far, then the points.
    const kernels::Points terms = steps.allocate(2 * points.size());
    const kernels::Points sums = terms.slice(0, count);
    const kernels::Points bases = upload(worker, points);
    steps.copy(bases, sums);
    steps.copy(bases, terms.slice(count, count));
    for (std::size_t at = 0; at < cofactor.size(); at += digit_size) {
      Bytes factors(terms.size() * scalar_size);
      for (std::size_t i = 0; i < count; ++i) {
        factors[(i * scalar_size) + digit_size - 1] = at == 0 ? 0 : 1;
        std::copy_n(&cofactor[at], digit_size, &factors[((count + i) * scalar_size) + digit_size]);
      }
      steps.copy(worker.sum_steps(group).sum(steps.multiply(terms, factors), pairs, 2), sums);
    }
    cleared = steps.write(sums, transfer_format(group));
  });
  return Point::split(group, cleared);
}

}  // namespace pointmill::jobs
