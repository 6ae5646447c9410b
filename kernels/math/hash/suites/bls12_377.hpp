// The constants of hashing and of uniform encodings on bls12_377.
// Written by tools/derive_constants.py: change that, not this.
#pragma once

#include "kernels/math/curve/parameters/bls12_377.hpp"
#include "kernels/math/hash/suite.hpp"

namespace pointmill::kernels::inline PM_TARGET {

template <>
struct Suite<curves::bls12_377_g1> {
  using Hash = Sha256;
  static constexpr auto chunk_size = size_t{64};
  struct Isogenous {
    using Prime = curves::bls12_377_field;
    static constexpr auto degree = 1U;
    static constexpr auto a = element<6>(
        "1ae3a4617c510ea34b3c4687866d1616212919cefb9b37e"
        "860f40fde03873fc0a0bf847bffffff8b9857ffffffffff2");
    static constexpr auto b = element<6>("16");
  };
  struct Isogeny {
    static constexpr auto kernel =
        std::array{element<6>("13675e0bba29edd8c3355efa68b29557"
                              "8bda268f2e1bd8008a442f99200000010a11800000000004"),
                   element<6>("1")};
    static constexpr auto x_numerator =
        std::array{element<6>("d71d230be28875631d82e03650a49d8d116cf9807a89c7"
                              "8f79b117dd04a4000b85aea2180000004284600000000002"),
                   element<6>("142abb491d3ccb017193011c8be34a76c00cf558dce2156"
                              "48b1ce75b14a710022910be6480000008508c00000000001"),
                   element<6>("9b3af05dd14f6ec619aaf7d34594aab"
                              "c5ed1347970dec00452217cc900000008508c00000000002"),
                   element<6>("142abb491d3ccb014ac44505178f6ec539a237640b7ceab"
                              "573689a3cb86f600114885f32400000063c6900000000001")};
    static constexpr auto y_numerator =
        std::array{element<6>("142abb491d3ccb014ac44505178f6ec539a237640b7ceab"
                              "573689a3cb86f600114885f32400000063c68fffffffffff"),
                   element<6>("35c748c2f8a21d6af848e30c1b78229a46644922460e73"
                              "f6faf06c327b438084815848140000010a11800000000002"),
                   element<6>("d71d230be288756a6446249c205dced645709767bd81c8"
                              "63eb7f8d8e4f15003f5f407b84000000a64af00000000002"),
                   element<6>("17872fd54cc6ecd6d73a5085f0d2013b6de7eb4a0d6711d"
                              "3b14f5e9c2c81f001429f19baa0000007467a80000000001")};
  };
  struct Sswu {
    static constexpr auto signs = Signs::rfc;
    static constexpr auto z = element<6>("5");
    /// The map's poles go to x = b / (pole a).
    static constexpr auto pole = element<6>(
        "1ae3a4617c510eac63b05c06ca1493b1a22d9f300f5138f"
        "1ef3622fba094800170b5d44300000008508c00000000000");
    /// A root of the norm of z over non_square.
    static constexpr auto z_root = element<6>(
        "4630059e5fd9200575d0e552278a89da1f40fdf62334cd"
        "620d1860769e389d7db2d8ea700d82721691ea130ec6e39e");
    static constexpr auto minus_a_over_b = element<6>(
        "fe39b50e0bb88ac191c08cf9d653a12f155587de709b8f"
        "81f7472a1abd85a3257b0d2821745d17ef2268ba2e8ba2ea");
  };
  struct SswuArkworks {
    static constexpr auto signs = Signs::rfc;
    static constexpr auto z = element<6>(
        "1ae3a4617c510eac63b05c06ca1493b1a22d9f300f5138f"
        "1ef3622fba094800170b5d44300000008508bffffffffff6");
    /// The map's poles go to x = b / (pole a).
    static constexpr auto pole = element<6>(
        "1ae3a4617c510eac63b05c06ca1493b1a22d9f300f5138f"
        "1ef3622fba094800170b5d44300000008508bffffffffff6");
    /// A root of the norm of z over non_square.
    static constexpr auto z_root = element<6>(
        "169e4da22dddce5e2a14119a6960fe887004aad34f61ebc"
        "b4f66cd6440acb10a8f8194033c9b48332314fabeb80bbc0");
    static constexpr auto minus_a_over_b = element<6>(
        "fe39b50e0bb88ac191c08cf9d653a12f155587de709b8f"
        "81f7472a1abd85a3257b0d2821745d17ef2268ba2e8ba2ea");
  };
};

template <>
struct Suite<curves::bls12_377_g2> {
  using Hash = Sha256;
  static constexpr auto chunk_size = size_t{64};
  struct Isogenous {
    using Prime = curves::bls12_377_field;
    static constexpr auto degree = 2U;
    static constexpr auto a = element<6>(
        "152964189f4c623685ae0423eb10294ce6458c064f09320"
        "8504005b37d04d5d336dc9d66a97093f84d62e778f8c82be",
        "735c455387ab435839e5a5dbc1a30510070300f4becac7"
        "97642fe56985064e95f7d6521a1a6e71004047f835c1f957");
    static constexpr auto b = element<6>(
        "19e38372e0d4bf401d2fa5f2261e1e3fc95d51a3857fc23"
        "b1385d51ea9c973a89c22148a93dff96447700bf1c3aebac",
        "1579ddb5c1c595b7c08c3a3cef5626143c25757c6b67d"
        "0a2677b22fc0c890d8b2b1a17895d047a98c49047069f725");
  };
  struct Isogeny {
    static constexpr auto kernel =
        std::array{element<6>("dadc65db8f60cc8de2ed254c8da13bff2ee1b3e76ac7a5"
                              "618bd0f75a60b28b180c032968640cdcf7af1a72f9c4ce19",
                              "166b4174e36d626c0120935fa5290ec52014359ffe937e9"
                              "4d0325896667136503c6bbfa7578da947c0074ce7ae201b6"),
                   element<6>("a7c516498c0056e0a07052dcd188e6f7c8413f5a64df0"
                              "3022b132ac2c02f736ba46d9da6180da759b25bf55e3c47f",
                              "f8b0c80c3e1ed7063689f43e3c08c377fd516cc83d7192"
                              "1bfef1615e035d62016adb1c65404f36f12740a638ed0633"),
                   element<6>("1483b20a7441c73c5cd1609fc54eb2df5b5ec706903e172"
                              "760eba9d6935037d3818b952b48530277bb717239df994c0",
                              "340049687ba2d961f65b6f9356bafbe1e7c23c2960fe7b"
                              "8efe571c8b9c07a0ff5710703eed14e4b329eeb805c83fb1"),
                   element<6>("1576dd29bff335f0fe03e7d545c769316bb472024f7f955"
                              "60d2c6cc183dbc77378fc274ba46545c40375e5edb8ba0ab",
                              "189fb2b630c3ecc19112628480fb86ba7cecf21d526de8d"
                              "a9bf31cdfa72a12a744bb7d9aaaaa7594234155f35369892"),
                   element<6>("6b24c45c1b82502ce4dd813dba4681b92f4ec8a5e1ec92"
                              "dde11ccc125f5fdf494c35335266294f080329e65b5eb93b",
                              "12b9067c489e2e7101c96e4fb5173c30c118b5adbb7c3"
                              "9c96602174662f463e8ff734f4ed9fefedd382e28c94bb9b"),
                   element<6>("3d434f3132edb97eaa1a2dd5ffb107e555a5f2e9decdc7"
                              "ae2a12d27da7b22f3c8555b368103cb7999a23e4a66b1dc1",
                              "9d6b7c26b79f9eaf1024752869bda75325832b34b8670f"
                              "82f5b602d23138b86436e811b25d52935160a38f8f1b3d82"),
                   element<6>("6e3ff02e96b81db1a2afa123e20cf6e14f6f03c40b7e88"
                              "8e0a4e026346b9104d138a8f00bda538b6d9ddd89e1bf02d",
                              "3919283c7b408c11aa4270ef9d2db54e3d346993f74b7"
                              "dfcfef370790984c2f8d87f7b6366ab536a8dbf60df0c17e"),
                   element<6>("7f792b0212b6cf0fd82b8e112446205e597c1b7aa2fc7f"
                              "12bbed6e1bdb8e98a426713b8dfcacc163720b6a92bc99bc",
                              "699c245c990490f1c25eab4ace502bae8e7dc6c9270a2c"
                              "01ed2ce58b386bd18405ad609ea38b8fdb293d3129131e02"),
                   element<6>("14586cbdefd8e47e2eb94807cacf75f751c7e8bfdb28721"
                              "4133fa2595c69c050664ef6443147454ac08198bcc30300e",
                              "e41e40bca116eb99530b70a286796e2f98f32e7bc83f05"
                              "fc1cc5098b4f460e373c070d6bde3b3da50c5f14b3cbf94e"),
                   element<6>("8062067aee0a928605c9d8d7ac260444a76f39c9c6778d"
                              "0ae904e56cbdce1f5421bfd4cb2f517c8a4fbb7e618f8480",
                              "98f19f02ccb8ead4389712e37db4bb99e47fe91d16c1a2"
                              "b44b4f411600809224dcab7bf564b838039f221d5bf0d78e"),
                   element<6>("5f714a29ef329c2c59d9be69dc2f3ca08bbe4a6f13d5bc"
                              "0e5c7530cd0dcb3450586ee8098c5b34cde2c1028e11eec5",
                              "193bc2c5776a2ac135ec5888ced5390a16be74f1523e84e"
                              "d9f9cf33f2fa8e4ee0a9e56e27da8ef74da3568fd9026850"),
                   element<6>("1", "0")};
    static constexpr auto x_numerator =
        std::array{element<6>("113b0abb7ba48832ffb7aaaa7ce085078312d4bf0bf8882"
                              "e8f4a0a6e24d91b535b6c81277ad9369cacc733de5cf86d9",
                              "11e62d211119d8108bbf13b3b4b79a1aabbe2d600485810"
                              "9139667b300e5097370015d42782ca1bf7652dba1d4cac3c"),
                   element<6>("51a19546efd3c582ec16ee049bafb8ccbdd87d98f753e6"
                              "54e0b93ae62a627a6f610b30f76016baa8d18dc4677dc401",
                              "ddc3aac50aa5af86f8c1d31db787f4b6ac0262a8ea40c0"
                              "7d61389c2a70b06c51fb59520394e05c55c72e363b9607a1"),
                   element<6>("93198927f09c55a596756ab909a06ab3c0127be6538fb2"
                              "75f2b7b5bfaa1ab85b12a45ef345d628d5c6e69effd7e76a",
                              "2c02fb38b1440c7b2d4fae061763cd734c40b1eddf1ca9"
                              "552554d2859906f8d6290038a485a655f8178f99b1fe43e1"),
                   element<6>("19091208a40d61bd9a55359da28b532617da69a58addac3"
                              "5288930ccd5083166d791cc7dd3c6533e01f786000c532f7",
                              "cf913d369130273a81f982f469bc8fd98a8983af247d28"
                              "845d76729468a777836e1d3cdf1e1adea6b08566db5b514f"),
                   element<6>("181a36b975099a83b4773c6e62d93365d5fd3787c2b62d0"
                              "a315245f6226ab13cd462f731b73a436a598b34dc0ec58d0",
                              "deebd58f0234fa272439c69d9f0ed559b955d416256645"
                              "c2ab1857d988b49109ff460206e2b978d877fc9274fe4840"),
                   element<6>("10cd4f85b581fa9bbd614f001a2e64839a4635373187b57"
                              "373f17f77e11ea30ce505e6ebab860ee2aa46c9e6b327add",
                              "c1f11111a68f3346dfeb807985c61491498efd3439c5c7"
                              "a0b77e9d819a48be950e43c9f30cd21e5e439815a2ab6a9a"),
                   element<6>("1813ccf2b39896b88561d57592c5e7d7594146f9eb34185"
                              "2cdbc192e88792058059bd79b248c5b8c415d6149d51130a",
                              "eb958c5ed40e2b75a170536e42368207df82fcc26518f6"
                              "f83f40cea65efdd81dcc248290c660107e0a2d650a38d526"),
                   element<6>("a143ff2d94ba2d2322d63cb3769874b17c00fe76fff4b5"
                              "3fb5fa4744da3114899adaca240bde7d88357aa80b144bb1",
                              "a25054cd91b2b06cdad439cdf86265929d35738f09e759"
                              "a56164861f45586602c630ef182e9262f0413374b154dd20"),
                   element<6>("1f0a897c94b01589c9eb5cdd999c580c284f39c6fa6f2a"
                              "d0c569c3b219cc245484ed7310b858f980b2917508d94f59",
                              "5c56eb37beca858c993f39fbf09b73efbd98934b5b1d8d"
                              "e0c21fc75d20075e6d7720601832565b1823339bffc17a6d"),
                   element<6>("13a21ac110c90240e49de23070e86bcb64b8c500d8f9d79"
                              "2095a0a7f9133f4d8d94c518f9eb1359c8c82926e41d004c",
                              "18471a982b5d8d7756ff4971fbba3945be37cea5cda74e1"
                              "7674b76cbf527f8ae51a27236a95d815a4f36a2461df5b67"),
                   element<6>("380e386dce2ad72755e1d21461a3d33ce275b036c2a11a"
                              "755df7e948161f3318531311b8dfaad26a2b6af699e42f07",
                              "c86f279fd500d0594160f87a462ff89f4b0db7b7fe6bc"
                              "809871f11183f13235d343e0a8bae13c9f5791a2821ce8bf"),
                   element<6>("d73c34c8f904e327cd1fc22e8a90e04bed13e46eb98e3d"
                              "47d18cde142b9e0f3a03eaac69214acac03042aa9b9b6495",
                              "76ea3cf6b7185d7d6e3e73ac03a21b645e5aaee7a99dcc"
                              "ecc485620fdf64e7486c7b1e4f8b6e069240b7a1e76b0609"),
                   element<6>("ca983f9f6ea728c5b4bb9a6dc72d24ecab7833e1a8242b"
                              "f1a84140deb996176a8f7c7d6fe34fdb4660afd6dfa5fd74",
                              "7e4badbdba86487f1b87daccf8d14f62bcb01bca058d8e"
                              "318ad40ae8343a47d40f6b18af1e0bf9860eeb32db4f02aa"),
                   element<6>("1552beaa2371b711181b528b4ea3e801e3a71c2bc0bde70"
                              "a2babef6d5702ff12af4f5f2823599093d5485b94c873d36",
                              "11783b91dc5ce3d03283278116bb901408dc61ef8bad409"
                              "91144de2f3509787d83b566820fd315b558ccd76c9debd5d"),
                   element<6>("175374ccff26ce81965dce12856efd5cb587251e70a588e"
                              "2e4633110d65bf17f2991df664e727ebc65b42d74a938e4b",
                              "e75b2e26120b6428e51285251602a89ca9f865d444853a"
                              "c3527b940d7b218df89806e725ec52e75b92dfcf63616483"),
                   element<6>("ecfa3729a48226a477e72d4067aa372a29fa8943324495"
                              "f2f39f754bd1d114fc2d9c62453fde06e3272bf09faea06f",
                              "e95c673c49bda6dacee18f07327cee3902582326fbe658"
                              "d3e8cb15b40327b8b7c1b04e0160071f1e8c617361754705"),
                   element<6>("155dd556a15b55b766cc98f3455788f3ca450ac5c613b2e"
                              "1464b53f0e5412a626e423cf9dd5127edaa6deeaa5638f93",
                              "15ac434170f220d28273b44c48eca01f2cfaae20e23424"
                              "29ca6f3668e0825821a3d7f1227db23b1a7a36e7f8abf89e"),
                   element<6>("e785dde291472723e95d737c7bc0bb72a8125cfbd91b12"
                              "2beedd3f45dedefc1480e9350bbfb6a5ca2fb9ec905573fa",
                              "e01e2c8ab4ddf439c8d4028ccc68b13de8099e3aa7d512"
                              "0867366605682a4db4ec308cf07e043cf7256e35c23ecbc7"),
                   element<6>("4e2c05f403fa31d03e91053fb52a3fc12ae58977575f53"
                              "cd8a52b53d1067cc61de65daada7c7c1bf5bdb07f3719b14",
                              "18de34a92f81eba3a57d55a9d4bd5cf7da7b1794a0f9ece"
                              "37abd537ddcdb29edbb01aa88baef416408d34a227874c33"),
                   element<6>("e4a28f5d9cdcb181099868140cf3064cd573f892aceb79"
                              "e3df63546686df19a3164efedc851333bbe232be84e3e627",
                              "d31f8027ef5f6b916364d998dbc4640196191cf0ca44e2"
                              "c2c4825bf4babd706351d21f1f6177ee4c3f5d16928d059b"),
                   element<6>("602985c2bf7472638e59af721dc3e635d08ede15ad2308"
                              "4d54441a493d515ab9d727832a06110b8a5e4cdf978980d1",
                              "159cb19fac8df89c704efce7423d8965e1477606471d21f"
                              "77988cd744d0ea0938a85eb4a21d41a34c97d64a409f7314"),
                   element<6>("12f6020b2f6dc691f96e6a7c5e42a221a861c1b27223e30"
                              "adbb75022ff42f318e8d96e0a964dfcb9dd0d20fd3a7c247",
                              "1766ffa6c449787005d03e90251c271190a3c8e6db8383c"
                              "e2925b91c87ae29c989d503705ed7566fe5c7bfefb6902c6"),
                   element<6>("471dda72677bf4df7027fff15bb88083362b56b41dbbeb"
                              "3e3f9afed6c7fd9b8e03a7b66f7dde784cdb94ef12714ed1",
                              "b95429ba2726547f58f812d8516a9c7545fb43d2080d1b"
                              "154e4e8aaa689a378141fd28ad946cf12fef100e180c9762"),
                   element<6>("1ac99df3bf98db5235d2892b0f00a86db204cc8f367535d"
                              "37ff878fd945bcd6f4991d08e3d7598788e2f860c950d110",
                              "0")};
    static constexpr auto y_numerator =
        std::array{element<6>("19474819a519191689e0816c7f84b2a58a6a5aaf5adfd7f"
                              "b0204d8623f67c19e9a64d522ce4c963e32de8edfd367284",
                              "100e238102de877617418a44564d9379372b6f69c721b20"
                              "5c60af2e298bfa546a7c7a39883e433f947601b24266a306"),
                   element<6>("b58b352e8f9bc6162e40b4ab27f066cb71ed844e9b5e37"
                              "6cdef8e8be14e38d2f13392f19da19ca1faa758bbb083dc6",
                              "3293cacae9e6251abad8ac4d8263754f1301062d54ff72"
                              "1d183d201f9133db07341cd48c721d8b9ec40e41d4bd0db0"),
                   element<6>("dfec4d8ecb1cb0adbe13f68ccb2e070bcbf5ee3ee8328"
                              "cb6613a63a543c252ef4ecb525fbf65ca12f33b425da04d5",
                              "177fa15abb4e47ced85ae0765a6aef971131743de887073"
                              "556fe92f142b83a8355edc8544530ed7296a3e21c4f9828a"),
                   element<6>("17bbcf8bf3802b3f868ec94dcbb32a8b0cfd5f62daa2079"
                              "cf8370b487cf440c664863e710ffeafc40cf374a58263139",
                              "16f6e49903922180e44d4bc45aeb65f093fe4fad10cf295"
                              "83c3664cfbd76b9ca5b9a7ef2337a62cb2e45623cee7ced3"),
                   element<6>("c1fa03051d6150ed02ce658113c5b9de9232db80782740"
                              "741c13e95afb61ddc78d32e0af5fa67e2df4203ea7c7f720",
                              "1a20dfca20c821fa263e1b04009e6e0f5a373e665afe7f6"
                              "03f0bb9703ce6864cc9ce09aa1e2d694a16082973591eed7"),
                   element<6>("ed3c8528803a2e8ea1d51fbc40888c93aacdbabaf485d5"
                              "a8a037472849450ed254f2bf0876516c81b466d03adc0b37",
                              "e0b3c359ae53e4901f777b107add779bd384d8da8a46c0"
                              "2f044cbeb099743b6888cc191d97bd035de9136783ac7866"),
                   element<6>("108e5399fb0e462641e346430020b47260782a557c8476b"
                              "06aff3fa95b6251bfbd40dec8c213b3355c50a24b96d95d5",
                              "1aa7ad61ba7c96aaf8b72db59b48309bd72b50ec5781988"
                              "ba9a55a43b4e4a595e36aceec3a51a1804a788848e9f96cb"),
                   element<6>("b16e02b02354b93cbf74b3551a94aabd0acfea5d6f20c5"
                              "6eb2f46433003d2dc4225912600eda79dc7e3adf0702e763",
                              "ec85210b0e638ec662fc76335f470cbe21a165a66aad03"
                              "6058932f6d52e77f1b6e3269cce0432e1404b0810c053c2c"),
                   element<6>("c0b22a4dda3741b4fcd5b6c2abb9d2e8481ebd442e00d8"
                              "1865d70c8717d4c6c78a41e6f85c97b10fd010d8a966cbaa",
                              "1396ca7d90b82b12adcfcc5d81a850203097d56d9ef3538"
                              "1dc666cbaf594b4e033e6a525460e4ff6ba10bbf1afd94ce"),
                   element<6>("14c78f774a2896fa64a052004df6fb736bf806e662e9d70"
                              "97f589b0df03fee5aee9609407005296ea99b879fa0ab8ac",
                              "cd6467d031974a892ff5ecff9f2f8d46a53e6745001113"
                              "51806a15432a6cf8744725b9c101161d59c792807b253a3e"),
                   element<6>("1526589e372650ab85ccf35382db0e7cf5d02f0de09e848"
                              "caa73396338a01b9f6064695efe06eabef61098ea1c0c638",
                              "68acae9cd1355b5c9781656519838b804fbeeb960df4b"
                              "ff77dd2477ef674d7240676b62cb03a51326f8f47f14377e"),
                   element<6>("167a5b9940feddfc5ea3bae9c03a52e10fdb3b7055e547d"
                              "27fa804baab5c74796d2f1cf56675c664229ecd622f32ed3",
                              "44f0cdf3744beae8718ae72373f6a01838b210bf23bbc1"
                              "3d3522d5595f45980057324c394fdd5f4a588716b2c0cf2e"),
                   element<6>("1511bd492587501195e9a7df7360c8e8fe72d53b57cec62"
                              "eed296b202b156724087121691d7e7ac6d80656b40604602",
                              "51219c71bb96909a005e363c5ec60f36c77e407fcc05e8"
                              "01c3962f83566d18ae9ff4a658d0dd08e1d90de6c758bbe3"),
                   element<6>("48208860fc71ea0cb4a266e00c3ba02f8c272902831fc7"
                              "d0a26d4734eb1fde8d496dec19ef8b076fde5c77b534f4ff",
                              "6707d246dda7a0a59b2b054307653dca9144172aa62818"
                              "93bc9f681368f71325baca1eba0229dc19f9a7853088ca8c"),
                   element<6>("32a1895b110a91f8fb9e1bd01a312d28281131018a0ad"
                              "9470c3c3ea1952f63ce90112b8d5ea7bc933d4f1cb426abe",
                              "6fced059c7cb1819994a13bcb3d805cb1170eb16e35561"
                              "c90c1454c4af849c5eff11b66554ee507fec5c0ebc4eebf0"),
                   element<6>("182a668115cbca00c180b580798d261e58b4d2c140ccb68"
                              "342ee5a859b51af3076e871060c103c2a0b4ca8a80a43a08",
                              "458656746821dc18aacaf7533ef33077889590c4eb36a5"
                              "45e120d40c812dad8bf3c8b3425a427a0f58e49460a4f7f0"),
                   element<6>("1371823e71e71d670cd8509978788f70e4aa0ad9e88dd39"
                              "83c8b52a688c11865b8d1a183a82c866cebeaa40f4f87295",
                              "3fafdb6deb055c9eaa8a59bb2fafee94632d4c538c8837"
                              "cca7743fec86a8f9ce24bdbf3e34595d1bb9e43571cf2370"),
                   element<6>("da0900c121f7a9a289faa9bd55ceaffe9d93a38a2b089"
                              "0875289abe4a4491757eb96eebf7c2babb6169994d7eb414",
                              "faa7103de621a04fad6afeb3e1334e1fe69a19029bf77"
                              "e32833684a5e6c9f1a9fd6cbd6efdb6496b95fa4b20521f9"),
                   element<6>("df001ab5b668caa34f373dea333476adfb1243e35453af"
                              "80a6e66dabd825256f185763cb22112686723a50c47acaba",
                              "ffdc67df2a8983f611da939f6b81abc4db37ecbbdb4409"
                              "abf9e1eb6f763aaa51fce86f4ea92e4500079313a249d7a3"),
                   element<6>("2967da20443829494af8becbaac23650aab235202a7a20"
                              "e64e52e0bfa17d045a066167931e3dbd41d55eb956d2ed10",
                              "c7f02fdee5f78a0a03e3abe964cb50d03313df2c8fe42b"
                              "99d16f3af8a2a0bcc1a88449924ebe0acd21bd3ce63128fe"),
                   element<6>("13cac271335756e85815b2d299b18f25f34c16d33b8ff67"
                              "e923b74f5c468196cc31ab24a3a7ee56ab9e4e10676fc0eb",
                              "18a1b7092e497c2b1ce9e73f447618dcb50b43e20f61159"
                              "31833d0d1e79da6f3d728e4a1b651c0ff536cf2549919282"),
                   element<6>("d4ec1a90744458ece499140238ae77c1de76f242a8a05f"
                              "1482eb221783eead306e1ee6c15da37f4363df82b6cbfd56",
                              "7eee2877ada79fb65b13e1af4d49a98ac24dbe7965a7dd"
                              "9d4150274a31032ceb4a3a0aff0369ce7b15235d91cbbc25"),
                   element<6>("2b277ffeee377436109a9f871027362a333ae2d49c65c7"
                              "452be93c50a2220673b21006879b1fa9b10c5c5f0d933f38",
                              "9b2ffda579da5430137b22b26fdaa13f52ff11c13f4f88"
                              "fac0bfa0c30b5c1bb190d8728a60153ec7986dcd7dc5640b"),
                   element<6>("949aedd81f20923b0b0e5f5cbfc2c0cf7ba155ed488e75"
                              "6404f6adf9ad0c85e8bbe102a83693e805aff42b7f21617d",
                              "176910539df9c32d55b92b8f843c668db490d8905e108f1"
                              "8d1b136d45989a2d2ef4cfae817975c2729cc92032d905eb"),
                   element<6>("dd974b42d37d78da2e8761e99596fd113add085fc115b9"
                              "ca57a94c218b278addb80c8430bab38b8d53738fbb33b75c",
                              "163fb82f31df72b309c3422ad404ce953f5fb5292fe68cb"
                              "61b73100bc262a987e46299e183fc582cca8bc848dd7c621"),
                   element<6>("15d0fae7eabe20ca577fc60964b17e021e699c1f8ad28ec"
                              "ae4f3766dfcc924a5a89dfc48fa0945e9e650c45980affc3",
                              "16d1223b7d1b6311f2462306650b490d11b3772de34b66f"
                              "d06810fd3dc56e90d15382767477c4952d25d0da2656d6e1"),
                   element<6>("b34a5e0ece8efa676afb297e8a81b8c5af019a878bee19"
                              "7bc4ecfabfbdaa46da1ed1a51cf3b0f1ed90691dcfd2d594",
                              "164c4047b6cc6e62f7c7a00c215157206c7b50adfc52435"
                              "469ca2846701fd8857ca14c5ce17fde980afdf2b8ea58d2d"),
                   element<6>("167fdf7ff361330674041cc850f227daa736a1b450928a6"
                              "21273de03cb104998d76a529c84a9cd93a91ccde3cb4623d",
                              "18a6f2eb4840007bb2157cd6809ac05f522ae2e4047f77"
                              "f4de06732445c7f03290de120acdbfe3d4590edf09ac3d0c"),
                   element<6>("f8649870cd6866641205263c10df90d9ba3c8b56d8ceb1"
                              "78c4897ead46bc3be88ef7e0e31952dd1396ac6f7905b8c7",
                              "9a05a5b1cba4d191bc5098efa547c070297e57748416d8"
                              "386d72875a5cc5127d3a9109b88bb74bd7552b4eb3106175"),
                   element<6>("1378329c9fadb2e63f34a6f55ab5335ff1b5d913c2d7edb"
                              "bba48295caa230f00150d65d25dd44880cb562ca912495c9",
                              "e5f0b2d55f8713e807c8fb1f96f13e0b5caa3de8607f04"
                              "bd93a7260e3d8810a48860a9626c7b4a424bdaad21741308"),
                   element<6>("11386a65a011fb28d612fbc7d0f76b2dec1330512b504f5"
                              "41d09517a0cc00f0f49b6fc1fa52a8725965385dbae1f4b8",
                              "170632bca9a590287a0ffac955344cc8f15e59118f03adb"
                              "f86e07bb82f5bb76cfb7fbf1e42a1eb384ff9c11f21b910c"),
                   element<6>("ded86746533417ce10e14535b4811d2246eae38429763e"
                              "4427ffa9dd12120df30c8c36497d089a06066626724c6cac",
                              "40ad9ca1fa683544a978c718fae74751b37a5dac2b57dc"
                              "ac813479f9ebb387e9ac1eafb90b12483b5282391738f286"),
                   element<6>("dfda607fa565d6becc5842deda97367bbf14db84a0cae"
                              "4783dfb89d2ea2ccedefca2ec5883577294bba68a29815d6",
                              "137601d38808323444ab0018632b9e567be332256b624b8"
                              "ce929756c42eab72fca278590b52071b38b711be22f5b0d5"),
                   element<6>("13dec721e4606cc9691488c3d003366a1462ba6a713277d"
                              "e0503f1131d1d61fab5c79cba5bb7332c6abc80435464be0",
                              "0")};
  };
  struct Sswu {
    static constexpr auto signs = Signs::rfc;
    static constexpr auto z = element<6>("c", "1");
    /// The map's poles go to x = b / (pole a).
    static constexpr auto pole = element<6>("c", "1");
    /// A root of the norm of z over non_square.
    static constexpr auto z_root = element<6>(
        "1a2db627bda9b90c30195efa73de49f313c65ce982e7ad7"
        "1d3a7d103c7fc0f92b23607e499bedf3de9483b498586e2a");
    static constexpr auto minus_a_over_b = element<6>(
        "1a6f29fb5487f60eb9d16f2df63b5fe110eef95225bbb84"
        "4e15f439aecff263518a0a6a6adb8b99170e6098561af1c0",
        "974a2e6e94e914753441c63f46855818f6ea6d421cd837"
        "4d97d90ed427d18de115e3798a97487cf1dc3d3d75cf7e19");
  };
};

}  // namespace pointmill::kernels::inline PM_TARGET
