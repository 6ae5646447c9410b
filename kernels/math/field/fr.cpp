#include "kernels/api/fr.hpp"

#include "kernels/math/codec/bytes.hpp"
#include "kernels/math/field/montgomery.hpp"

namespace pointmill::kernels {
namespace {

/// Montgomery's constants for a group's order.
struct Order {
  Integer<4> r{};
  u64 factor = 0;
  Integer<4> radix_squared{{1}};

  /// a b / 2^256, where one of them is below r.
  [[nodiscard]] Integer<4> product(const Integer<4>& a, const Integer<4>& b) const {
    return montgomery_reduce(a * b, r, factor);
  }
  [[nodiscard]] Integer<4> to_residue(const Integer<4>& a) const {
    return product(a, radix_squared);
  }
  [[nodiscard]] Integer<4> from_residue(const Integer<4>& a) const { return product(a, {{1}}); }
};

const Order& order_of(Group group) {
  static const std::vector<Order> orders = [] {
    std::vector<Order> all(groups().size());
    for (const GroupInfo& each : groups()) {
      Order& order = all.at(static_cast<size_t>(each.group));
      order.r = hex<4>(each.order);
      order.factor = negated_inverse(order.r.word[0]);
      for (unsigned i = 0; i < 512; ++i) {
        order.radix_squared = add_modulo(order.radix_squared, order.radix_squared, order.r);
      }
    }
    return all;
  }();
  return orders[static_cast<size_t>(group)];
}

Integer<4> as_integer(const Fr::Words& words) { return std::bit_cast<Integer<4>>(words); }
Fr::Words as_words(const Integer<4>& integer) { return std::bit_cast<Fr::Words>(integer); }

Integer<4> stored_integer(ByteView bytes, ScalarEncoding encoding) {
  return read_integer<4>(bytes.data(),
                         encoding == ScalarEncoding::big_endian ? Endian::big : Endian::little);
}

}  // namespace

Fr Fr::read(Group group, ByteView bytes, ScalarEncoding encoding) {
  const Order& order = order_of(group);
  const Integer<4> stored = stored_integer(bytes, encoding);
  return {group, as_words(order.from_residue(
                     encoding == ScalarEncoding::montgomery ? stored : order.to_residue(stored)))};
}

bool Fr::is_reduced(Group group, ByteView bytes, ScalarEncoding encoding) {
  return stored_integer(bytes, encoding) < order_of(group).r;
}

unsigned Fr::two_adicity(Group group) { return trailing_zeros(order_of(group).r.word[0] - 1); }

Fr Fr::root_of_unity(Group group, std::uint64_t generator, std::uint64_t size) {
  const Integer<4> minus_one = order_of(group).r - Integer<4>{{1}};
  return Fr(group, generator).pow(as_words(minus_one >> trailing_zeros(size)));
}

std::array<std::uint8_t, scalar_size> Fr::bytes() const {
  std::array<std::uint8_t, scalar_size> out{};
  write_integer(as_integer(words_), out.data(), Endian::big);
  return out;
}

Fr Fr::inverse() const { return pow(as_words(order_of(group_).r - Integer<4>{{2}})); }

Fr Fr::operator+(const Fr& other) const {
  return {group_,
          as_words(add_modulo(as_integer(words_), as_integer(other.words_), order_of(group_).r))};
}

Fr Fr::operator-() const {
  const Integer<4>& r = order_of(group_).r;
  return {group_, as_words(reduce_once(r - as_integer(words_), r))};
}

Fr Fr::operator*(const Fr& other) const {
  const Order& order = order_of(group_);
  return {group_,
          as_words(order.product(order.to_residue(as_integer(words_)), as_integer(other.words_)))};
}

Fr Fr::pow(const Words& exponent) const {
  const Order& order = order_of(group_);
  const Integer<4> bits = as_integer(exponent);
  const Integer<4> base = order.to_residue(as_integer(words_));
  Integer<4> power = order.to_residue({{1}});
  for (unsigned bit = bit_length(bits); bit-- > 0;) {
    power = order.product(power, power);
    if (bit_at(bits, bit)) power = order.product(power, base);
  }
  return {group_, as_words(order.from_residue(power))};
}

}  // namespace pointmill::kernels
