// The maps' exceptional inputs, which hashing never meets, and the inverse of Elligator 2.
#include <fstream>
#include <nlohmann/json.hpp>

#include "tests/kernels/on_scalar.hpp"

namespace pointmill::kernels {
namespace {

/// 0, and both roots of each value that has them.
template <class F>
std::vector<F> zero_and_roots(std::initializer_list<F> squares) {
  std::vector<F> roots{zero<F>()};
  for (const F& each : squares) {
    const Root<F> root = sqrt(each);
    if (any(root.found)) roots.insert(roots.end(), {root.value, -root.value});
  }
  return roots;
}

/// Every target takes the elements to the same points of the subgroup.
template <class F>
void check_targets(Group group, Map map, const std::vector<F>& elements) {
  if (!info(group).built) return;
  Bytes bytes;
  for (const F& u : elements) append_element(bytes, u, info(group).element_size);
  const auto scalar = make_worker(TargetId::scalar);
  const auto other = make_worker(targets().back());
  const Points points = scalar->hash_steps(group).map(bytes, map);
  CHECK(scalar->point_steps(group).exact_test(points).empty());
  CHECK(bytes_of(*other, group, other->hash_steps(group).map(bytes, map)) ==
        bytes_of(*scalar, group, points));
}

template <class Curve, class C>
void check_sswu_poles(Group group, Map map, bool z_is_standard = true) {
  using F = Single<Curve>;
  using Image = typename Suite<Curve>::Isogenous;
  CAPTURE(to_string(group), to_string(map));
  const F z = constant<F, C::z>();
  const F x =
      constant<F, Image::b>() * inverse(constant<F, Image::a>() * (z_is_standard ? z : -one<F>()));
  const std::vector<F> poles = zero_and_roots({-inverse(z)});
  for (const F& u : poles) {
    const Affine<F> p = affine(onto_isogenous<Curve>(u, map));
    CHECK(same(p.x, x));
    CHECK(same(square(p.y), right_side<Image>(x)));
    CHECK(same(p.y, with_sign_of<C::signs>(u, p.y)));
  }
  check_targets(group, map, poles);
}

template <class Curve, class F>
void check_svdw_poles(Group group, Map map, const std::vector<F>& poles,
                      std::initializer_list<F> candidates) {
  CAPTURE(to_string(group), to_string(map));
  const F x = *std::ranges::find_if(
      candidates, [](const F& c) { return any(sqrt(right_side<Curve>(c)).found); });
  for (const F& u : poles) {
    const Affine<F> p = affine(by_svdw<Curve>(u, map));
    CHECK(same(p.x, x));
    CHECK(same(square(p.y), right_side<Curve>(x)));
  }
  check_targets(group, map, poles);
}

template <class Curve>
void check_rfc_svdw_poles(Group group) {
  using F = Single<Curve>;
  const F z = constant<F, Suite<Curve>::Svdw::z>();
  const F over_g = inverse(right_side<Curve>(z));
  std::vector<F> poles = zero_and_roots({over_g, -over_g});
  check_targets(group, Map::svdw, poles);
  poles.erase(poles.begin());  // 0 is no pole of this one
  check_svdw_poles<Curve>(group, Map::svdw, poles, {-z * inverse(times<2>(one<F>())), z});
}

template <class Curve>
void check_paper_poles(Group group) {
  using F = Single<Curve>;
  using C = typename Suite<Curve>::SvdwPaper;
  check_sswu_poles<Curve, typename Suite<Curve>::Sswu>(group, Map::sswu);
  check_sswu_poles<Curve, typename Suite<Curve>::SswuPaper>(group, Map::sswu_paper);
  check_rfc_svdw_poles<Curve>(group);
  const F u0 = constant<F, C::u0>();
  const F x1 = constant<F, C::x1_base>();
  check_svdw_poles<Curve>(group, Map::svdw_paper, zero_and_roots({-right_side<Curve>(u0)}),
                          {x1, -u0 - x1, u0});
}

TEST_CASE("zero and the poles of every map go where their definitions say", "[backends]") {
  using namespace curves;
  check_paper_poles<bls12_381_g1>(Group::bls12_381_g1);
  check_paper_poles<bls12_381_g2>(Group::bls12_381_g2);
  check_sswu_poles<bls12_377_g1, Suite<bls12_377_g1>::Sswu>(Group::bls12_377_g1, Map::sswu, false);
  check_sswu_poles<bls12_377_g1, Suite<bls12_377_g1>::SswuArkworks>(Group::bls12_377_g1,
                                                                    Map::sswu_arkworks);
  check_sswu_poles<bls12_377_g2, Suite<bls12_377_g2>::Sswu>(Group::bls12_377_g2, Map::sswu);
  check_sswu_poles<secp256k1, Suite<secp256k1>::Sswu>(Group::secp256k1, Map::sswu);
  check_sswu_poles<p256, Suite<p256>::Sswu>(Group::p256, Map::sswu);
  check_rfc_svdw_poles<bn254_g1>(Group::bn254_g1);
  check_rfc_svdw_poles<bn254_g2>(Group::bn254_g2);

  using F = Single<curve25519>;
  const Affine<F> origin = affine(elligator2<curve25519>(zero<F>()));
  CHECK((same(origin.x, constant<F, curve25519::x_shift>()) && same(origin.y, zero<F>())));
  check_targets(Group::curve25519, Map::elligator2, std::vector{zero<F>()});
}

/// The kernel polynomial of these isogenies is x - k.
template <class Curve>
void check_kernel() {
  using F = Single<Curve>;
  using Isogeny = typename Suite<Curve>::Isogeny;
  const F k = -constant<F, Isogeny::kernel>(0);
  const F y = sqrt(right_side<typename Suite<Curve>::Isogenous>(k)).value;
  CHECK(any(is_zero(clear_cofactor<Curve>(apply_isogeny<Isogeny>(Jacobian<F>{k, y, one<F>()})).z)));
  CHECK(any(is_zero(apply_isogeny<Isogeny>(infinity<F>()).z)));
}

TEST_CASE("an isogeny's kernel goes to infinity") {
  check_kernel<curves::bls12_381_g2>();
  check_kernel<curves::bls12_377_g1>();
  check_kernel<curves::secp256k1>();
}

template <class Curve>
void check_equal_and_opposite(Group group) {
  if (!info(group).built) return;
  CAPTURE(to_string(group));
  auto random = test::seeded_random();
  const auto u = random_element<Curve>(random);
  Bytes element;
  append_element(element, u, info(group).element_size);
  Bytes strings;
  for (const auto& each : {u, u, u, -u}) append_element(strings, each, Suite<Curve>::chunk_size);
  Bytes two_and_zero(2 * scalar_size);
  two_and_zero[scalar_size - 1] = 2;
  for (const TargetId target : targets()) {
    const auto worker = make_worker(target);
    PointSteps& steps = worker->point_steps(group);
    const Points image =
        steps.gather(worker->hash_steps(group).map(element, Map::sswu), Indices(2, 0));
    CHECK(bytes_of(*worker, group, worker->hash_steps(group).decode(strings, Scheme::squared)) ==
          bytes_of(*worker, group, steps.multiply(image, two_and_zero)));
  }
}

TEST_CASE("u = v decodes to a double, and u = -v to infinity", "[backends]") {
  check_equal_and_opposite<curves::bls12_381_g1>(Group::bls12_381_g1);
  check_equal_and_opposite<curves::bls12_381_g2>(Group::bls12_381_g2);
  check_equal_and_opposite<curves::secp256k1>(Group::secp256k1);
  check_equal_and_opposite<curves::p256>(Group::p256);
}

/// On curves with a != 0. A point also meets itself with another z.
template <class Curve>
void check_constant_time_addition() {
  using F = Single<Curve>;
  using Image = typename Suite<Curve>::Isogenous;
  const Jacobian<F> p = onto_isogenous<Curve>(times<5>(one<F>()));
  const Jacobian<F> q = onto_isogenous<Curve>(times<7>(one<F>()));
  const Jacobian<F> rescaled{times<4>(p.x), times<8>(p.y), times<2>(p.z)};
  std::vector<Jacobian<F>> points{p, rescaled, -rescaled, q, infinity<F>()};
  if constexpr (Curve::family == Family::montgomery) {
    points.push_back({constant<F, Curve::x_shift>(), zero<F>(), one<F>()});  // of order 2
  }
  for (const Jacobian<F>& a : points) {
    for (const Jacobian<F>& b : points) {
      const Jacobian<F> expected = add<Image, Timing::variable>(a, b);
      CHECK(any(equal_var(add<Image, Timing::constant>(a, b), expected)));
      CHECK(any(equal_var(add<Image, Timing::constant>(a, affine(b)), expected)));
    }
  }
}

TEST_CASE("an addition in constant time is right for equal, opposite and infinite points") {
  check_constant_time_addition<curves::bls12_381_g1>();
  check_constant_time_addition<curves::bls12_381_g2>();
  check_constant_time_addition<curves::p256>();
  check_constant_time_addition<curves::curve25519>();
}

TEST_CASE("the inverse of Elligator 2 equals Monocypher's") {
  using Curve = curves::curve25519;
  using F = Single<Curve>;
  // A point, a tweak, and the representative or nothing.
  std::vector<std::array<Bytes, 3>> cases;
  std::ifstream text(test::vector_path("monocypher/elligator_inv.txt"));
  std::vector<Bytes> fields;
  for (std::string line; std::getline(text, line);) {
    if (line.ends_with(':') && !line.starts_with('#'))
      fields.push_back(test::from_hex(line.substr(0, line.size() - 1)));
  }
  for (std::size_t i = 0; i + 3 < fields.size(); i += 4)
    cases.push_back({fields[i], fields[i + 1], fields[i + 3]});
  const auto json =
      nlohmann::json::parse(test::read_file(test::vector_path("monocypher/elligator_ci.json")));
  for (const auto& entry : json.at("inverse")) {
    const auto field = [&](const char* key) {
      return entry.at(key).is_null() ? Bytes() : test::from_hex(entry.at(key).get<std::string>());
    };
    cases.push_back({field("u"), field("tweak"), field("representative")});
  }
  REQUIRE(cases.size() == 22);

  for (const auto& [point, tweak, representative] : cases) {
    CAPTURE(test::to_hex(point));
    const Bytes big_endian(point.rbegin(), point.rend());
    const F x = element_at<Curve>(big_endian.data(), {32}) + constant<F, Curve::x_shift>();
    // Bit 0 of the tweak is the parity of y, which is all that the inverse reads of it.
    const F y =
        (tweak[0] & 1) != 0 && !same(right_side<Curve>(x), zero<F>()) ? one<F>() : zero<F>();
    const Root<F> u = elligator2_preimage<Curve>(Affine<F>{x, y, {}});
    REQUIRE(any(u.found) == !representative.empty());
    if (any(u.found)) CHECK(same(u.value, element_at<Curve>(representative.data(), {32, true})));
  }
}

}  // namespace
}  // namespace pointmill::kernels
