// Vectors of scalars on the host, and the NTT by its definition.
#pragma once

#include <catch2/catch_test_macros.hpp>
#include <functional>
#include <utility>
#include <vector>

#include "kernels/api/fr.hpp"
#include "tests/jobs/fixtures.hpp"

namespace pointmill::test {

using kernels::Fr;
using Vector = std::vector<Fr>;

/// Calls `check` for each back end under test, with one group for each scalar field.
inline void on_each_field(const std::function<void(Backend, Group)>& check) {
  std::string_view curve;
  for (const Group group : built_groups()) {
    if (!info(group).has_ntt || std::exchange(curve, info(group).curve) == info(group).curve) {
      continue;
    }
    for (const Backend backend : backends(group)) {
      CAPTURE(to_string(group), to_string(backend));
      check(backend, group);
    }
  }
}

/// Uniform scalars, with 0, 1 and -1 among them.
inline Vector random_vector(std::mt19937_64& random, Group group, std::size_t count) {
  Vector vector;
  while (vector.size() < count) {
    vector.push_back(random() % 4 == 0 ? Fr(group, random() % 3) - Fr(group, 1)
                                       : Fr::read(group, random_bytes(random, scalar_size)));
  }
  return vector;
}

inline Bytes bytes_of(const Vector& vector) {
  Bytes bytes;
  for (const Fr& value : vector) {
    for (const std::uint8_t byte : value.bytes()) bytes.push_back(byte);
  }
  return bytes;
}

inline Fr evaluate(std::span<const Fr> coefficients, const Fr& x) {
  Fr sum(x.group(), 0);
  for (std::size_t j = coefficients.size(); j-- > 0;) sum = (sum * x) + coefficients[j];
  return sum;
}

}  // namespace pointmill::test
