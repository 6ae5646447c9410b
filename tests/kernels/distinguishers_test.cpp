// Statistics that tell encoded strings from random ones. Each passes on the real encoder, and fails
// on the sloppy encoder that it is meant to catch.
#include <functional>
#include <set>

#include "tests/kernels/on_scalar.hpp"

namespace pointmill::kernels {
namespace {

constexpr Timing var = Timing::variable;
constexpr size_t samples = 1000;
constexpr size_t sloppy_samples = 100;

/// Within five standard deviations, widened by a few counts where a tiny rate makes the normal
/// approximation far too strict.
bool plausible(size_t hits, size_t count, double rate) {
  const double mean = static_cast<double>(count) * rate;
  return std::abs(static_cast<double>(hits) - mean) <=
         (5 * std::sqrt(mean * (1 - rate))) + (mean < 10 ? 5 : 0);
}

/// Whether each bit that `mask` has is set in about half of the records.
bool bits_are_balanced(const Bytes& records, const Bytes& mask) {
  const size_t count = records.size() / mask.size();
  for (size_t bit = 0; bit < 8 * mask.size(); ++bit) {
    size_t hits = 0;
    for (size_t i = 0; i < count; ++i)
      hits += (records[(i * mask.size()) + (bit / 8)] >> (bit % 8)) & 1;
    if (((mask[bit / 8] >> (bit % 8)) & 1) != 0 && !plausible(hits, count, 0.5)) return false;
  }
  return true;
}

/// The real encoder's strings for uniform points. Fixed seeds: with a thousand statistics, fresh
/// ones would fail by chance in one run of two thousand.
Bytes real_strings(Group group, Scheme scheme = Scheme::squared, size_t count = samples) {
  std::mt19937_64 random(static_cast<unsigned>(group));
  const auto worker = make_worker(targets().back());
  HashSteps& steps = worker->hash_steps(group);
  const Points points =
      steps.hash(numbered_messages(count), "tag", info(group).maps[0], Construction::random_oracle);
  const Encoded encoded = steps.encode(points, {random_key(random), 0, scheme});
  const size_t size = string_size(group, scheme);
  Bytes strings;
  for (u32 i = 0; i < count; ++i) {
    if (std::ranges::binary_search(encoded.unrepresented, i)) continue;
    strings.insert(strings.end(), &encoded.strings[i * size], &encoded.strings[i * size] + size);
  }
  return strings;
}

/// Elligator Squared over the SWU map, as an observer sees it.
template <class Curve>
struct Observer {
  using F = Single<Curve>;
  using Point = Jacobian<F>;
  using Image = typename Suite<Curve>::Isogenous;
  static constexpr size_t chunk = Suite<Curve>::chunk_size;
  static constexpr size_t element = Curve::degree * chunk;

  static Point image(const u8* bytes) {
    return onto_isogenous<Curve>(element_at<Curve>(bytes, {chunk}));
  }

  static std::vector<Point> sums(const Bytes& strings) {
    std::vector<Point> points;
    for (size_t at = 0; at < strings.size(); at += 2 * element) {
      points.push_back(add<Image, var>(image(&strings[at]), image(&strings[at + element])));
    }
    return points;
  }

  template <unsigned N>
  static Point times(const Integer<N>& k, const Point& p) {
    return multiple_var<Image>(affine(p), bit_length(k),
                               [&](unsigned, unsigned bit) { return bit_at(k, bit); });
  }
  static Point times(u64 k, const Point& p) { return multiple<Image, var>(p, SignedBits(k)); }

  static std::vector<F> preimages(const Point& p) {
    const Affine<F> q = affine(p);
    std::vector<F> found;
    for (u32 place = 0; place < 4; ++place) {
      const Root<F> twice_s = solve_for_s_var<Curve>(q, {place / 2});
      if (!any(twice_s.found)) continue;
      const Root<F> v = solve_for_v<Curve>(twice_s.value, q.y, {place % 2});
      REQUIRE(any(has_v_var<Curve>(twice_s.value)) == any(v.found));
      if (!any(v.found)) continue;
      REQUIRE(any(equal_var(onto_isogenous<Curve>(v.value), p)));
      found.push_back(v.value);
    }
    return found;
  }

  static bool top_bits_pass(const Bytes& strings) {
    return bits_are_balanced(strings, Bytes(chunk, 0xff));
  }

