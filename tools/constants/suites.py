"""BLS12-381's hash suites: the isogenous curves, both isogenies, and Elligator Squared's lifts."""

from __future__ import annotations

from dataclasses import dataclass
from functools import reduce
from operator import mul

from . import cpp
from .algebra import Curve, Element, Field, Finite, Point, Polynomial, finite, require
from .groups import curve_of, eleven_torsion, generator_of, psi
from .seeds import BLS12_381 as SEED


@dataclass(frozen=True)
class Isogeny:
    """(x, y) -> (x_numerator / kernel^2, y y_numerator / kernel^3), onto `target`."""

    target: Curve
    kernel: Polynomial
    x_numerator: Polynomial
    y_numerator: Polynomial

    def __call__(self, point: Point) -> Finite:
        x, y = finite(point)
        d = self.kernel(x)
        return self.x_numerator(x) / (d * d), y * self.y_numerator(x) / (d * d * d)

    def scaled(self, u: Element) -> Isogeny:
        """Followed by (x, y) -> (u^2 x, u^3 y)."""
        target = Curve(self.target.a * u**4, self.target.b * u**6)
        return Isogeny(target, self.kernel, self.x_numerator * u**2, self.y_numerator * u**3)

    def struct(self, name: str) -> str:
        parts = {
            "kernel": self.kernel,
            "x_numerator": self.x_numerator,
            "y_numerator": self.y_numerator,
        }
        members = [cpp.member(key, cpp.elements(part.terms)) for key, part in parts.items()]
        return cpp.struct(f"struct {name}", members)


def velu(curve: Curve, roots: list[Element]) -> Isogeny:
    """The isogeny of odd degree whose kernel has these x-coordinates."""
    field = curve.b.field

    def vanishing(xs: list[Element]) -> Polynomial:
        return reduce(mul, (Polynomial((-x, field(1))) for x in xs), Polynomial((field(1),)))

    kernel = vanishing(roots)
    numerator = vanishing([field(0)]) * kernel * kernel
    a, b = curve.a, curve.b
    for k in roots:
        t, u = (k * k * 3 + curve.a) * 2, curve.right_side(k) * 4
        others = vanishing([x for x in roots if x != k])
        numerator += Polynomial((u - t * k, t)) * others * others
        a, b = a - t * 5, b - (u + k * t) * 7
    slope = numerator.derivative() * kernel + numerator * kernel.derivative() * -2
    return Isogeny(Curve(a, b), kernel, numerator, slope)


def isogenies(
    degree: int, kernel: list[Element], rest: list[Element], round_trip: int
) -> list[Isogeny]:
    """V: E -> E' with this kernel, and the map back, which with V makes [round_trip].

    `rest` are the x-coordinates of another subgroup of E of the kernel's order.
    """
    curve, generator = curve_of(SEED, degree), generator_of(SEED, degree)
    field = curve.b.field
    dual = velu(curve, kernel)
    back = velu(dual.target, [dual((x, field(0)))[0] for x in rest]).scaled(field(1) / round_trip)
    require(back.target == curve, "the isogeny ends on E")
    require(back(dual(generator)) == curve.times(round_trip, generator), "the isogenies are dual")
    return [dual, back]


def suite_struct(degree: int, z: Element, maps: list[Isogeny], lift: list[str]) -> str:
    dual, back = maps
    isogenous = dual.target
    require(not z.is_square(), "Z is not a square")
    base = Field(SEED.p, SEED.i_squared)
    z_root = (base(z.norm() if degree == 2 else z.c0) / SEED.i_squared).sqrt()
    curve_members = [
        f"using Prime = curves::{SEED.name}_field;",
        cpp.member("degree", f"{degree}U"),
        cpp.member("a", cpp.element(isogenous.a)),
        cpp.member("b", cpp.element(isogenous.b)),
    ]
    return cpp.struct(
        f"template <>\nstruct Suite<curves::{SEED.name}_g{degree}>",
        [
            cpp.struct("struct Isogenous", curve_members),
            cpp.member("z", cpp.element(z)),
            cpp.member("z_root", cpp.element(z_root), "A root of the norm of z over non_square."),
            cpp.member("minus_a_over_b", cpp.element(-isogenous.a / isogenous.b)),
            back.struct("Isogeny"),
            dual.struct("DualIsogeny"),
            *lift,
        ],
    )


def g1_suite() -> str:
    curve, z, r = curve_of(SEED, 1), SEED.z, SEED.r
    field = curve.b.field
    kernel, rest = (
        [finite(curve.times(k, q))[0] for k in range(1, 6)] for q in eleven_torsion(SEED)
    )
    maps = isogenies(1, kernel, rest, 11)
    isogenous = maps[0].target
    factor = (1 - z) // 11
    require(factor * z**4 * (z + 1) ** 2 * 11 * (1 - z) % r == 1, "the lift undoes decoding")

    orders = 11 * (1 - z), (1 - z) // 33
    basis = [
        finite(isogenous.times(scale, isogenous.lift(field(x))))
        for scale, x in ((r, 2), (363 * r, 3))
    ]
    require(orders[0] * orders[1] == SEED.cofactor(1), "the torsion basis has the cofactor's size")
    for point, order in zip(basis, orders, strict=True):
        require(isogenous.times(order, point) is None, "the order kills the basis point")
        for prime in (3, 11, 10177, 859267, 52437899):
            is_exact = order % prime or isogenous.times(order // prime, point)
            require(bool(is_exact), "no smaller number does")
    lift = [
        cpp.member("lift_factor", cpp.word(factor), "(1 - z) / 11."),
        cpp.member(
            "torsion_basis",
            cpp.elements(c for point in basis for c in point),
            "x, y, x, y: generators of the cofactor part of the isogenous curve.",
        ),
        cpp.member("torsion_orders", cpp.array(cpp.integer(order, 2) for order in orders)),
    ]
    return suite_struct(1, field(11), maps, lift)


def g2_suite() -> str:
    curve, z, r = curve_of(SEED, 2), SEED.z, SEED.r
    field = curve.b.field
    maps = isogenies(2, [field(2, -2)], [field(0)], -3)
    n = pow(-3 * (4 * z * z - 2 * z - 1), -1, r)
    digits = [n // abs(z) ** k % abs(z) for k in range(4)]
    generator = generator_of(SEED, 2)
    require(psi(SEED, generator) == curve.times(-abs(z), generator), "[|z|] = -psi on G2")
    lift = cpp.member(
        "lift_digits",
        cpp.array(map(cpp.word, digits)),
        "1 / (-3 (4 z^2 - 2 z - 1)) modulo r, in base |z|, lowest first.",
    )
    return suite_struct(2, field(-2, -1), maps, [lift])
