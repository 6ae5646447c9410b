"""The field arithmetic that each operation's formulas need for one item of BLS12-381 G1.

Inversions that many items share, Legendre symbols, additions, hashing, sorting and memory traffic
count as nothing. The costs of point arithmetic are those of kernels/math/curve/jacobian.hpp.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

SEED = 0xD201000000010000  # less its sign
SOUNDNESS_BITS = 128
HALF_SCALAR_BITS = 128


@dataclass(frozen=True)
class Work:
    """Double-length products and squares, and Montgomery reductions of them."""

    products: float = 0
    squares: float = 0
    reductions: float = 0

    def __add__(self, other: Work) -> Work:
        return Work(
            self.products + other.products,
            self.squares + other.squares,
            self.reductions + other.reductions,
        )

    def __rmul__(self, factor: float) -> Work:
        return Work(factor * self.products, factor * self.squares, factor * self.reductions)

    def cost(self, product: float = 1, square: float = 0.6, reduction: float = 1) -> float:
        return self.products * product + self.squares * square + self.reductions * reduction


M = Work(products=1, reductions=1)
S = Work(squares=1, reductions=1)
SUM_OF_PRODUCTS = Work(products=2, reductions=1)

DOUBLING = 2 * M + 3 * S + SUM_OF_PRODUCTS
MIXED_ADDITION = 6 * M + 3 * S + SUM_OF_PRODUCTS
ADDITION = 10 * M + 4 * S + SUM_OF_PRODUCTS
CONSTANT_TIME_ADDITION = ADDITION + S  # on a curve with a = 0
ISOGENOUS_ADDITION = CONSTANT_TIME_ADDITION + 2 * S + M
BUCKET_ADDITION = 5 * M + S
TO_AFFINE = 6 * M + S
COORDINATES = 2 * M  # into Montgomery form, or out of it


def multiple(k: int, addition: Work) -> Work:
    """By binary digits or the non-adjacent form, whichever has fewer."""
    weight = min(k.bit_count(), (3 * k ^ k).bit_count())
    return (k.bit_length() - 1) * DOUBLING + (weight - 1) * addition


ROOT_POWER = 44 * M + 378 * S  # by the field's root_chain
SQUARE_ROOT = ROOT_POWER + M + S
ROOT = SQUARE_ROOT + 2 * M  # of a ratio
DECOMPRESSION = COORDINATES + M + S + SQUARE_ROOT
CURVE_EQUATION = COORDINATES + M + 2 * S
EXACT_TEST = multiple(SEED, MIXED_ADDITION) + multiple(SEED, ADDITION) + 7 * M + 2 * S
SSWU = ROOT + 15 * M + 4 * S + SUM_OF_PRODUCTS  # from bytes, with its sign
ISOGENY = 31 * SUM_OF_PRODUCTS + 16 * M + S
CLEARING = multiple(SEED, CONSTANT_TIME_ADDITION) + CONSTANT_TIME_ADDITION
HASH = 2 * SSWU + ISOGENOUS_ADDITION + ISOGENY + CLEARING + TO_AFFINE + COORDINATES

# Elligator Squared lifts a point, with 32 additions from tables for its torsion. Then it takes four
# rounds on average, of which half reach their first root and a quarter their second.
LIFT = (
    multiple((SEED + 1) // 11, MIXED_ADDITION)
    + multiple(SEED, ADDITION)
    + DOUBLING
    + 2 * ADDITION
    + ISOGENY
    + 32 * MIXED_ADDITION
)
ROUND = SSWU + ISOGENOUS_ADDITION + TO_AFFINE + 0.75 * SQUARE_ROOT + 4 * M


@cache
def bucket_test(count: int) -> Work:
    """Of all `count` points, by the buckets or exact tests that need the least arithmetic."""
    plans = [count * EXACT_TEST]
    for bits in range(1, 23):
        passes = math.ceil(SOUNDNESS_BITS / (bits + 1))
        # A bucket's first point costs nothing, and its place in the digest two additions.
        additions = passes * (count + (1 << bits))
        plans.append(additions * BUCKET_ADDITION + passes * (bits + 1) * EXACT_TEST)
    return min(plans, key=Work.cost)


@cache
def subgroup_test(count: int) -> Work:
    """The same, after a syndrome of any degree that is sound enough, or of none."""
    plans = [bucket_test(count)]
    bits = (count - 1).bit_length()

    def sets(among: int, degree: int) -> int:
        return sum(math.comb(among, size) for size in range(degree + 1))

    for degree in range(1, 7):
        t = (1 << degree) - 1
        if math.comb(count // 2 + t, t) >> SOUNDNESS_BITS:
            additions = sum((count >> (level + 1)) * sets(level, degree) for level in range(bits))
            left = sets(bits, degree) + SOUNDNESS_BITS
            plans.append(additions * BUCKET_ADDITION + bucket_test(left))
    return min(plans, key=Work.cost)


def bucket_sums(count: int) -> Work:
    """Of an MSM of `count` points, with split scalars, signed digits and the best window. A
    bucket's first point costs nothing, and reducing the bucket two additions."""
    additions = min(
        math.ceil(HALF_SCALAR_BITS / bits) * (2 * count + (1 << (bits - 1)))
        for bits in range(1, 23)
    )
    return additions * BUCKET_ADDITION


def validation(count: int) -> Work:
    return DECOMPRESSION + 1 / count * subgroup_test(count)


# For each item, in a batch of so many.
NEEDS: dict[str, Callable[[int], Work]] = {
    "hash": lambda _: HASH,
    "decompress": lambda _: DECOMPRESSION + COORDINATES,
    "subgroup": lambda count: CURVE_EQUATION + 1 / count * subgroup_test(count),
    "validate": validation,
    "msm": lambda count: CURVE_EQUATION + M + 1 / count * bucket_sums(count),
    "encode": lambda count: validation(count) + LIFT + 4 * ROUND,
    "decode": lambda _: HASH,
}