  static bool preimage_counts_pass(const Bytes& strings) {
    size_t fours = 0;
    for (size_t at = element; at < strings.size(); at += 2 * element)
      fours += preimages(image(&strings[at])).size() == 4;
    return plausible(fours, strings.size() / (2 * element), 0.5);
  }

  /// Takes any preimage at the first u that has one, and pads nothing.
  static Bytes sloppy_strings(size_t count, const std::function<Point()>& lift,
                              std::mt19937_64& random) {
    Bytes strings;
    for (size_t i = 0; i < count; ++i) {
      const Point s = lift();
      for (std::vector<F> found; found.empty();) {
        const F u = random_element<Curve>(random);
        found = preimages(add<Image, var>(s, -onto_isogenous<Curve>(u)));
        if (found.empty()) continue;
        append_element(strings, u, chunk);
        append_element(strings, found[random() % found.size()], chunk);
      }
    }
    return strings;
  }

  static Point any_point(std::mt19937_64& random) {
    return onto_isogenous<Curve>(random_element<Curve>(random));
  }

  static bool infinity_rate_is(const std::vector<Point>& points, u64 multiplier, double rate) {
    const auto killed = [&](const Point& p) { return any(is_zero(times(multiplier, p).z)); };
    return plausible(std::ranges::count_if(points, killed), points.size(), rate);
  }

  /// For points whose l-part `multiplier` isolates: how often it is a multiple of the first one's.
  static bool l_parts_are_spread(const std::vector<Point>& points, u64 multiplier, u64 l) {
    const auto name = [](const Point& p) { return to_integers(affine(p).x).lane[0].c[0].word[0]; };
    std::set<u64> line;
    size_t hits = 0;
    size_t count = 0;
    for (const Point& each : points) {
      const Point part = times(multiplier, each);
      if (!line.empty()) {
        hits += line.contains(name(part));
        ++count;
      } else if (!any(is_zero(part.z))) {
        Point multiple = infinity<F>();
        for (u64 k = 0; k <= l / 2; ++k, multiple = add<Image, var>(multiple, part))
          line.insert(name(multiple));
      }
    }
    return count > 0 && plausible(hits, count, 1.0 / static_cast<double>(l));
  }
};

template <class Curve>
void check_padding_and_preimages(const Bytes& strings) {
  using O = Observer<Curve>;
  CHECK(O::top_bits_pass(strings));
  CHECK(O::preimage_counts_pass(strings));
  std::mt19937_64 random(1);
  const Bytes sloppy = O::sloppy_strings(600, [&] { return O::any_point(random); }, random);
  CHECK_FALSE(O::top_bits_pass(sloppy));
  CHECK_FALSE(O::preimage_counts_pass(sloppy));
}

/// The parts of the strings' sums that are left when `rest` kills the others.
template <class Curve, unsigned N>
auto small_parts(const Bytes& strings, const Integer<N>& rest) {
  auto points = Observer<Curve>::sums(strings);
  for (auto& point : points) point = Observer<Curve>::times(rest, point);
  return points;
}

void check_g1() {
  using Curve = curves::bls12_381_g1;
  using O = Observer<Curve>;
  using F = O::F;
  test::require_group(Group::bls12_381_g1);
  const Bytes strings = real_strings(Group::bls12_381_g1);
  check_padding_and_preimages<Curve>(strings);

  // 1 - z = 3 * 11 * l * 859267 * 52437899, and the 11-part is cyclic of order 121.
  constexpr u64 l = 10177;
  constexpr u64 one_minus_z = Curve::z_magnitude + 1;
  constexpr auto rest = Curve::order * Integer<1>{{one_minus_z / (33 * l)}};
  const auto no_3_part = [](const auto& parts) {
    return O::infinity_rate_is(parts, 121 * l, 1.0 / 3);
  };
  const auto short_11_part = [](const auto& parts) {
    return O::infinity_rate_is(parts, 33 * l, 1.0 / 11);
  };
  const auto spread = [](const auto& parts) { return O::l_parts_are_spread(parts, 363, l); };
  const auto parts = small_parts<Curve>(strings, rest);
  CHECK(no_3_part(parts));
  CHECK(short_11_part(parts));
  CHECK(spread(parts));

  std::mt19937_64 random(2);
  const auto sloppy = [&](const std::function<O::Point()>& lift) {
    return small_parts<Curve>(O::sloppy_strings(sloppy_samples, lift, random), rest);
  };
  const auto without_torsion = [&] {
    return O::times(11, O::times(one_minus_z, O::any_point(random)));
  };
  const O::Point generator{constant<F, Suite<Curve>::torsion_basis>(0),
                           constant<F, Suite<Curve>::torsion_basis>(1), one<F>()};
  CHECK_FALSE(no_3_part(sloppy(without_torsion)));
  CHECK_FALSE(short_11_part(sloppy([&] {
    return apply_isogeny<Suite<Curve>::DualIsogeny>(
        by_svdw<Curve>(random_element<Curve>(random), Map::svdw));
  })));
  CHECK_FALSE(spread(sloppy(
      [&] { return add<O::Image, var>(without_torsion(), O::times(random() | 1, generator)); })));
}

void check_g2() {
  using Curve = curves::bls12_381_g2;
  using O = Observer<Curve>;
  test::require_group(Group::bls12_381_g2);
  const Bytes strings = real_strings(Group::bls12_381_g2);
  check_padding_and_preimages<Curve>(strings);

  constexpr auto cofactor = hex<8>(
      "5d543a95414e7f1091d50792876a202cd91de4547085abaa68a205b2e5a7ddfa"
      "628f1cb4d9e82ef21537e293a6691ae1616ec6e786f0c70cf1c38e31c7238e5");
  constexpr auto rest = Curve::order * (cofactor / (u64{169} * 529));
  const auto no_13_part = [](const auto& parts) {
    return O::infinity_rate_is(parts, 23, 1.0 / 169);
  };
  const auto no_23_part = [](const auto& parts) {
    return O::infinity_rate_is(parts, 13, 1.0 / 529);
  };
  const auto spread = [](const auto& parts) { return O::l_parts_are_spread(parts, 23, 13); };
  const auto parts = small_parts<Curve>(strings, rest);
  REQUIRE(O::infinity_rate_is(parts, 299, 1));
  CHECK(no_13_part(parts));
  CHECK(no_23_part(parts));
  CHECK(spread(parts));

  std::mt19937_64 random(3);
  const auto sloppy = [&](const std::function<O::Point()>& lift) {
    return small_parts<Curve>(O::sloppy_strings(sloppy_samples, lift, random), rest);
  };
  const auto without_torsion = [&] { return O::times(cofactor, O::any_point(random)); };
  const auto clean = sloppy(without_torsion);
  CHECK_FALSE(no_13_part(clean));
  CHECK_FALSE(no_23_part(clean));
  const O::Point generator = O::times(Curve::order, O::any_point(random));
  CHECK_FALSE(spread(sloppy(
      [&] { return add<O::Image, var>(without_torsion(), O::times(random() | 1, generator)); })));
}

void check_prime_order_curves() {
  test::require_group(Group::secp256k1);
  test::require_group(Group::p256);
  check_padding_and_preimages<curves::secp256k1>(real_strings(Group::secp256k1));
  check_padding_and_preimages<curves::p256>(real_strings(Group::p256));
}

/// ElligatorSwift, as an observer sees it.
struct SwiftObserver {
  using Curve = curves::secp256k1;
  using F = Single<Curve>;

