// The parameters of bls12_381.
// Written by tools/derive_constants.py: change that, not this.
#pragma once

#include "kernels/math/curve/curve.hpp"

namespace pointmill::kernels::inline PM_TARGET::curves {

struct bls12_381_field {
  static constexpr auto modulus = hex<6>(
      "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf"
      "6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab");
  /// Also i^2 in the quadratic extension.
  static constexpr auto non_square = -1;
  static constexpr auto root_chain = std::to_array<ChainStep>(
      {{1, 0, 4, 0},  {2, 1, 2, 1},  {1, 1, 1, 0}, {1, 1, 17, 2}, {1, 1, 8, 2}, {1, 1, 8, 2},
       {1, 1, 8, 2},  {1, 1, 7, 2},  {1, 1, 8, 2}, {0, 1, 1, 0},  {2, 0, 1, 0}, {3, 2, 2, 0},
       {4, 0, 1, 3},  {3, 3, 3, 0},  {0, 3, 9, 0}, {0, 0, 34, 2}, {0, 0, 4, 4}, {0, 0, 4, 4},
       {0, 0, 4, 4},  {2, 0, 2, 2},  {3, 2, 1, 2}, {3, 3, 2, 2},  {3, 3, 3, 2}, {3, 3, 9, 2},
       {3, 3, 32, 2}, {2, 3, 16, 2}, {3, 2, 1, 2}, {3, 3, 2, 2},  {3, 3, 3, 2}, {3, 3, 9, 2},
       {3, 3, 32, 2}, {2, 3, 16, 2}, {3, 2, 1, 2}, {3, 3, 2, 2},  {3, 3, 3, 2}, {3, 3, 9, 2},
       {2, 3, 32, 2}, {3, 2, 1, 2},  {3, 3, 2, 2}, {3, 3, 3, 2},  {3, 3, 9, 2}, {2, 3, 32, 2},
       {0, 2, 30, 0}, {0, 0, 0, 1}});
};

struct bls12_381 {
  using Prime = bls12_381_field;
  static constexpr auto family = Family::bls12;
  static constexpr auto z_magnitude = std::uint64_t{0xd201000000010000};
  static constexpr auto z_is_negative = true;
  static constexpr auto order =
      hex<4>("73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001");
  static constexpr auto arkworks_uses_zcash = true;
  /// a0, b0, a1, b1 modulo 2^128, with a + b lambda = 0 modulo r.
  static constexpr auto glv_basis =
      std::array{hex<2>("1"), hex<2>("53ba5bfefffe5bfdffffffff00000001"),
                 hex<2>("ac45a4010001a4020000000100000000"), hex<2>("1")};
  /// The coordinates of (2^320, 0) in that basis.
  static constexpr auto glv_shares = std::array{
      hex<4>("2355094edfede377c"), hex<4>("17c6becf1e01faadd63f6e522f6cfee2e034eb4b927adc028")};
};

struct bls12_381_g1 : bls12_381 {
  static constexpr auto degree = 1U;
  static constexpr auto b = element<6>("4");
  static constexpr auto generator =
      std::array{element<6>("17f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905"
                            "a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb"),
                 element<6>("8b3f481e3aaa0f1a09e30ed741d8ae4fcf5e095d5d00af6"
                            "00db18cb2c04b3edd03cc744a2888ae40caa232946c5e7e1")};
  static constexpr auto cofactor_is_one = false;
  static constexpr auto cofactor_is_odd = true;
  /// (beta x, y) = [lambda](x, y) on the group.
  static constexpr auto beta = element<6>(
      "5f19672fdf76ce51ba69c6076a0f77ea"
      "ddb3a93be6f89688de17d813620a00022e01fffffffefffe");
  static constexpr auto tate_filter = TateFilter::orders_3_11;
  static constexpr auto tate_coefficient_bits = 13U;
  /// See kernels/math/subgroup/tate.hpp.
  static constexpr auto miller_lines =
      std::array{element<6>("c816775d49d8d4237cdccf032dbda01049170f853ace1a3"
                            "d222be1ff4cc4d7a5a7503e0662ea89678bd770acaa2ab41"),
                 element<6>("19210896c2b346631a9787533eff9dc4aad0b70e927d94ba"
                            "769f2f8da378e38053c2b467f7f1b0cea79a574ab1aa247c"),
                 element<6>("c56f430391b7b504419357c8377df95e6852c5c4dde312c"
                            "11da4caa0fbb894aa9ae785edebb1da4425ad3738fc71d9e"),
                 element<6>("e6dd0ee7e55161d51c168b1a4dc84a7cde75831ceec4bf5"
                            "8416295c6b483568bbaa2a4d5c4f2f7fc984c70320156fec"),
                 element<6>("131bc7c3ae6204db404677cc682dee698266ba93334c1c26"
                            "1ea054d16f6138c0f1abe36b9fe520490be08fedd98d3969"),
                 element<6>("116d6609545be4bf71b00d0e23bea78616fdc8847b3ff5c5"
                            "09c464ee3fe0cea6a8eb902a698518ab79032156157f3149"),
                 element<6>("199f31e3ae2c5a632ec1385fa7d48c8c26a2678bd0a09ac6"
                            "2c401a2cd7d2e013127ab4ad45c85d59571a63a7391cfd1d"),
                 element<6>("c0aa34c5a659cc6f58746510263770c7ee133e18642c108"
                            "d3df13e17eee4dc9e84d8a5cd1088ba8b7216234e3e75c19"),
                 element<6>("176453223f6e552ba89ef7d714f4a1af42a606054986b375"
                            "606501c96069c030b9b58ecda0035a2b7fbcabc7df755577"),
                 element<6>("1147c19050b3c4b663a4ca29c4859eeb1ac05a9165900960"
                            "2e7443347ad659e9f838f4ed07337c4c6d3a48d612b4bb92"),
                 element<6>("70a8161e85c9d333f09dfe81832951b49e8b370b2db7320"
                            "43d511a76eb3f53d0507297a79687f369f3089eb05f7531e"),
                 element<6>("b7a16a5794a38c1755e9b9a874b386bd51e028fb66b2bce"
                            "20f2b67fe0020e4b3cc61acf6f1026d18926efe99ea55d1c"),
                 element<6>("1e7473315ba0a426f4c134713569c373e3c9511763f06c"
                            "95a4fd014e6d6fb638671e628d5635c5e5340a5de49d91bc"),
                 element<6>("c70489934e351f35dffd52baed2b0dde148f804e0ef74ff"
                            "2b432fae1b1d3d51711cee787e595ff7b0cfe429c24130fe"),
                 element<6>("197695c1c4cece2e647b590c1d56942f5e886332d2aecaf4"
                            "fa891d4d8ece7245af4ed7d6b897ec62862b66284a14afdd"),
                 element<6>("5c672b49e51549c629af5918848c2193f5db2af398a4ad5"
                            "d3ec2cab64f2b99cee30f2717d4d912ca75af92085c52cc9"),
                 element<6>("c16db7f87890bc796333a683a1e7076bcea9950e9d0d7c0"
                            "cfd9a32468106e70a64a1ad6d04cbd9beb4ecbbd3ff32706"),
                 element<6>("b81157d5f761cf8c7ae50661956bb487403798ec5e12928"
                            "fc3355547077b9bc4dbedac13f12b6dd83828f69bd631dfe"),
                 element<6>("119fc89f63533d9ad27dc0eff2485a026f6f778fc8ddfe8c"
                            "b05e6b4196addd71e6ddcfd55a0a53fa945dbe1f4c747c0a"),
                 element<6>("803f0d09fec09a95f2ee7495323c15c162270c7cceaffa"
                            "8566e941c66bcf206e72955d58b3b32e564de3209d672ca5"),
                 element<6>("beadb0ad17a444c05e494239a0fda3eef642e5184b1c062"
                            "cb6e2cce5d8ce3929222706d001faf13e0d907292d1c4224"),
                 element<6>("6ec6b8a1fa70c314a8bb585911016ee12a69d3649a86d19"
                            "d7da59eff5abc1c47ea0f99f550da205e2e18157b28f7f98")};
};

struct bls12_381_g2 : bls12_381 {
  static constexpr auto degree = 2U;
  static constexpr auto b = element<6>("4", "4");
  static constexpr auto generator =
      std::array{element<6>("24aa2b2f08f0a91260805272dc51051c6e47ad4fa403b02"
                            "b4510b647ae3d1770bac0326a805bbefd48056c8c121bdb8",
                            "13e02b6052719f607dacd3a088274f65596bd0d09920b61a"
                            "b5da61bbdc7f5049334cf11213945d57e5ac7d055d042b7e"),
                 element<6>("ce5d527727d6e118cc9cdc6da2e351aadfd9baa8cbdd3a7"
                            "6d429a695160d12c923ac9cc3baca289e193548608b82801",
                            "606c4a02ea734cc32acd2b02bc28b99cb3e287e85a763af"
                            "267492ab572e99ab3f370d275cec1da1aaa9075ff05f79be")};
  static constexpr auto cofactor_is_one = false;
  static constexpr auto cofactor_is_odd = true;
  /// (beta x, y) = [lambda](x, y) on the group.
  static constexpr auto beta = element<6>(
      "1a0111ea397fe699ec02408663d4de85aa0d857d89759ad4"
      "897d29650fb85f9b409427eb4f49fffd8bfd00000000aaac");
  static constexpr auto psi_factors =
      std::array{element<6>("0",
                            "1a0111ea397fe699ec02408663d4de85aa0d857d89759ad4"
                            "897d29650fb85f9b409427eb4f49fffd8bfd00000000aaad"),
                 element<6>("135203e60180a68ee2e9c448d77a2cd91c3dedd930b1cf60"
                            "ef396489f61eb45e304466cf3e67fa0af1ee7b04121bdea2",
                            "6af0e0437ff400b6831e36d6bd17ffe48395dabc2d3435e"
                            "77f76e17009241c5ee67992f72ec05f4c81084fbede3cc09")};
  static constexpr auto tate_filter = TateFilter::none;
  static constexpr auto tate_coefficient_bits = 0U;
};

}  // namespace pointmill::kernels::inline PM_TARGET::curves
