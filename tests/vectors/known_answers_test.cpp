// Known answers that need no vector files. Most give the first 12 bytes of a point.
#include <array>
#include <map>
#include <numeric>

#include "tests/vectors/common.hpp"
#include "tests/vectors/scalars.hpp"

namespace pointmill::test {
namespace {

constexpr std::size_t chunk_size = 64;  // of a uniform string

std::string start_of(ByteView point) { return to_hex(point.first(12)); }

Bytes infinity(Group group) {
  Bytes point(point_size(group));
  point[0] = info(group).curve == "bn254" ? 0x40 : 0xc0;
  return point;
}

struct Generator {
  std::string_view point;
  std::string_view times_47;
};

const std::map<Group, Generator> generators{
    {Group::bls12_381_g1,
     {"97f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905a14e3a3f171bac58"
      "6c55e83ff97a1aeffb3af00adb22c6bb",
      "8fc502abb5d8bdd747f8faf5"}},
    {Group::bls12_381_g2,
     {"93e02b6052719f607dacd3a088274f65596bd0d09920b61ab5da61bbdc7f5049"
      "334cf11213945d57e5ac7d055d042b7e024aa2b2f08f0a91260805272dc51051"
      "c6e47ad4fa403b02b4510b647ae3d1770bac0326a805bbefd48056c8c121bdb8",
      "a1ba206709f6015f508abedc"}},
    {Group::bls12_377_g1,
     {"a08848defe740a67c8fc6225bf87ff5485951e2caa9d41bb188282c8bd37cb5c"
      "d5481512ffcd394eeab9b16eb21be9ef",
      "807cd542ddfbcbc4da623e2f"}},
    {Group::bls12_377_g2,
     {"a0ea6040e700403170dc5a51b1b140d5532777ee6651cecbe7223ece0799c9de"
      "5cf89984bff76fe6b26bfefa6ea16afe018480be71c785fec89630a2a3841d01"
      "c565f071203e50317ea501f557db6b9b71889f52bb53540274e3e48f7c005196",
      "a01adbdb35de8990818b395d"}},
    {Group::bn254_g1,
     {"8000000000000000000000000000000000000000000000000000000000000001",
      "e773a72ef8bbc77d34767e20"}},
    {Group::bn254_g2,
     {"998e9393920d483a7260bfb731fb5d25f1aa493335a9e71297e485b7aef312c2"
      "1800deef121f1e76426a00665e5c4479674322d4f75edadd46debd5cd992f6ed",
      "81d17b51daa363abf3b53401"}},
};

TEST_CASE("multiples of the standard generators", "[backends]") {
  on_each_backend(pairing_groups, [](Engine& engine, Group group) {
    const Bytes generator = from_hex(generators.at(group).point);
    const Bytes r = from_hex(info(group).order);
    const Bytes scalars = write_scalars(group, {scalar(47), r, difference(r, scalar(1))});
    const Bytes sums = engine.msm(group, generator, scalars, {.sums = {.batch = 3}});

    Bytes expected = infinity(group);
    append(expected, generator);
    expected[generator.size()] ^= info(group).curve == "bn254" ? 0x40 : 0x20;  // the sign of y
    CHECK(start_of(sums) == generators.at(group).times_47);
    check_records(ByteView(sums).subspan(generator.size()), expected, generator.size());
  });
}

TEST_CASE("points of small order are outside the subgroup", "[backends]") {
  const std::vector groups{Group::bls12_381_g1, Group::bls12_377_g1, Group::bls12_377_kef_g1,
                           Group::bls12_376_kef_g1};
  on_each_backend(groups, [](Engine& engine, Group group) {
    // x = 0 has order 3. Where b = 1, x = -1 has order 2; on BLS12-381, x = 4 is another bad point.
    const std::size_t size = point_size(group);
    Bytes other(size);
    other.back() = group == Group::bls12_381_g1 ? 4 : 1;
    if (group != Group::bls12_381_g1) other = difference(from_hex(info(group).field_prime), other);
    Bytes points(size);
    append(points, other);
    points[0] |= 0x80;
    points[size] |= 0x80;

    const std::vector<InvalidPoint> expected{{.index = 0, .reason = Reason::not_in_subgroup},
                                             {.index = 1, .reason = Reason::not_in_subgroup}};
    for (const Method method : methods(group)) {
      CAPTURE(to_string(method));
      CHECK(engine.validate(group, points, {.checks = {.method = method}}).invalid == expected);
    }
  });
}

TEST_CASE("RFC 9380's hash of abc", "[backends]") {
  on_each_backend(bls12_381_groups, [](Engine& engine, Group group) {
    const unsigned degree = info(group).degree;
    const std::vector<std::string_view> messages{"abc"};
    const HashOptions options{
        .dst = "QUUX-V01-CS02-with-BLS12381G" + std::to_string(degree) + "_XMD:SHA-256_SSWU_RO_",
        .output = uncompressed};
    CHECK(start_of(engine.hash(group, messages, options)) ==
          (degree == 1 ? "03567bc5ef9c690c2ab2ecdf" : "139cddbccdc5e91b9623efd3"));
  });
}

TEST_CASE("Wahby and Boneh's other hashes of abc", "[backends]") {
  struct Answer {
    Map map;
    Construction construction;
    std::array<std::string_view, 2> by_degree;
  };
  using enum Construction;
  const std::vector<Answer> answers{
      {Map::check, random_oracle, {"b169947a92c400a6b8fbb5e0", "a52f349ed58ce0ab2b43f1b8"}},
      {Map::svdw_paper, random_oracle, {"b9cfafbb711eb05221db8ba0", "904ba3cf5dc0b227f5207c49"}},
      {Map::sswu_paper, random_oracle, {"a7d46f4ae3605088e03036b9", "955343ac4001d2418a0f5b20"}},
      {Map::sswu, one_time_pad, {"955b96d11327ad665ea52c73", "b3f016a3831318b730a75d82"}}};
  on_each_backend(bls12_381_groups, [&](Engine& engine, Group group) {
    const std::vector<std::string_view> messages{"abc"};
    for (const auto& [map, construction, by_degree] : answers) {
      CHECK(start_of(engine.hash(group, messages, {"POINTMILL-TEST", construction, {}, map})) ==
            by_degree.at(info(group).degree - 1));
    }
  });
}

TEST_CASE("empty and megabyte messages share a batch, under DSTs of 255 and 256", "[backends]") {
  // hash_to_field of each message under a DST of so many D's, by Python's hashlib.
  struct Elements {
    Group group;
    std::size_t dst_size;
    std::array<std::string_view, 3> of_messages;
  };
  const std::vector<Elements> all{
      {Group::bls12_381_g1,
       255,
       {"0d4070e81d7b13fba42c901b36e320f30471cb5f6c996879"
        "abef26675bc50dc88c2b898cdab82cbd11ef88c951f0aa7d",
        "1134117d65df54bb46a1503840871f9b4924dfe59debd579"
        "7ca97704a2a68604138d068492cfe9b9ebc1c8b986008010",
        "0c5f1939d15591da477ca6176c442c325e2e2722cdbfd357"
        "fd6740c822181b7e64264db20cd96f427fad92284f0f7368"}},
      {Group::bls12_381_g1,
       256,
       {"120cd39aa2da0489027b1c8887e8306992360a40cff9bd8c"
        "cdd49a5b5797818e8a121e52e2fa7cb1e43ac32fc1320612",
        "1788e18b0d2e4f8de0fa8855de0ba5bbeba82dc109284425"
        "4ee5e684ea27b777d368442f2279a516447bde87f22b1e66",
        "04ffd044a0e2af658bb84137a9c086dd4255417e7bb5258c"
        "b1148c11ba59616337d3c6f6cb1b690d735a4839275d0cc5"}},
      {Group::curve25519,
       255,
       {"7a46a8cda3cb71032cafda0f9bfedd599df0612407e477c5d33de5183ff1d821",
        "1dfda64e360bacb913cca685b3cfe2649da69369fede336a0de27aef48b2b60c",
        "3e9dadeb07c3ea7bb5d4660da65508428f3e5118ecc6a123c23a36047aab476b"}},
      {Group::curve25519,
       256,
       {"581aab3a4fb7ac194e2d78322c3408830396ff5b28dbd7154c428bea02d9c07b",
        "1f213d5c3b9a3e720a7031f2198cb984a5d940745e0b2ead5db75d6d7e256021",
        "62d085f3a2d72d5baddfe482e4c5ca31e63c3597e214ccfb6006bd8928092f93"}},
  };
  const std::string megabyte(1 << 20, 'm');
  const std::array<std::string_view, 3> texts{"", "abc", megabyte};
  const std::vector order = on_cuda() ? std::vector{0, 1} : std::vector{0, 2, 1, 0, 2, 0};
  on_each_backend({Group::bls12_381_g1, Group::curve25519}, [&](Engine& engine, Group group) {
    for (const Elements& known : all) {
      if (known.group != group) continue;
      std::vector<std::string_view> messages;
      Bytes elements;
      for (const int which : order) {
        messages.push_back(texts.at(which));
        append(elements, from_hex(known.of_messages.at(which)));
      }
      const HashOptions options{std::string(known.dst_size, 'D'), Construction::nonuniform};
      check_records(engine.hash(group, messages, options), engine.map(group, elements),
                    point_size(group));
    }
  });
}

TEST_CASE("the string 0, 1, 2, ... decodes to known points off the pairing curves", "[backends]") {
  const std::map<std::pair<Group, Scheme>, std::string_view> answers{
      {{Group::secp256k1, Scheme::squared}, "03d59a1f51383a5563e9b710"},
      {{Group::secp256k1, Scheme::ellswift}, "033e5e643f9cb2f265ae0860"},
      {{Group::p256, Scheme::squared}, "02d6c77f6906b936e375fe9d"},
      {{Group::curve25519, Scheme::elligator2}, "5f3520001c6c9936a31206af"},
      {{Group::curve25519, Scheme::squared}, "46ad73f7a9963d40bf2a0a49"}};
  const std::vector groups{Group::secp256k1, Group::p256, Group::curve25519};
  on_each_backend(groups, [&](Engine& engine, Group group) {
    for (const Scheme scheme : info(group).schemes) {
      Bytes counting(string_size(group, scheme));
      std::iota(counting.begin(), counting.end(), 0);
      CHECK(start_of(engine.decode(group, counting, {.scheme = scheme})) ==
            answers.at({group, scheme}));
    }
  });
}

TEST_CASE("the strings of zeros and of 0, 1, 2, ... decode to known points", "[backends]") {
  on_each_backend(bls12_381_groups, [](Engine& engine, Group group) {
    const bool g1 = info(group).degree == 1;
    Bytes counting(info(group).uniform_size);
    std::iota(counting.begin(), counting.end(), 0);
    Bytes strings(counting.size());
    append(strings, counting);

    const Bytes points = engine.decode(group, strings);
    REQUIRE(points.size() == 2 * point_size(group));
    CHECK(start_of(points) == (g1 ? "b9b6652bc7e44b6ca66a7803" : "98426da25dadd359adfda64f"));
    CHECK(start_of(ByteView(points).last(point_size(group))) ==
          (g1 ? "a1dda519d7410145dc617145" : "928b106d33e2c1ab76e322cb"));
  });
}

// A hash never meets these, but the sender of a string picks both of its halves.
TEST_CASE("equal halves decode to a double, and opposite ones to infinity", "[backends]") {
  on_each_backend(bls12_381_groups, [](Engine& engine, Group group) {
    const GroupInfo& about = info(group);
    const Bytes p = numbers("0x" + std::string(about.field_prime), chunk_size).front();
    auto random = seeded_random();
    Bytes element;
    Bytes u;
    Bytes minus_u;
    for (unsigned part = 0; part < about.degree; ++part) {
      Bytes chunk(chunk_size - about.element_size + 1);  // so that it is below p
      append(chunk, random_bytes(random, about.element_size - 1));
      append(element, ByteView(chunk).last(about.element_size));
      append(u, chunk);
      append(minus_u, difference(p, chunk));
    }
    Bytes strings;
    for (const Bytes& half : {u, u, u, minus_u}) append(strings, half);

    Bytes expected = engine.msm(group, engine.map(group, element), scalar(2));
    append(expected, infinity(group));
    check_records(engine.decode(group, strings), expected, point_size(group));
  });
}

TEST_CASE("a string whose sum is in the isogeny's kernel decodes to infinity", "[backends]") {
  on_each_backend({Group::bls12_381_g1}, [](Engine& engine, Group group) {
    const Bytes u = numbers(
                        "0x598c1367bbd9d3b73dfefb263a117bcdbcb4c7a282897d4a"
                        "20589ad2ea80da73b23a465e2c291e7ef0fde593438f513",
                        chunk_size)
                        .front();
    Bytes string = u;
    append(string, u);
    CHECK(to_hex(engine.decode(group, string)) == to_hex(infinity(group)));
  });
}

}  // namespace
}  // namespace pointmill::test