  static F element(const u8* bytes) { return element_at<Curve>(bytes, {swift_element_size}); }

  /// How many strings come from the first case that has a t, and how many share their u with four
  /// values of t and not two, up to sign.
  static std::pair<size_t, size_t> firsts_and_fours(const Bytes& strings) {
    size_t firsts = 0;
    size_t fours = 0;
    for (size_t at = 0; at < strings.size(); at += swift_string_size) {
      const F u = element(&strings[at]);
      const F t = element(&strings[at + swift_element_size]);
      const std::vector<F> found = preimages(swift_decode_var<Curve>(u, t).x, u);
      REQUIRE(!found.empty());
      firsts += same(square(found[0]), square(t));
      fours += found.size() == 4;
    }
    return {firsts, fours};
  }

  static std::vector<F> preimages(const F& x, const F& u) {
    std::vector<F> found;
    for (unsigned which = 0; which < 4; ++which) {
      if (const std::optional<F> t = swift_preimage<var>(x, u, which)) found.push_back(*t);
    }
    return found;
  }

  /// Draws until u has a t, and takes the first case that has one, or any of them.
  static Bytes sloppy_strings(bool takes_first, std::mt19937_64& random) {
    Bytes strings;
    while (strings.size() < samples * swift_string_size) {
      const Affine<F> p =
          swift_decode_var<Curve>(random_element<Curve>(random), random_element<Curve>(random));
      const F u = random_element<Curve>(random);
      const std::vector<F> found = preimages(p.x, u);
      if (found.empty()) continue;
      const F& t = found[takes_first ? 0 : random() % found.size()];
      append_element(strings, u, swift_element_size);
      append_element(strings, with_sign_of<Signs::rfc>(p.y, t), swift_element_size);
    }
    return strings;
  }
};

void check_swift() {
  constexpr Group group = Group::secp256k1;
  test::require_group(group);
  // A u has 0, 2 or 4 values of t with chances 9/16, 6/16 and 1/16. So a uniform string is one of
  // four a quarter of the time, and the first of its u with chance 3/4 / 2 + 1/4 / 4.
  const auto verdicts = [](const Bytes& strings) {
    const auto [firsts, fours] = SwiftObserver::firsts_and_fours(strings);
    return std::pair{plausible(firsts, samples, 7.0 / 16), plausible(fours, samples, 1.0 / 4)};
  };
  std::mt19937_64 random(5);
  Bytes secrets(samples * secret_key_size);
  const Bytes keys = make_worker(targets().back())
                         ->hash_steps(group)
                         .keygen(secrets, {random_key(random), 0, Scheme::ellswift})
                         .strings;
  CHECK(bits_are_balanced(secrets, Bytes(secret_key_size, 0xff)));
  for (const Bytes& strings : {real_strings(group, Scheme::ellswift), keys}) {
    CHECK(bits_are_balanced(strings, Bytes(swift_string_size, 0xff)));
    CHECK(verdicts(strings) == std::pair{true, true});
  }
  CHECK(verdicts(test::random_bytes(random, keys.size())) == std::pair{true, true});
  CHECK_FALSE(verdicts(SwiftObserver::sloppy_strings(true, random)).first);
  CHECK_FALSE(verdicts(SwiftObserver::sloppy_strings(false, random)).second);
}

void check_curve25519() {
  using Curve = curves::curve25519;
  using F = Single<Curve>;
  constexpr Group group = Group::curve25519;
  test::require_group(group);
  const auto scalar = make_worker(TargetId::scalar);
  const auto bits_pass = [](const Bytes& strings) {
    return bits_are_balanced(strings, Bytes(32, 0xff));
  };
  const auto low_order_passes = [&](const Bytes& strings, Scheme scheme) {
    const Points points = scalar->hash_steps(group).decode(strings, scheme);
    return plausible(scalar->point_steps(group).exact_test(points).size(), points.size(), 7.0 / 8);
  };

  std::mt19937_64 random(4);
  for (const Scheme scheme : info(group).schemes) {
    CAPTURE(to_string(scheme));
    Bytes secrets(samples * secret_key_size);
    const Bytes keys = make_worker(targets().back())
                           ->hash_steps(group)
                           .keygen(secrets, {random_key(random), 0, scheme})
                           .strings;
    for (const Bytes& strings : {real_strings(group, scheme), keys}) {
      CHECK(bits_pass(strings));
      CHECK(low_order_passes(strings, scheme));
    }

    // Adds no low-order part, and leaves the top bits clear.
    Bytes sloppy;
    while (sloppy.size() < sloppy_samples * string_size(group, scheme)) {
      Jacobian<F> q = clear_cofactor<Curve>(elligator2<Curve>(random_element<Curve>(random)));
      Bytes string = test::random_bytes(random, string_size(group, scheme) - 32);
      if (!string.empty())
        q = add<Curve, var>(q, -elligator2<Curve>(element_at<Curve>(string.data(), {32, true})));
      const Root<F> v = elligator2_preimage<Curve>(affine(q));
      if (!any(v.found)) continue;
      append_element(string, v.value, 32);
      std::reverse(string.end() - 32, string.end());
      sloppy.insert(sloppy.end(), string.begin(), string.end());
    }
    CHECK_FALSE(bits_pass(sloppy));
    CHECK_FALSE(low_order_passes(sloppy, scheme));
  }
}

TEST_CASE("strings for BLS12-381 G1 look random") { check_g1(); }
TEST_CASE("strings for BLS12-381 G2 look random") { check_g2(); }
TEST_CASE("strings for secp256k1 and P-256 look random") { check_prime_order_curves(); }
TEST_CASE("ElligatorSwift strings look random") { check_swift(); }
TEST_CASE("strings for Curve25519 look random") { check_curve25519(); }

TEST_CASE("strings from CUDA look random", "[backends][cuda][full]") {
  check_g1();
  check_g2();
  check_prime_order_curves();
  check_swift();
  check_curve25519();
}

}  // namespace
}  // namespace pointmill::kernels
