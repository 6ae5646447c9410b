"""What defines each curve. Everything else is derived from this."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Generator:
    """A conventional generator: the coefficients of x, and the parity of y's first one."""

    x: tuple[int, ...]
    y_is_odd: bool


@dataclass(frozen=True)
class Twist:
    """The twist that carries G2: b' = b xi^power."""

    xi: tuple[int, int]
    power: int
    generator: Generator


@dataclass(frozen=True)
class Seed:
    name: str
    family: str  # "bls12" or "bn"
    z: int
    b: int
    i_squared: int = -1
    generator: Generator | None = None  # None: the first point that clears to a finite one
    twist: Twist | None = None
    arkworks_uses_zcash: bool = False
    # Step 1 of Algorithm 1, and the least prime left in the cofactor after it.
    tate_filter: str = "none"
    tate_least_prime: int = 1

    @property
    def r(self) -> int:
        z = self.z
        if self.family == "bn":
            return 36 * z**4 + 36 * z**3 + 18 * z**2 + 6 * z + 1
        return z**4 - z**2 + 1

    @property
    def p(self) -> int:
        if self.family == "bn":
            return self.r + 6 * self.z**2
        return (self.z - 1) ** 2 // 3 * self.r + self.z

    def cofactor(self, degree: int) -> int:
        z = self.z
        if self.family == "bn":
            return 1 if degree == 1 else 2 * self.p - self.r
        if degree == 1:
            return (z - 1) ** 2 // 3
        return (z**8 - 4 * z**7 + 5 * z**6 - 4 * z**4 + 6 * z**3 - 4 * z**2 - 4 * z + 13) // 9


@dataclass(frozen=True)
class PlainSeed:
    """A curve without a pairing: y^2 = x^3 + a x + b, or y^2 = x^3 + montgomery_a x^2 + x."""

    name: str
    p: int
    r: int
    generator: Generator
    a: int = 0
    b: int = 0
    montgomery_a: int = 0
    cofactor: int = 1
    i_squared: int = -1  # -1 where that is not a square, and otherwise any small non-square


BLS12_381 = Seed(
    "bls12_381",
    "bls12",
    z=-0xD201000000010000,
    b=4,
    generator=Generator(
        (
            int(
                "17F1D3A73197D7942695638C4FA9AC0FC3688C4F9774B905"
                "A14E3A3F171BAC586C55E83FF97A1AEFFB3AF00ADB22C6BB",
                16,
            ),
        ),
        y_is_odd=True,
    ),
    twist=Twist(
        (1, 1),
        1,
        Generator(
            (
                int(
                    "24AA2B2F08F0A91260805272DC51051C6E47AD4FA403B02"
                    "B4510B647AE3D1770BAC0326A805BBEFD48056C8C121BDB8",
                    16,
                ),
                int(
                    "13E02B6052719F607DACD3A088274F65596BD0D09920B61A"
                    "B5DA61BBDC7F5049334CF11213945D57E5AC7D055D042B7E",
                    16,
                ),
            ),
            y_is_odd=True,
        ),
    ),
    arkworks_uses_zcash=True,
    tate_filter="orders_3_11",
    tate_least_prime=10177,
)

BLS12_377 = Seed(
    "bls12_377",
    "bls12",
    z=0x8508C00000000001,
    b=1,
    i_squared=-5,
    generator=Generator(
        (
            int(
                "8848DEFE740A67C8FC6225BF87FF5485951E2CAA9D41BB"
                "188282C8BD37CB5CD5481512FFCD394EEAB9B16EB21BE9EF",
                16,
            ),
        ),
        y_is_odd=False,
    ),
    twist=Twist(
        (0, 1),
        -1,
        Generator(
            (
                int(
                    "18480BE71C785FEC89630A2A3841D01C565F071203E5031"
                    "7EA501F557DB6B9B71889F52BB53540274E3E48F7C005196",
                    16,
                ),
                int(
                    "EA6040E700403170DC5A51B1B140D5532777EE6651CECB"
                    "E7223ECE0799C9DE5CF89984BFF76FE6B26BFEFA6EA16AFE",
                    16,
                ),
            ),
            y_is_odd=True,
        ),
    ),
    tate_least_prime=2,
)
BN254 = Seed(
    "bn254",
    "bn",
    z=4965661367192848881,
    b=3,
    generator=Generator((0x1,), y_is_odd=False),
    twist=Twist(
        (9, 1),
        -1,
        Generator(
            (
                0x1800DEEF121F1E76426A00665E5C4479674322D4F75EDADD46DEBD5CD992F6ED,
                0x198E9393920D483A7260BFB731FB5D25F1AA493335A9E71297E485B7AEF312C2,
            ),
            y_is_odd=False,
        ),
    ),
)

CURVES = (
    BLS12_381,
    BLS12_377,
    BN254,
    Seed(
        "bls12_377_kef",
        "bls12",
        z=-0x816163471F000001,
        b=1,
        tate_filter="orders_2_3",
        tate_least_prime=1553806976791259819,
    ),
    Seed(
        "bls12_376_kef",
        "bls12",
        z=-0x78383F2600000001,
        b=1,
        tate_filter="orders_2_3",
        tate_least_prime=1443790552614742699,
    ),
)

SECP256K1 = PlainSeed(
    "secp256k1",
    p=2**256 - 2**32 - 977,
    r=0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEBAAEDCE6AF48A03BBFD25E8CD0364141,
    generator=Generator(
        (0x79BE667EF9DCBBAC55A06295CE870B07029BFCDB2DCE28D959F2815B16F81798,), y_is_odd=False
    ),
    b=7,
)
P256 = PlainSeed(
    "p256",
    p=2**256 - 2**224 + 2**192 + 2**96 - 1,
    r=0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551,
    generator=Generator(
        (0x6B17D1F2E12C4247F8BCE6E563A440F277037D812DEB33A0F4A13945D898C296,), y_is_odd=True
    ),
    a=-3,
    b=0x5AC635D8AA3A93E7B3EBBD55769886BC651D06B0CC53B0F63BCE3C3E27D2604B,
)
CURVE25519 = PlainSeed(
    "curve25519",
    p=2**255 - 19,
    r=2**252 + 0x14DEF9DEA2F79CD65812631A5CF5D3ED,
    generator=Generator((9,), y_is_odd=True),
    montgomery_a=486662,
    cofactor=8,
    i_squared=2,
)

# Each one's order is the other's prime, and each generator is (-1, 2).
PASTA_P = 2**254 + 0x224698FC094CF91B992D30ED00000001
PASTA_Q = 2**254 + 0x224698FC0994A8DD8C46EB2100000001
PASTA_GENERATOR = Generator((-1,), y_is_odd=False)
PALLAS = PlainSeed("pallas", p=PASTA_P, r=PASTA_Q, generator=PASTA_GENERATOR, b=5, i_squared=5)
VESTA = PlainSeed("vesta", p=PASTA_Q, r=PASTA_P, generator=PASTA_GENERATOR, b=5, i_squared=5)

PLAIN_CURVES = (SECP256K1, P256, CURVE25519, PALLAS, VESTA)

# Small enough to test exhaustively: cofactors 3 and 12.
TOY_CURVES = (
    Seed("toy_odd", "bls12", z=4, b=7),
    Seed("toy_even", "bls12", z=-5, b=1, tate_filter="orders_2_3", tate_least_prime=2),
)
