"""The parameters of the curves without a pairing, all in short Weierstrass form."""

from itertools import count

from . import cpp
from .algebra import Curve, Element, Field, Finite, require
from .groups import beta_member, field_struct, glv_halves_fit, glv_members
from .seeds import PlainSeed


def x_shift(seed: PlainSeed) -> Element:
    """What takes a Montgomery curve's x to the Weierstrass form's."""
    return Field(seed.p, seed.i_squared)(seed.montgomery_a) / 3


def curve_of(seed: PlainSeed) -> Curve:
    shift = x_shift(seed)
    if shift:
        return Curve(shift * shift * -3 + 1, shift**3 * 2 - shift)
    return Curve(shift.field(seed.a), shift.field(seed.b))


def generator_of(seed: PlainSeed) -> Finite:
    x, y = curve_of(seed).lift(x_shift(seed) + seed.generator.x[0])
    return x, -y if seed.generator.y_is_odd else y


def endomorphism_members(seed: PlainSeed) -> list[str]:
    """None unless a = 0 and the halves of a split scalar are short enough for the kernels."""
    curve, r = curve_of(seed), seed.r
    if curve.a or seed.p % 3 != 1 or r % 3 != 1:
        return []
    root = next(power for base in count(2) if (power := pow(base, r // 3, r)) != 1)
    if not glv_halves_fit(r, root):
        return []
    return [beta_member(curve, generator_of(seed), root), *glv_members(r, root)]


def structs(seed: PlainSeed) -> list[str]:
    curve, generator = curve_of(seed), generator_of(seed)
    require(curve.times(seed.r, generator) is None, "the generator has order r")
    require((seed.cofactor * seed.r - seed.p - 1) ** 2 <= 4 * seed.p, "the curve has order h r")
    members = [
        f"using Prime = {seed.name}_field;",
        cpp.member("family", "Family::montgomery" if seed.montgomery_a else "Family::plain"),
        cpp.member("degree", "1U"),
        *([cpp.member("a", cpp.element(curve.a))] if curve.a else []),
        cpp.member("b", cpp.element(curve.b)),
        cpp.member("order", cpp.integer(seed.r, 4)),
        cpp.member("generator", cpp.elements(generator)),
        cpp.member("cofactor_is_one", seed.cofactor == 1),
        cpp.member("cofactor_is_odd", seed.cofactor % 2 == 1),
        cpp.member("tate_filter", "TateFilter::none"),
        cpp.member("tate_coefficient_bits", "0U"),
        *endomorphism_members(seed),
    ]
    if seed.montgomery_a:
        members.append(
            cpp.member("x_shift", cpp.element(x_shift(seed)), "A / 3: our x less the Montgomery x.")
        )
    return [field_struct(seed), cpp.struct(f"struct {seed.name}", members)]
