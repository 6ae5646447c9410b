// The constants of hashing and of uniform encodings on bls12_381.
// Written by tools/derive_constants.py: change that, not this.
#pragma once

#include "kernels/math/curve/parameters/bls12_381.hpp"
#include "kernels/math/hash/suite.hpp"

namespace pointmill::kernels::inline PM_TARGET {

template <>
struct Suite<curves::bls12_381_g1> {
  using Hash = Sha256;
  static constexpr auto chunk_size = size_t{64};
  struct Isogenous {
    using Prime = curves::bls12_381_field;
    static constexpr auto degree = 1U;
    static constexpr auto a = element<6>(
        "144698a3b8e9433d693a02c96d4982b0ea985383ee66a8"
        "d8e8981aefd881ac98936f8da0e0f97f5cf428082d584c1d");
    static constexpr auto b = element<6>(
        "12e2908d11688030018b12e8753eee3b2016c1f0f24f4070"
        "a0b9c14fcef35ef55a23215a316ceaa5d1cc48e98e172be0");
  };
  struct Isogeny {
    static constexpr auto kernel =
        std::array{element<6>("133341fb0962a34cb0504a9c4fada0a5090d38679b4c040d"
                              "5d1c3afb023a3409fcc0815fea66d8b02bbef9c8b5a66e07"),
                   element<6>("264908af037bcede00d054cf5d4775e83eb6cf63c76b969"
                              "f8ed174fb59fcff78d201f46f6cfc4ed6552e59ce75177b0"),
                   element<6>("1335c502c1f54c49aceea65e87fd7203ba0f626f305fc0cf"
                              "d606a5dae9f3c8e81a4b3b69600129fabd307c69bf319d39"),
                   element<6>("94440f65f408a6e930e16e3e92dd17bf60d6e9679a8d3d5"
                              "8593de55ac23703042d609537eb3549aac234d896ca82944"),
                   element<6>("4afe09d5cf4956a23b6b71f59d2b3407b415a774b7be81b"
                              "bb6fa99cbc798e0ac98ba725a5bc328016b1c268b4766e85"),
                   element<6>("1")};
    static constexpr auto x_numerator =
        std::array{element<6>("11a05f2b1e833340b809101dd99815856b303e88a2d7005f"
                              "f2627b56cdb4e2c85610c2d5f2e62d6eaeac1662734649b7"),
                   element<6>("17294ed3e943ab2f0588bab22147a81c7c17e75b2f6a8417"
                              "f565e33c70d1e86b4838f2a6f318c356e834eef1b3cb83bb"),
                   element<6>("d54005db97678ec1d1048c5d10a9a1bce032473295983e5"
                              "6878e501ec68e25c958c3e3d2a09729fe0179f9dac9edcb0"),
                   element<6>("1778e7166fcc6db74e0609d307e55412d7f5e4656a8dbf25"
                              "f1b33289f1b330835336e25ce3107193c5b388641d9b6861"),
                   element<6>("e99726a3199f4436642b4b3e4118e5499db995a1257fb3f"
                              "086eeb65982fac18985a286f301e77c451154ce9ac8895d9"),
                   element<6>("1630c3250d7313ff01d1201bf7a74ab5db3cb17dd952799b"
                              "9ed3ab9097e68f90a0870d2dcae73d19cd13c1c66f652983"),
                   element<6>("d6ed6553fe44d296a3726c38ae652bfb11586264f0f8ce1"
                              "9008e218f9c86b2a8da25128c1052ecaddd7f225a139ed84"),
                   element<6>("17b81e7701abdbe2e8743884d1117e53356de5ab275b4db1"
                              "a682c62ef0f2753339b7c8f8c8f475af9ccb5618e3f0c88e"),
                   element<6>("80d3cf1f9a78fc47b90b33563be990dc43b756ce79f5574"
                              "a2c596c928c5d1de4fa295f296b74e956d71986a8497e317"),
                   element<6>("169b1f8e1bcfa7c42e0c37515d138f22dd2ecb803a0c5c99"
                              "676314baf4bb1b7fa3190b2edc0327797f241067be390c9e"),
                   element<6>("10321da079ce07e272d8ec09d2565b0dfa7dccdde6787f96"
                              "d50af36003b14866f69b771f8c285decca67df3f1605fb7b"),
                   element<6>("6e08c248e260e70bd1e962381edee3d31d79d7e22c837bc"
                              "23c0bf1bc24c6b68c24b1b80b64d391fa9c8ba2e8ba2d229")};
    static constexpr auto y_numerator =
        std::array{element<6>("90d97c81ba24ee0259d1f094980dcfa11ad138e48a86952"
                              "2b52af6c956543d3cd0c7aee9b3ba3c2be9845719707bb33"),
                   element<6>("134996a104ee5811d51036d776fb46831223e96c254f383d"
                              "0f906343eb67ad34d6c56711962fa8bfe097e75a2e41c696"),
                   element<6>("cc786baa966e66f4a384c86a3b49942552e2d658a31ce2"
                              "c344be4b91400da7d26d521628b00523b8dfe240c72de1f6"),
                   element<6>("1f86376e8981c217898751ad8746757d42aa7b90eeb791c"
                              "09e4a3ec03251cf9de405aba9ec61deca6355c77b0e5f4cb"),
                   element<6>("8cc03fdefe0ff135caf4fe2a21529c4195536fbe3ce50b8"
                              "79833fd221351adc2ee7f8dc099040a841b6daecf2e8fedb"),
                   element<6>("16603fca40634b6a2211e11db8f0a6a074a7d0d4afadb7bd"
                              "76505c3d3ad5544e203f6326c95a807299b23ab13633a5f0"),
                   element<6>("4ab0b9bcfac1bbcb2c977d027796b3ce75bb8ca2be184cb"
                              "5231413c4d634f3747a87ac2460f415ec961f8855fe9d6f2"),
                   element<6>("987c8d5333ab86fde9926bd2ca6c674170a05bfe3bdd81f"
                              "fd038da6c26c842642f64550fedfe935a15e4ca31870fb29"),
                   element<6>("9fc4018bd96684be88c9e221e4da1bb8f3abd16679dc26c"
                              "1e8b6e6a1f20cabe69d65201c78607a360370e577bdba587"),
                   element<6>("e1bba7a1186bdb5223abde7ada14a23c42a0ca7915af6fe"
                              "06985e7ed1e4d43b9b3f7055dd4eba6f2bafaaebca731c30"),
                   element<6>("19713e47937cd1be0dfd0b8f1d43fb93cd2fcbcb6caf493f"
                              "d1183e416389e61031bf3a5cce3fbafce813711ad011c132"),
                   element<6>("18b46a908f36f6deb918c143fed2edcc523559b8aaf0c246"
                              "2e6bfe7f911f643249d9cdf41b44d606ce07c8a4d0074d8e"),
                   element<6>("b182cac101b9399d155096004f53f447aa7b12a3426b08e"
                              "c02710e807b4633f06c851c1919211f20d4c04f00b971ef8"),
                   element<6>("245a394ad1eca9b72fc00ae7be315dc757b3b080d4c1580"
                              "13e6632d3c40659cc6cf90ad1c232a6442d9d3f5db980133"),
                   element<6>("5c129645e44cf1102a159f748c4a3fc5e673d81d7e86568"
                              "d9ab0f5d396a7ce46ba1049b6579afb7866b1e715475224b"),
                   element<6>("15e6be4e990f03ce4ea50b3b42df2eb5cb181d8f84965a39"
                              "57add4fa95af01b2b665027efec01c7704b456be69c8b604")};
  };
  struct DualIsogeny {
    static constexpr auto kernel =
        std::array{element<6>("5b1eca3b09eec659298aa8d9b2c770e03df73d0f0eb43f4"
                              "3ef8d4ea7f75727b27e845b7ef4305434b2ee0c73c3361e4"),
                   element<6>("17a9b09bda97ed69ceb3fea5507f8bafef04870251ae5b0b"
                              "4de554c84f207469bbd75a9ac46df0b740a794aa303f85fa"),
                   element<6>("1703209da887e42bbeb22a7ee0188b447d60a52fe64263a1"
                              "d646bee477fa036c41ac3bdaa425123c0b0083f095610e06"),
                   element<6>("6b25558fb778d48974521b8fad1de7b94afd336f48efea7"
                              "ad63bcfafaa95968d1985ff72eef3441f15f2059a737eb60"),
                   element<6>("1f01bc12b527bbe8f37b8c7e6ade824fdeda18ce0bb03e0"
                              "556ea6a34b1c4f481f02f0cde9c7fb68b1c1342506ddee32"),
                   element<6>("1")};
    static constexpr auto x_numerator =
        std::array{element<6>("637b13c2c4546a5ac6a1f5f715f8c6483fb9fba41a2be47"
                              "cba95f12277664400554f3b9075894ddf2bde4ef24269850"),
                   element<6>("16e5c9878879d36a8144bc61ac249c801d2396163e7d69bc"
                              "793b0e97887c3d3ecd433bc728a5f3de02d7818e665aa0b8"),
                   element<6>("113f72b34467d186343c8c99876b79beb190fed4dc326605"
                              "4841bad146e138dda9ea783d700328f8fb591b4f01bf7fce"),
                   element<6>("ebba7f1e0c692fbceb0bc0b77385822ab43cb67ec42433b"
                              "f61aaed0d47a42697c1d556aac5eb834988ec91baadb1c0f"),
                   element<6>("17a0fd6b428685cde648d15ac1d8f1345f2ea29e9034648f"
                              "ead1a1fc07305dac25c28acd3338043406bfea4ff2fe59b5"),
                   element<6>("135644bcc1abab2d8e87f7c5f6424a4e21f7d9a41486b496"
                              "f4d29ae7e9fb80b37686465e69ceb6334edd5a35628ef0d4"),
                   element<6>("cbdae2566c21f686c5068d6cfcab2f4f28985bd85fc6792"
                              "4b7a0074e25bb85bc5ca61c80526022785779ff64eed1788"),
                   element<6>("12a2712f86976a8b32b11abc83a72ad0bd7d843096604945"
                              "ad514f68dce0bacbb04776f95401c9acc74cfcc7fc289b40"),
                   element<6>("11a7351e042650b75db47559f142f1824beece176d7b3acb"
                              "ddd9586d55900156492ff5c719bf270bc0ecd7b16567c9b1"),
                   element<6>("f7fdf49bfd0f8a525abb9366beb0cd05bcc55640e311646"
                              "80e5a85b9d1da984f35af6e6eb7d85bf815509207029160d"),
                   element<6>("3e0378256a4f77d1e6f718fcd5bd049fbdb4319c17607c0"
                              "aadd4d4696389e903e05e19bd38ff6d16382684a0dbbdc64"),
                   element<6>("1")};
    static constexpr auto y_numerator =
        std::array{element<6>("100000"),
                   element<6>("8eff43903bc2de5858fdbad322cbc636a73e54eecf95cc0"
                              "52e3add7a4f985b2a6fe1c17e5c723f4992855e09a43f1f7"),
                   element<6>("18073a2eb8692d5eb2a0780c5c822ec62d57a0544ac91035"
                              "4cc37f4eac4197e174c608295fde24e9f7aa1499dda99797"),
                   element<6>("1878044f45d6adb5f9da6ebd74158e5a54810a067493a374"
                              "e888f38ab148275da69c3d5094ffe041d3973961468170dd"),
                   element<6>("776e325f00df36fec99f331f28758828c0bcf88047ba3d"
                              "037da06426a8227b385282c25cb4846f9aad61a55e29518a"),
                   element<6>("1282f8a8609d58b2f7eb545469467ceb93dd668a56d57dab"
                              "526b1dcc9333d7f9b6ed17db0e77c160cbaba8c3966a35a1"),
                   element<6>("16773d1fe4a02f1c327bf810d408118504ea35cc9d472b89"
                              "828b3e78aad7309a64538b7e35d9ba0c278baac23d360a7f"),
                   element<6>("16326b349dc45137bebdff8e4c92835d63c9e96d595757bb"
                              "dd46e113f7a7a869627892e43163513226a36a3d0dc4b0c4"),
                   element<6>("4419f6c8136a7991ce316f6076a58ac2bd37f4c973e2c1f"
                              "57907b745fda19c2281463f73586677656f4b5158ee10295"),
                   element<6>("647a72de911fe2eb13ceef339deb180b3250185b77d663c"
                              "7b81db65b8eea1306c0578b7a49d5ba0b5588aac23d428a8"),
                   element<6>("10a45184c39bde3767db0a767ffc336f2dc3d7b4b01f530"
                              "dfcdccd4a545461725eb24eac48300aea4c354f914c903ae"),
                   element<6>("2e2741de73667a8b029939174c7db4260e8cfea1c3d3c34"
                              "c911dcbcb8aa71531da1ea687afaf1fa9aac3a8b2893525c"),
                   element<6>("15cd0d1424c5a0218cf2fb679e9e5e662cc9844c3ec181c0"
                              "c33b6418416dc5cf1bcf7282bc89473dc97102e396141ee2"),
                   element<6>("5ab2e5dd539ddd006a5084f250008542c182a5fc06dbd30"
                              "d57f2ce9e1e2f98e606751418ee888decbd90d8e18b4012f"),
                   element<6>("5d0534381f7733bada72a57b409b86ef9c8e4a6a2310ba1"
                              "004bf3e9e154edd85d08d269bd57f23a15439c6f1499ca96"),
                   element<6>("1")};
  };
  struct Sswu {
    static constexpr auto signs = Signs::rfc;
    static constexpr auto z = element<6>("b");
    /// The map's poles go to x = b / (pole a).
    static constexpr auto pole = element<6>("b");
    /// A root of the norm of z over non_square.
    static constexpr auto z_root = element<6>(
        "15a003e9fdac3a056b72834a0a3e325ed0514982620f6df5"
        "30c37281c2bd61b5dfd8686a3df7c7ce5c77b43e28f972e8");
    static constexpr auto minus_a_over_b = element<6>(
        "27d87884f9cb33a89386a949bff807977554d1e18baae26"
        "d63f2345f1e91a372850d289c9b1c15428ad70343b99cd54");
  };
  struct SswuPaper {
    static constexpr auto signs = Signs::paper;
    static constexpr auto z = element<6>(
        "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf"
        "6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaaa");
    /// The map's poles go to x = b / (pole a).
    static constexpr auto pole = element<6>(
        "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf"
        "6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaaa");
    /// A root of the norm of z over non_square.
    static constexpr auto z_root = element<6>(
        "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf"
        "6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaaa");
    static constexpr auto minus_a_over_b = element<6>(
        "27d87884f9cb33a89386a949bff807977554d1e18baae26"
        "d63f2345f1e91a372850d289c9b1c15428ad70343b99cd54");
  };
  struct Svdw {
    static constexpr auto signs = Signs::rfc;
    static constexpr auto z = element<6>(
        "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf"
        "6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaa8");
    static constexpr auto c1 = element<6>(
        "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf"
        "6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaa94");
    static constexpr auto c2 = element<6>(
        "d0088f51cbff34d258dd3db21a5d66bb23ba5c279c2895f"
        "b39869507b587b120f55ffff58a9ffffdcff7fffffffd557");
    static constexpr auto c3 = element<6>(
        "c855b97020fc106fa9c2de78c9f5d835bbc17c0487afe40"
        "1c9cd0dcff9fd40bdf8033cd3095a4cd124d794808f153aa");
    static constexpr auto c4 = element<6>(
        "6bde8333e50911e85400f0953d13fc61090b4c3a76e5a31"
        "9f7e6f7f108cb197962c97b3cf28bda11d421c71c71c5bab");
  };
  struct SvdwPaper {
    static constexpr auto signs = Signs::paper;
    static constexpr auto u0 = element<6>(
        "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf"
        "6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaa8");
    static constexpr auto f_u0 = element<6>(
        "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf"
        "6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaa94");
    static constexpr auto s = element<6>(
        "1a0111ea397fe69810833c970682d6ed05fca7587728433e"
        "34fadb398cdd6eeeea1cef8a6517fff2a5f300000005aab4");
    static constexpr auto x1_base = element<6>(
        "1a0111ea397fe6992dcf7226a4e741e23539f96eb556aafe"
        "ce15d6ed41c73289846477c48b35fff92ff900000002aab1");
    static constexpr auto x3_factor = element<6>(
        "124c9ad43b6cf79bfbf7043de3811ad0761b0f37a1e26286"
        "b0e977c69aa274524e79097a56dc4bd9e1b371c71c718b10");
  };
  static constexpr auto lift = Lift::torsion_basis;
  /// (1 - z) / 11.
  static constexpr auto lift_factor = std::uint64_t{0x13175d1745d18ba3};
  /// x, y, x, y: generators of the cofactor part of the isogenous curve.
  static constexpr auto torsion_basis =
      std::array{element<6>("121fd181338f2960f105748dcc409a37681e4f5d02c15b35"
                            "9fbe0886f0066d2724419fc6dfa0ddff8e4ee9e0886fd0ca"),
                 element<6>("18b57ef562433f31600f3c657e6c98d7715b87e948da5cdd"
                            "400b22ce383a4e0f2e14e04ed6a81ab3e4f2ce0d8e1b46e8"),
                 element<6>("e3dcd2a0bf18c7fa4e5e86926cdc052edcd9cac04875173"
                            "78d4f25b16f4754115a778e69f1c5f33f8c7b26991b850ae"),
                 element<6>("11f43518a1073e3ccecbd763d53bb2cd5425a4cfacb5a1e9"
                            "7693f0c4709eac31f80a7033d052dadf1e8ac649e7c01d7e")};
  static constexpr auto torsion_orders =
      std::array{hex<2>("9060b0000000b000b"), hex<2>("65d1f07c1f083e1")};
};

template <>
struct Suite<curves::bls12_381_g2> {
  using Hash = Sha256;
  static constexpr auto chunk_size = size_t{64};
  struct Isogenous {
    using Prime = curves::bls12_381_field;
    static constexpr auto degree = 2U;
    static constexpr auto a = element<6>("0", "f0");
    static constexpr auto b = element<6>("3f4", "3f4");
  };
  struct Isogeny {
    static constexpr auto kernel =
        std::array{element<6>("6",
                              "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf"
                              "6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaa5"),
                   element<6>("1", "0")};
    static constexpr auto x_numerator =
        std::array{element<6>("5c759507e8e333ebb5b7a9a47d7ed8532c52d39fd3a042a"
                              "88b58423c50ae15d5c2638e343d9c71c6238aaaaaaaa97d6",
                              "5c759507e8e333ebb5b7a9a47d7ed8532c52d39fd3a042a"
                              "88b58423c50ae15d5c2638e343d9c71c6238aaaaaaaa97d6"),
                   element<6>("0",
                              "11560bf17baa99bc32126fced787c88f984f87adf7ae0c7f"
                              "9a208c6b4f20a4181472aaa9cb8d555526a9ffffffffc71a"),
                   element<6>("11560bf17baa99bc32126fced787c88f984f87adf7ae0c7f"
                              "9a208c6b4f20a4181472aaa9cb8d555526a9ffffffffc71e",
                              "8ab05f8bdd54cde190937e76bc3e447cc27c3d6fbd7063f"
                              "cd104635a790520c0a395554e5c6aaaa9354ffffffffe38d"),
                   element<6>("171d6541fa38ccfaed6dea691f5fb614cb14b4e7f4e810aa"
                              "22d6108f142b85757098e38d0f671c7188e2aaaaaaaa5ed1",
                              "0")};
    static constexpr auto y_numerator =
        std::array{element<6>("1530477c7ab4113b59a4c18b076d11930f7da5d4a07f649b"
                              "f54439d87d27e500fc8c25ebf8c92f6812cfc71c71c6d706",
                              "1530477c7ab4113b59a4c18b076d11930f7da5d4a07f649b"
                              "f54439d87d27e500fc8c25ebf8c92f6812cfc71c71c6d706"),
                   element<6>("0",
                              "5c759507e8e333ebb5b7a9a47d7ed8532c52d39fd3a042a"
                              "88b58423c50ae15d5c2638e343d9c71c6238aaaaaaaa97be"),
                   element<6>("11560bf17baa99bc32126fced787c88f984f87adf7ae0c7f"
                              "9a208c6b4f20a4181472aaa9cb8d555526a9ffffffffc71c",
                              "8ab05f8bdd54cde190937e76bc3e447cc27c3d6fbd7063f"
                              "cd104635a790520c0a395554e5c6aaaa9354ffffffffe38f"),
                   element<6>("124c9ad43b6cf79bfbf7043de3811ad0761b0f37a1e26286"
                              "b0e977c69aa274524e79097a56dc4bd9e1b371c71c718b10",
                              "0")};
  };
  struct DualIsogeny {
    static constexpr auto kernel =
        std::array{element<6>("1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf"
                              "6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaa9",
                              "2"),
                   element<6>("1", "0")};
    static constexpr auto x_numerator =
        std::array{element<6>("30", "30"),
                   element<6>("0",
                              "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf"
                              "6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaa73"),
                   element<6>("1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf"
                              "6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaa7",
                              "4"),
                   element<6>("1", "0")};
    static constexpr auto y_numerator =
        std::array{element<6>("10", "10"), element<6>("0", "18"),
                   element<6>("1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf"
                              "6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaa5",
                              "6"),
                   element<6>("1", "0")};
  };
  struct Sswu {
    static constexpr auto signs = Signs::rfc;
    static constexpr auto z = element<6>(
        "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf"
        "6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaa9",
        "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf"
        "6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaaa");
    /// The map's poles go to x = b / (pole a).
    static constexpr auto pole = element<6>(
        "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf"
        "6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaa9",
        "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf"
        "6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaaa");
    /// A root of the norm of z over non_square.
    static constexpr auto z_root = element<6>(
        "186417302d5a65347a88b0f999ab2b504614aa5e2eebdeb1"
        "a014c40bceb7d2306c12a6d436befcf94d39c9db7b263cd4");
    static constexpr auto minus_a_over_b = element<6>(
        "315603a21205e20762fcd0e87794a1f9c9bce4461aea41e"
        "ca771e08f7d02d605cae32979fa6cc652741a6f4de9bc95c",
        "315603a21205e20762fcd0e87794a1f9c9bce4461aea41e"
        "ca771e08f7d02d605cae32979fa6cc652741a6f4de9bc95c");
  };
  struct SswuPaper {
    static constexpr auto signs = Signs::paper;
    static constexpr auto z = element<6>("1", "1");
    /// The map's poles go to x = b / (pole a).
    static constexpr auto pole = element<6>("1", "1");
    /// A root of the norm of z over non_square.
    static constexpr auto z_root = element<6>(
        "d5e1c086ffe8016d063c6dad7a2fffc9072bb5785a686bc"
        "efeedc2e0124838bdccf325ee5d80be9902109f7dbc79812");
    static constexpr auto minus_a_over_b = element<6>(
        "315603a21205e20762fcd0e87794a1f9c9bce4461aea41e"
        "ca771e08f7d02d605cae32979fa6cc652741a6f4de9bc95c",
        "315603a21205e20762fcd0e87794a1f9c9bce4461aea41e"
        "ca771e08f7d02d605cae32979fa6cc652741a6f4de9bc95c");
  };
  struct Svdw {
    static constexpr auto signs = Signs::rfc;
    static constexpr auto z = element<6>(
        "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf"
        "6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaaa",
        "0");
    static constexpr auto c1 = element<6>("3", "4");
    static constexpr auto c2 = element<6>(
        "d0088f51cbff34d258dd3db21a5d66bb23ba5c279c2895f"
        "b39869507b587b120f55ffff58a9ffffdcff7fffffffd556",
        "0");
    static constexpr auto c3 = element<6>(
        "17c659cbf7ddb3946e9a7181da83ddfab"
        "76cea4ef9be25a23785f604d88280008b807fffffffbfffa",
        "be32ce5fbeed9ca374d38c0ed41eefd5"
        "bb675277cdf12d11bc2fb026c41400045c03fffffffdfffd");
    static constexpr auto c4 = element<6>(
        "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf"
        "6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaa7",
        "8ab05f8bdd54cde190937e76bc3e447cc27c3d6fbd7063f"
        "cd104635a790520c0a395554e5c6aaaa9354ffffffffe389");
  };
  struct SvdwPaper {
    static constexpr auto signs = Signs::paper;
    static constexpr auto u0 = element<6>(
        "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf"
        "6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaaa",
        "0");
    static constexpr auto f_u0 = element<6>("3", "4");
    static constexpr auto s = element<6>(
        "be32ce5fbeed9ca374d38c0ed41eefd5"
        "bb675277cdf12d11bc2fb026c41400045c03fffffffdfffd",
        "0");
    static constexpr auto x1_base = element<6>(
        "5f19672fdf76ce51ba69c6076a0f77ea"
        "ddb3a93be6f89688de17d813620a00022e01fffffffeffff",
        "0");
    static constexpr auto x3_factor = element<6>(
        "8ab05f8bdd54cde190937e76bc3e447cc27c3d6fbd7063f"
        "cd104635a790520c0a395554e5c6aaaa9354ffffffffe38e",
        "0");
  };
  static constexpr auto lift = Lift::random_point;
  /// 1 / (-3 (4 z^2 - 2 z - 1)) modulo r, in base |z|, lowest first.
  static constexpr auto lift_digits =
      std::array{std::uint64_t{0x245ab1445c67e4a8}, std::uint64_t{0x68ceff0e9d77c6f4},
                 std::uint64_t{0xb2ad673fa57be68a}, std::uint64_t{0x2c79d8de86d64096}};
};

}  // namespace pointmill::kernels::inline PM_TARGET
