"""Each group's hash suite: its maps, and what Elligator Squared needs to lift a point."""

from . import conventions, cpp, maps, plain_curves
from .algebra import Curve, Element, Field, Polynomial, finite, require
from .groups import curve_of, eleven_torsion, generator_of, psi
from .isogenies import dual_pair, velu
from .seeds import BLS12_377, BLS12_381, BN254, CURVE25519, P256, SECP256K1


def suite(group: str, chunk_size: int, members: list[str], hash_name: str = "Sha256") -> str:
    head = [f"using Hash = {hash_name};", cpp.member("chunk_size", f"size_t{{{chunk_size}}}")]
    return cpp.struct(f"template <>\nstruct Suite<curves::{group}>", head + members)


def paper_maps(curve: Curve, isogenous: Curve, z: Element, xi: Element, u0: int) -> list[str]:
    return [
        maps.sswu("Sswu", isogenous, z),
        maps.sswu("SswuPaper", isogenous, xi, paper_signs=True),
        maps.svdw(curve, z.field(u0)),
        maps.svdw_paper(curve, z.field(u0)),
    ]


def bls12_381_g1() -> str:
    curve, z, r = curve_of(BLS12_381, 1), BLS12_381.z, BLS12_381.r
    field = curve.b.field
    kernel, rest = (
        [finite(curve.times(k, q))[0] for k in range(1, 6)] for q in eleven_torsion(BLS12_381)
    )
    dual, back = dual_pair(curve, kernel, rest, 11)
    isogenous = dual.target
    factor = (1 - z) // 11
    require(factor * z**4 * (z + 1) ** 2 * 11 * (1 - z) % r == 1, "the lift undoes decoding")

    orders = 11 * (1 - z), (1 - z) // 33
    basis = [
        finite(isogenous.times(scale, isogenous.lift(field(x))))
        for scale, x in ((r, 2), (363 * r, 3))
    ]
    require(orders[0] * orders[1] == BLS12_381.cofactor(1), "the basis has the cofactor's size")
    for point, order in zip(basis, orders, strict=True):
        require(isogenous.times(order, point) is None, "the order kills the basis point")
        for prime in (3, 11, 10177, 859267, 52437899):
            is_exact = order % prime or isogenous.times(order // prime, point)
            require(bool(is_exact), "no smaller number does")
    members = [
        *maps.isogenous_members(BLS12_381.name, back, dual),
        *paper_maps(curve, isogenous, field(11), field(-1), -3),
        cpp.member("lift", "Lift::torsion_basis"),
        cpp.member("lift_factor", cpp.word(factor), "(1 - z) / 11."),
        cpp.member(
            "torsion_basis",
            cpp.elements(c for point in basis for c in point),
            "x, y, x, y: generators of the cofactor part of the isogenous curve.",
        ),
        cpp.member("torsion_orders", cpp.array(cpp.integer(order, 2) for order in orders)),
    ]
    return suite("bls12_381_g1", 64, members)


def bls12_381_g2() -> str:
    curve, z, r = curve_of(BLS12_381, 2), BLS12_381.z, BLS12_381.r
    field = curve.b.field
    dual, back = dual_pair(curve, [field(2, -2)], [field(0)], -3)
    n = pow(-3 * (4 * z * z - 2 * z - 1), -1, r)
    generator = generator_of(BLS12_381, 2)
    require(psi(BLS12_381, generator) == curve.times(-abs(z), generator), "[|z|] = -psi on G2")
    members = [
        *maps.isogenous_members(BLS12_381.name, back, dual),
        *paper_maps(curve, dual.target, field(-2, -1), field(1, 1), -1),
        cpp.member("lift", "Lift::random_point"),
        cpp.member(
            "lift_digits",
            cpp.array(cpp.word(n // abs(z) ** k % abs(z)) for k in range(4)),
            "1 / (-3 (4 z^2 - 2 z - 1)) modulo r, in base |z|, lowest first.",
        ),
    ]
    return suite("bls12_381_g2", 64, members)


def parse(field: Field, block: str) -> list[Element]:
    numbers = [int(line, 16) for line in block.split()]
    return [field(*numbers[i : i + field.degree]) for i in range(0, len(numbers), field.degree)]


def bls12_377(degree: int) -> str:
    curve = curve_of(BLS12_377, degree)
    field = curve.b.field
    a, b, *kernel = parse(field, (conventions.BLS12_377_G1, conventions.BLS12_377_G2)[degree - 1])
    isogenous = Curve(a, b)
    back = velu(isogenous, Polynomial((*kernel, field(1))))
    back = back.onto(curve, conventions.BLS12_377_SCALES[degree - 1])
    zs = {"Sswu": field(5), "SswuArkworks": field(-11)} if degree == 1 else {"Sswu": field(12, 1)}
    members = [maps.sswu(name, isogenous, z) for name, z in zs.items()]
    return suite(f"bls12_377_g{degree}", 64, maps.isogenous_members(BLS12_377.name, back) + members)


def bn254(degree: int) -> str:
    curve = curve_of(BN254, degree)
    return suite(f"bn254_g{degree}", 48, [maps.svdw(curve, curve.b.field(1))])


def secp256k1() -> str:
    curve = plain_curves.curve_of(SECP256K1)
    field = curve.b.field
    dual, back = dual_pair(curve, [field(840) / conventions.SECP256K1_ISOGENOUS_A], [field(0)], 3)
    sqrt_minus_3 = field(pow(-3, (SECP256K1.p + 1) // 4, SECP256K1.p))
    members = [
        *maps.isogenous_members(SECP256K1.name, back, dual),
        maps.sswu("Sswu", dual.target, field(-11)),
        cpp.member("lift", "Lift::dual_isogeny"),
        cpp.member("lift_multiplier", cpp.integer(pow(3, -1, SECP256K1.r), 4), "1 / 3 modulo r."),
        cpp.member(
            "swift_cube_roots",
            cpp.elements((root - 1) / field(2) for root in (sqrt_minus_3, -sqrt_minus_3)),
            "(sqrt(-3) - 1) / 2 and its square, where sqrt(-3) is itself a square.",
        ),
        cpp.member("swift_half", cpp.element(field(1) / field(2))),
    ]
    return suite("secp256k1", 48, members)


def p256() -> str:
    curve = plain_curves.curve_of(P256)
    members = [
        "using Isogenous = curves::p256;",
        maps.sswu("Sswu", curve, curve.b.field(-10)),
        cpp.member("lift", "Lift::identity"),
    ]
    return suite("p256", 48, members)


def curve25519() -> str:
    curve = plain_curves.curve_of(CURVE25519)
    torsion = (curve.times(CURVE25519.r, point) for point in curve.points())
    generator = next(point for point in torsion if curve.times(4, point))
    members = [
        "using Isogenous = curves::curve25519;",
        cpp.member("montgomery_a", cpp.element(curve.b.field(CURVE25519.montgomery_a))),
        cpp.member("lift", "Lift::low_order"),
        cpp.member(
            "low_order",
            cpp.elements(c for k in range(1, 8) for c in finite(curve.times(k, generator))),
            "x and y of the seven finite points whose order divides 8.",
        ),
    ]
    return suite("curve25519", 48, members, "Sha512")


def all_suites() -> dict[str, list[str]]:
    return {
        "bls12_381": [bls12_381_g1(), bls12_381_g2()],
        "bls12_377": [bls12_377(1), bls12_377(2)],
        "bn254": [bn254(1), bn254(2)],
        "secp256k1": [secp256k1()],
        "p256": [p256()],
        "curve25519": [curve25519()],
    }
