// The prime and the order of each curve over a prime field.
// Written by tools/derive_constants.py: change that, not this.
#pragma once

#include <string_view>

namespace pointmill::moduli {

/// The fields of `GroupInfo` that a curve's groups share.
struct Curve {
  std::string_view name;
  std::string_view field_prime;
  std::string_view order;
};

inline constexpr Curve bls12_381{
    "bls12-381",
    "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf"
    "6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab",
    "73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001"};

inline constexpr Curve bls12_377{
    "bls12-377",
    "01ae3a4617c510eac63b05c06ca1493b1a22d9f300f5138f"
    "1ef3622fba094800170b5d44300000008508c00000000001",
    "12ab655e9a2ca55660b44d1e5c37b00159aa76fed00000010a11800000000001"};

inline constexpr Curve bn254{"bn254",
                             "30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47",
                             "30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001"};

inline constexpr Curve bls12_377_kef{
    "bls12-377-kef",
    "016c06316cabdde5b00fdb45ba6a5ba3484e34c52377be48"
    "86858d90a5426e595e6f3b3fd8f94772366dd48007aaaaab",
    "10b392a66821715b61cc16222373e51032deb308a6575eae0f87c68e3e000001"};

inline constexpr Curve bls12_376_kef{
    "bls12-376-kef",
    "00ea4ce6919c7e9da513d75a5627c38344bcd510d6c9940f"
    "5ed48752a49ef938f617216eb1f402881353681caaaaaaab",
    "0c734c9428876f0384334fc1cb852a71933b8f2c9102a034f0707e4c00000001"};

inline constexpr Curve secp256k1{
    "secp256k1", "fffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc2f",
    "fffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141"};

inline constexpr Curve p256{"p256",
                            "ffffffff00000001000000000000000000000000ffffffffffffffffffffffff",
                            "ffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551"};

inline constexpr Curve curve25519{
    "curve25519", "7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed",
    "1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed"};

inline constexpr Curve pallas{"pallas",
                              "40000000000000000000000000000000224698fc094cf91b992d30ed00000001",
                              "40000000000000000000000000000000224698fc0994a8dd8c46eb2100000001"};

inline constexpr Curve vesta{"vesta",
                             "40000000000000000000000000000000224698fc0994a8dd8c46eb2100000001",
                             "40000000000000000000000000000000224698fc094cf91b992d30ed00000001"};

}  // namespace pointmill::moduli
