"""Each group's parameters, checked against the equations that define them."""

from fractions import Fraction
from itertools import count
from math import gcd

from . import cpp
from .algebra import Curve, Element, Field, Finite, Point, finite, require, split_twos
from .root_chains import in_slots, root_chain
from .seeds import PlainSeed, Seed

# These two are fixed in kernels/math/msm/scalars.hpp.
GLV_PRECISION = 320
GLV_HALF_BITS = 127


def curve_of(seed: Seed, degree: int) -> Curve:
    field = Field(seed.p, seed.i_squared, degree)
    b = field(seed.b)
    if degree == 2 and seed.twist:
        b *= field(*seed.twist.xi) ** seed.twist.power
    return Curve(field(0), b)


def generator_of(seed: Seed, degree: int) -> Finite:
    curve = curve_of(seed, degree)
    field = curve.b.field
    given = seed.twist.generator if degree == 2 and seed.twist else seed.generator
    if given:
        x, y = curve.lift(field(*given.x))
        return x, -y if given.y_is_odd else y
    lifts = (curve.lift(x) for x in map(field, count(1)) if curve.right_side(x).is_square())
    small = ((x, y if 2 * y.c0 < seed.p else -y) for x, y in lifts)
    return next(filter(None, (curve.times(1 - seed.z, point) for point in small)))


def eigenvalue(seed: Seed) -> int:
    """A primitive cube root of 1 modulo r."""
    z = seed.z
    value = 36 * z**3 + 18 * z**2 + 6 * z + 1 if seed.family == "bn" else -(z**2)
    require((value**2 + value + 1) % seed.r == 0, "lambda^2 + lambda + 1 = 0")
    return value % seed.r


def beta_member(curve: Curve, generator: Finite, root: int) -> str:
    """`root` is lambda, the endomorphism's eigenvalue."""
    x, y = generator
    image = finite(curve.times(root, generator))
    beta = image[0] / x
    require(image[1] == y and beta**3 == x.field(1) and beta.c1 == 0, "[lambda]P = (beta x, y)")
    in_prime_field = Field(x.field.p, x.field.i_squared)(beta.c0)
    return cpp.member(
        "beta", cpp.element(in_prime_field), "(beta x, y) = [lambda](x, y) on the group."
    )


