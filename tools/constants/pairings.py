"""The constants of the curves' pairings."""

from . import cpp
from .algebra import Field, require
from .seeds import Seed, Twist


def struct(seed: Seed, twist: Twist) -> str:
    field = Field(seed.p, seed.i_squared, 2)
    xi = field(*twist.xi)
    require(twist.xi[1] == 1, "xi is an integer plus i")
    require(all(xi ** ((field.size - 1) // k) != field(1) for k in (2, 3)), "w^6 = xi has degree 6")
    return cpp.struct(
        f"struct {seed.name}_pairing",
        [
            f"using G1 = {seed.name}_g1;",
            f"using G2 = {seed.name}_g2;",
            cpp.member("group", f"Group::{seed.name}_g1"),
            cpp.member(
                "xi_real", twist.xi[0], "Fp12 is Fp2 with a w whose sixth power is xi_real + i."
            ),
            cpp.member(
                "twist_multiplies",
                twist.power == 1,
                "Whether G2's b is G1's times w^6, or over it.",
            ),
            cpp.member(
                "frobenius",
                cpp.elements(xi ** (k * (seed.p - 1) // 6) for k in range(1, 6)),
                "w^(k (p - 1)), for k from 1 to 5.",
            ),
        ],
    )
