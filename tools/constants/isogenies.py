"""Isogenies from their kernel polynomials."""

from __future__ import annotations

from dataclasses import dataclass
from functools import reduce
from operator import mul

from . import cpp
from .algebra import Curve, Element, Finite, Point, Polynomial, finite, require


@dataclass(frozen=True)
class Isogeny:
    """(x, y) -> (x_numerator / kernel^2, y y_numerator / kernel^3)."""

    source: Curve
    target: Curve
    kernel: Polynomial
    x_numerator: Polynomial
    y_numerator: Polynomial

    def __call__(self, point: Point) -> Finite:
        x, y = finite(point)
        d = self.kernel(x)
        return self.x_numerator(x) / (d * d), y * self.y_numerator(x) / (d * d * d)

    def onto(self, target: Curve, scale: int) -> Isogeny:
        """Followed by (x, y) -> (x / scale^2, y / scale^3), which must end on `target`."""
        u = target.b.field(1) / scale
        require(Curve(self.target.a * u**4, self.target.b * u**6) == target, "the curves match")
        x_numerator, y_numerator = self.x_numerator * u**2, self.y_numerator * u**3
        return Isogeny(self.source, target, self.kernel, x_numerator, y_numerator)

    def struct(self, name: str) -> str:
        x, y = self(next(self.source.points()))
        require(y * y == self.target.right_side(x), "the isogeny ends on its target")
        parts = {
            "kernel": self.kernel,
            "x_numerator": self.x_numerator,
            "y_numerator": self.y_numerator,
        }
        members = [cpp.member(key, cpp.elements(part.terms)) for key, part in parts.items()]
        return cpp.struct(f"struct {name}", members)


def vanishing(roots: list[Element]) -> Polynomial:
    return reduce(mul, (Polynomial((-x, x.field(1))) for x in roots))


def velu(curve: Curve, kernel: Polynomial) -> Isogeny:
    """The isogeny of degree 2 or of odd degree with this monic kernel polynomial: Kohel's form."""
    a, b = curve.a, curve.b
    zero, one = b.field(0), b.field(1)
    n = len(kernel.terms) - 1
    # The elementary symmetric functions of the roots.
    s1, s2, s3 = (kernel.terms[n - k] * (-1) ** k if k <= n else zero for k in (1, 2, 3))
    first = kernel.derivative()
    if n == 1 and not curve.right_side(s1):
        t = s1 * s1 * 3 + a
        w = s1 * t
        numerator = Polynomial((zero, one)) * kernel * kernel + kernel * t
    else:
        t = (s1 * s1 - s2 * 2) * 6 + a * (2 * n)
        w = (s1 * s1 * s1 - s1 * s2 * 3 + s3 * 3) * 10 + a * s1 * 6 + b * (4 * n)
        cubic = Polynomial((b, a, zero, one))
        curvature = first * first + kernel * first.derivative() * -1 if n > 1 else first
        numerator = (
            Polynomial((s1 * -2, one * (2 * n + 1))) * kernel * kernel
            + cubic.derivative() * first * kernel * -2
            + cubic * curvature * 4
        )
    slope = numerator.derivative() * kernel + numerator * first * -2
    return Isogeny(curve, Curve(a - t * 5, b - w * 7), kernel, numerator, slope)


def dual_pair(
    curve: Curve, kernel: list[Element], rest: list[Element], round_trip: int
) -> tuple[Isogeny, Isogeny]:
    """V: E -> E' with this kernel, and the isogeny back, which with V makes [round_trip].

    `rest` are the x-coordinates of another subgroup of E of the kernel's order.
    """
    dual = velu(curve, vanishing(kernel))
    images = [dual((x, x.field(0)))[0] for x in rest]
    back = velu(dual.target, vanishing(images)).onto(curve, round_trip)
    point = next(p for p in curve.points() if p[0])
    require(back(dual(point)) == curve.times(round_trip, point), "the isogenies are dual")
    return dual, back