def psi_factors(seed: Seed) -> tuple[Element, Element]:
    c = curve_of(seed, 2).b / seed.b
    return c ** ((1 - seed.p) // 3), c ** ((1 - seed.p) // 2)


def psi(seed: Seed, point: Point) -> Finite:
    (x, y), (x_factor, y_factor) = finite(point), psi_factors(seed)
    return x.conjugate() * x_factor, y.conjugate() * y_factor


def glv_lattice(r: int, root: int) -> tuple[tuple[int, int], tuple[int, int]]:
    """A reduced basis of the pairs (a, b) with a + b root = 0 modulo r, by Lagrange's method."""
    u, v = (r, 0), (-root, 1)
    while True:
        q = round(Fraction(u[0] * v[0] + u[1] * v[1], v[0] ** 2 + v[1] ** 2))
        u, v = v, (u[0] - q * v[0], u[1] - q * v[1])
        if v[0] ** 2 + v[1] ** 2 >= u[0] ** 2 + u[1] ** 2:
            return u, v


def glv_halves_fit(r: int, root: int) -> bool:
    u, v = glv_lattice(r, root)
    worst_rounding = Fraction(1, 2) + Fraction(r, 2**GLV_PRECISION)
    longest = max(abs(u[axis]) + abs(v[axis]) for axis in range(2))
    return longest * worst_rounding < 1 << GLV_HALF_BITS


def glv_members(r: int, root: int) -> list[str]:
    require(glv_halves_fit(r, root), "both halves of a scalar are short")
    u, v = glv_lattice(r, root)
    determinant = u[0] * v[1] - u[1] * v[0]
    require(abs(determinant) == r, "the basis spans the lattice")
    # (1, 0) = share[0] u + share[1] v. Turning a vector round makes its share positive.
    shares = Fraction(v[1], determinant), Fraction(-u[1], determinant)
    basis = [w if s >= 0 else (-w[0], -w[1]) for w, s in zip((u, v), shares, strict=True)]
    return [
        cpp.member(
            "glv_basis",
            cpp.array(cpp.integer(entry, 2) for vector in basis for entry in vector),
            "a0, b0, a1, b1 modulo 2^128, with a + b lambda = 0 modulo r.",
        ),
        cpp.member(
            "glv_shares",
            cpp.array(cpp.integer(round(abs(s) * 2**GLV_PRECISION), 4) for s in shares),
            f"The coordinates of (2^{GLV_PRECISION}, 0) in that basis.",
        ),
    ]


def eleven_torsion(seed: Seed) -> list[Finite]:
    """The basis Q, Q' of E[11] on BLS12-381."""
    curve = curve_of(seed, 1)
    scale = (1 - seed.z) * seed.r // 11
    basis = [finite(curve.times(scale, curve.lift(curve.b.field(x)))) for x in (4, 5)]
    require(all(curve.times(11, q) is None for q in basis), "Q and Q' have order 11")
    require(all(curve.times(k, basis[0]) != basis[1] for k in range(11)), "they are independent")
    return basis


def miller_lines(curve: Curve, q: Finite) -> list[Element]:
    multiple = {k: finite(curve.times(k, q)) for k in (1, 2, 4, 5)}
    values = []
    for i, j in ((1, 1), (2, 2), (4, 1), (5, 5)):
        slope = curve.slope(multiple[i], multiple[j])
        values += [slope, multiple[i][1] - slope * multiple[i][0]]
    return values + [multiple[k][0] for k in (2, 4, 5)]


def tate_members(seed: Seed, degree: int) -> list[str]:
    kind, least = (seed.tate_filter, seed.tate_least_prime) if degree == 1 else ("none", 1)
    members = [
        cpp.member("tate_filter", f"TateFilter::{kind}"),
        cpp.member("tate_coefficient_bits", f"{least.bit_length() - 1}U"),
    ]
    if kind == "orders_3_11":
        lines = [v for q in eleven_torsion(seed) for v in miller_lines(curve_of(seed, 1), q)]
        members.append(
            cpp.member("miller_lines", cpp.elements(lines), "See kernels/math/subgroup/tate.hpp.")
        )
    return members


def field_struct(seed: Seed | PlainSeed) -> str:
    p, words = seed.p, cpp.words_in(seed.p)
    non_square = Field(p, seed.i_squared)(seed.i_squared)
    require(not non_square.is_square(), "i^2 is not a square")
    members = [
        cpp.member("modulus", cpp.integer(p, words)),
        cpp.member("non_square", seed.i_squared, "Also i^2 in the quadratic extension."),
    ]
    odd, adicity = split_twos(p - 1)
    if adicity > 1:
        members += [
            cpp.member("non_square_inverse", cpp.element(non_square**-1)),
            cpp.member(
                "sylow_inverse",
                cpp.element(non_square**-odd),
                "non_square^-q, where q is the odd part of p - 1.",
            ),
            cpp.member(
                "sylow_correction",
                cpp.element(non_square ** -(odd // 2)),
                "non_square^-((q - 1) / 2).",
            ),
        ]
    if isinstance(seed, Seed) and (chain := root_chain(seed)):
        steps = ", ".join(f"{{{', '.join(map(str, step))}}}" for step in in_slots(chain))
        members.append(cpp.member("root_chain", f"std::to_array<ChainStep>({{{steps}}})"))
    return cpp.struct(f"struct {seed.name}_field", members)


def curve_struct(seed: Seed) -> str:
    return cpp.struct(
        f"struct {seed.name}",
        [
            f"using Prime = {seed.name}_field;",
            cpp.member("family", f"Family::{seed.family}"),
            cpp.member("z_magnitude", cpp.word(abs(seed.z))),
            cpp.member("z_is_negative", seed.z < 0),
            cpp.member("order", cpp.integer(seed.r, 4)),
            cpp.member("arkworks_uses_zcash", seed.arkworks_uses_zcash),
            *glv_members(seed.r, eigenvalue(seed)),
        ],
    )


def group_struct(seed: Seed, degree: int) -> str:
    curve, generator = curve_of(seed, degree), generator_of(seed, degree)
    cofactor = seed.cofactor(degree)
    require(curve.times(seed.r, generator) is None, "the generator has order r")
    require(curve.times(cofactor * seed.r, next(curve.points())) is None, "the curve has order h r")
    require(cofactor % seed.r != 0, "r does not divide h")
    members = [
        cpp.member("degree", f"{degree}U"),
        cpp.member("b", cpp.element(curve.b)),
        cpp.member("generator", cpp.elements(generator)),
        cpp.member("cofactor_is_one", cofactor == 1),
        cpp.member("cofactor_is_odd", cofactor % 2 == 1),
        beta_member(curve, generator, eigenvalue(seed)),
    ]
    if degree == 2:
        require(psi(seed, generator) == curve.times(seed.p, generator), "psi = [p] on G2")
        require(gcd(seed.cofactor(1), cofactor) == 1, "the cofactors are coprime")
        members.append(cpp.member("psi_factors", cpp.elements(psi_factors(seed))))
    return cpp.struct(
        f"struct {seed.name}_g{degree} : {seed.name}", members + tate_members(seed, degree)
    )


def structs(seed: Seed) -> list[str]:
    groups = [group_struct(seed, degree) for degree in ((1, 2) if seed.twist else (1,))]
    return [field_struct(seed), curve_struct(seed), *groups]
