"""The constants of each map from the field to a curve. See kernels/math/hash/."""

from . import cpp
from .algebra import Curve, Element, Field, require
from .isogenies import Isogeny


def isogenous_members(name: str, back: Isogeny, dual: Isogeny | None = None) -> list[str]:
    curve = back.source
    members = [
        f"using Prime = curves::{name}_field;",
        cpp.member("degree", f"{curve.b.field.degree}U"),
        cpp.member("a", cpp.element(curve.a)),
        cpp.member("b", cpp.element(curve.b)),
    ]
    structs = [cpp.struct("struct Isogenous", members), back.struct("Isogeny")]
    return [*structs, dual.struct("DualIsogeny")] if dual else structs


def sswu(name: str, curve: Curve, z: Element, *, paper_signs: bool = False) -> str:
    field = z.field
    require(not z.is_square(), "Z is not a square")
    # RFC 9380 asks for a Z with a point at x = b / (Z a). gnark-crypto's for BLS12-377 G1 has none.
    pole = next(k for k in (z, field(-1)) if curve.right_side(curve.b / (k * curve.a)).is_square())
    base = Field(field.p, field.i_squared)
    z_root = (base(z.norm() if field.degree == 2 else z.c0) / field.i_squared).sqrt()
    members = [
        cpp.member("signs", "Signs::paper" if paper_signs else "Signs::rfc"),
        cpp.member("z", cpp.element(z)),
        cpp.member("pole", cpp.element(pole), "The map's poles go to x = b / (pole a)."),
        cpp.member("z_root", cpp.element(z_root), "A root of the norm of z over non_square."),
        cpp.member("minus_a_over_b", cpp.element(-curve.a / curve.b)),
    ]
    return cpp.struct(f"struct {name}", members)


def svdw_struct(name: str, signs: str, values: dict[str, Element]) -> str:
    members = [cpp.member(key, cpp.element(value)) for key, value in values.items()]
    return cpp.struct(f"struct {name}", [cpp.member("signs", f"Signs::{signs}"), *members])


def svdw(curve: Curve, z: Element) -> str:
    """RFC 9380, section 6.6.1, for a = 0."""
    g = curve.right_side(z)
    c3 = (g * z * z * -3).sqrt()
    require(c3.c0 != 0, "the even root has sgn0 = 0")
    values = {"z": z, "c1": g, "c2": -z / 2, "c3": c3, "c4": g * -4 / (z * z * 3)}
    return svdw_struct("Svdw", "rfc", values)


def paper_root(a: Element) -> Element:
    """Wahby and Boneh's choice of square root."""
    field = a.field
    if field.degree == 1:
        return a ** ((field.p + 1) // 4)
    root = a.sqrt()
    return -root if 2 * (root.c1 or root.c0) > field.p else root


def svdw_paper(curve: Curve, u0: Element) -> str:
    s = paper_root(u0 * u0 * -3)
    require(s * s == u0 * u0 * -3, "-3 u0^2 is a square")
    values = {
        "u0": u0,
        "f_u0": curve.right_side(u0),
        "s": s,
        "x1_base": (s - u0) / 2,
        "x3_factor": u0.field(-1) / (u0 * u0 * 3),
    }
    return svdw_struct("SvdwPaper", "paper", values)
