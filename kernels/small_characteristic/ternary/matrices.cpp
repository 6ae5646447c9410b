#include "kernels/small_characteristic/ternary/matrices.hpp"

#include "kernels/small_characteristic/ternary/field.hpp"

namespace pointmill::kernels {
namespace {

using namespace ternary;

template <class F>
F power_of_x(unsigned i) {
  F power{};
  power.limb[i / 64].plus = u64{1} << (i % 64);
  return power;
}

/// Takes from `a` the multiple of `b` given by the lowest digit of `factor`.
template <class F>
void subtract_multiple(F& a, const F& b, const Trits<u64>& factor) {
  for (unsigned i = 0; i < F::limbs; ++i) {
    a.limb[i] = a.limb[i] + -(b.limb[i] * repeat_digit(factor, 0));
  }
}

/// Gauss-Jordan elimination on columns. Throughout, the matrix takes `sources[i]` to `images[i]`.
template <class F>
std::vector<F> inverted(std::vector<F> images) {
  constexpr int m = F::Curve::m;
  std::vector<F> sources(m);
  for (int i = 0; i < m; ++i) sources[i] = power_of_x<F>(i);
  for (int row = 0; row < m; ++row) {
    const auto entry = [&](int column) {
      return masked(digits_from(images.at(column).limb, row), 1U);
    };
    int pivot = row;
    while (entry(pivot).plus == entry(pivot).minus) ++pivot;
    std::swap(images[row], images[pivot]);
    std::swap(sources[row], sources[pivot]);
    if (entry(row).minus != 0) {
      images[row] = -images[row];
      sources[row] = -sources[row];
    }
    for (int column = 0; column < m; ++column) {
      const Trits<u64> factor = entry(column);
      if (column == row || factor.plus == factor.minus) continue;
      subtract_multiple(images[column], images[row], factor);
      subtract_multiple(sources[column], sources[row], factor);
    }
  }
  return sources;
}

/// x^3 - x loses the constant term of x, and that of its image follows from the trace being 0. So
/// row 0 and column 0 are replaced by the identity's.
template <class F>
std::vector<F> solver() {
  std::vector<F> images{F::constant(1)};
  for (unsigned i = 1; i < F::Curve::m; ++i) {
    F image = cube(power_of_x<F>(i)) - power_of_x<F>(i);
    image.limb[0] = masked(image.limb[0], ~u64{1});
    images.push_back(image);
  }
  return inverted(images);
}

template <class F>
std::vector<F> normal_basis() {
  std::vector<F> basis{power_of_x<F>(1) + F::constant(1)};
  while (basis.size() < F::Curve::m) basis.push_back(cube(basis.back()));
  return basis;
}

template <class F>
std::vector<u64> words_of(const std::vector<F>& columns) {
  std::vector<u64> words(columns.size() * 2 * F::limbs);
  std::memcpy(words.data(), columns.data(), columns.size() * sizeof(F));
  return words;
}

}  // namespace

std::span<const u64> ternary_matrix(Group group, TernaryMatrix which) {
  return with_curve(group, [which]<class Curve>(Curve) -> std::span<const u64> {
    using F = ternary::Element<Curve>;
    if (which == TernaryMatrix::solver) {
      static const std::vector<u64> words = words_of(solver<F>());
      return words;
    }
    static const std::vector<u64> from_normal = words_of(normal_basis<F>());
    static const std::vector<u64> to_normal = words_of(inverted(normal_basis<F>()));
    return which == TernaryMatrix::to_normal ? to_normal : from_normal;
  });
}

}  // namespace pointmill::kernels
