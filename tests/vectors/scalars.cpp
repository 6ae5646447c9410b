#include "tests/vectors/scalars.hpp"

#include <algorithm>
#include <cstddef>

#include "tests/support/support.hpp"

namespace pointmill::test {
namespace {

Bytes order(Group group) { return from_hex(info(group).order); }

/// a + b mod r, as a - (r - b) where that is not negative.
Bytes sum(const Bytes& r, const Bytes& a, const Bytes& b) {
  const Bytes minus_b = difference(r, b);
  return a < minus_b ? difference(r, difference(minus_b, a)) : difference(a, minus_b);
}

}  // namespace

Bytes scalar(std::uint64_t value) {
  Bytes bytes(scalar_size);
  for (std::size_t i = scalar_size; value != 0; value >>= 8) {
    bytes[--i] = static_cast<std::uint8_t>(value);
  }
  return bytes;
}

Bytes product(Group group, const Bytes& a, const Bytes& b) {
  const Bytes r = order(group);
  Bytes result = scalar(0);
  for (const std::uint8_t byte : b) {
    for (int bit = 7; bit >= 0; --bit) {
      result = sum(r, result, result);
      if (((byte >> bit) & 1) != 0) result = sum(r, result, a);
    }
  }
  return result;
}

std::vector<Bytes> scalars_that_sum_to(Group group, const std::vector<Bytes>& logs,
                                       std::uint64_t total) {
  const Bytes r = order(group);
  const auto pivot = static_cast<std::size_t>(std::ranges::find(logs, scalar(1)) - logs.begin());
  auto random = seeded_random();
  std::vector<Bytes> scalars(logs.size());
  Bytes rest = scalar(total);
  for (std::size_t i = 0; i < logs.size(); ++i) {
    if (i == pivot) continue;
    scalars[i] = product(group, scalar(1), random_bytes(random, scalar_size));
    rest = sum(r, rest, difference(r, product(group, scalars[i], logs[i])));
  }
  scalars.at(pivot) = rest;
  return scalars;
}

Bytes write_scalars(Group group, const std::vector<Bytes>& scalars, const ScalarFormat& format) {
  Bytes radix(scalar_size + 1);  // 2^256
  radix[0] = 1;
  Bytes bytes;
  for (Bytes each : scalars) {
    if (format.encoding == ScalarEncoding::montgomery) each = product(group, each, radix);
    if (format.encoding != ScalarEncoding::big_endian) std::ranges::reverse(each);
    each.resize(std::max(format.stride, scalar_size), 0xa5);
    bytes.insert(bytes.end(), each.begin(), each.end());
  }
  return bytes;
}

}  // namespace pointmill::test
