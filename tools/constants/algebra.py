"""Plain finite fields, polynomials and Weierstrass curves. Written for clarity, not speed."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, zip_longest


def require(condition: bool, claim: str) -> None:
    if not condition:
        raise ArithmeticError(f"does not hold: {claim}")


@dataclass(frozen=True)
class Field:
    """GF(p), or with degree 2 its extension by i, where i^2 = i_squared."""

    p: int
    i_squared: int
    degree: int = 1

    def __call__(self, c0: int, c1: int = 0) -> Element:
        return Element(self, c0 % self.p, c1 % self.p)

    @property
    def size(self) -> int:
        return int(self.p**self.degree)

    def elements(self) -> Iterator[Element]:
        return (self(c0, self.degree - 1) for c0 in count())


@dataclass(frozen=True)
class Element:
    field: Field
    c0: int
    c1: int

    def _lift(self, other: Element | int) -> Element:
        return self.field(other) if isinstance(other, int) else other

    def __bool__(self) -> bool:
        return bool(self.c0 or self.c1)

    def __add__(self, other: Element | int) -> Element:
        other = self._lift(other)
        return self.field(self.c0 + other.c0, self.c1 + other.c1)

    def __neg__(self) -> Element:
        return self.field(-self.c0, -self.c1)

    def __sub__(self, other: Element | int) -> Element:
        return self + -other

    def __mul__(self, other: Element | int) -> Element:
        other = self._lift(other)
        return self.field(
            self.c0 * other.c0 + self.field.i_squared * self.c1 * other.c1,
            self.c0 * other.c1 + self.c1 * other.c0,
        )

    def __truediv__(self, other: Element | int) -> Element:
        other = self._lift(other)
        return self * other.conjugate() * pow(other.norm(), -1, self.field.p)

    def __pow__(self, exponent: int) -> Element:
        result = self.field(1)
        for bit in bin(exponent % (self.field.size - 1))[2:]:
            result = result * result * (self if bit == "1" else 1)
        return result

    def conjugate(self) -> Element:
        return self.field(self.c0, -self.c1)

    def norm(self) -> int:
        return (self * self.conjugate()).c0

    def is_square(self) -> bool:
        return not self or self ** ((self.field.size - 1) // 2) == self.field(1)

    def sqrt(self) -> Element:
        """The root whose c0 is even, by Tonelli and Shanks."""
        require(self.is_square(), "the element is a square")
        if not self:
            return self
        odd, adicity = split_twos(self.field.size - 1)
        generator = next(z for z in self.field.elements() if not z.is_square()) ** odd
        root, error = self ** ((odd + 1) // 2), self**odd
        for bit in range(1, adicity):
            if error ** (1 << (adicity - 1 - bit)) != self.field(1):
                root, error = root * generator, error * generator * generator
            generator = generator * generator
        return -root if root.c0 % 2 else root


def split_twos(n: int) -> tuple[int, int]:
    """(q, s) with q odd and n = q 2^s."""
    adicity = (n & -n).bit_length() - 1
    return n >> adicity, adicity


@dataclass(frozen=True)
class Polynomial:
    """Coefficients from the constant term up."""

    terms: tuple[Element, ...]

    def __add__(self, other: Polynomial) -> Polynomial:
        zero = self.terms[0].field(0)
        pairs = zip_longest(self.terms, other.terms, fillvalue=zero)
        return Polynomial(tuple(a + b for a, b in pairs))

    def __mul__(self, other: Polynomial | Element | int) -> Polynomial:
        if not isinstance(other, Polynomial):
            return Polynomial(tuple(a * other for a in self.terms))
        terms = [self.terms[0].field(0)] * (len(self.terms) + len(other.terms) - 1)
        for i, a in enumerate(self.terms):
            for j, b in enumerate(other.terms):
                terms[i + j] += a * b
        return Polynomial(tuple(terms))

    def __call__(self, x: Element) -> Element:
        value = x.field(0)
        for term in reversed(self.terms):
            value = value * x + term
        return value

    def derivative(self) -> Polynomial:
        return Polynomial(tuple(a * i for i, a in enumerate(self.terms))[1:])


Finite = tuple[Element, Element]
Point = Finite | None


def finite(point: Point) -> Finite:
    if point is None:
        raise ArithmeticError("does not hold: the point is finite")
    return point


@dataclass(frozen=True)
class Curve:
    """y^2 = x^3 + a x + b. None is the point at infinity."""

    a: Element
    b: Element

    def right_side(self, x: Element) -> Element:
        return x * x * x + self.a * x + self.b

    def lift(self, x: Element) -> Finite:
        return x, self.right_side(x).sqrt()

    def points(self) -> Iterator[Finite]:
        return (self.lift(x) for x in self.b.field.elements() if self.right_side(x).is_square())

    def slope(self, p: Finite, q: Finite) -> Element:
        if p == q:
            return (p[0] * p[0] * 3 + self.a) / (p[1] * 2)
        return (q[1] - p[1]) / (q[0] - p[0])

    def add(self, p: Point, q: Point) -> Point:
        if p is None or q is None:
            return p or q
        if p[0] == q[0] and not p[1] + q[1]:
            return None
        slope = self.slope(p, q)
        x = slope * slope - p[0] - q[0]
        return x, slope * (p[0] - x) - p[1]

    def times(self, k: int, point: Point) -> Point:
        if k < 0 and point is not None:
            point = point[0], -point[1]
        result: Point = None
        for bit in bin(abs(k))[2:]:
            result = self.add(self.add(result, result), point if bit == "1" else None)
        return result
