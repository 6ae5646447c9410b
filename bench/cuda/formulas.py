"""The field arithmetic that each CUDA kernel's formulas need for one item of BLS12-381.

It splits the operations of comparison/products.py by kernel, and adds G2. As there, additions,
Legendre symbols and inversions that many items share count as nothing.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

from comparison import products as g1
from comparison.products import HALF_SCALAR_BITS, SEED, SUM_OF_PRODUCTS, M, S, Work

LIMBS = 12
ROUNDS = 4  # of Elligator Squared, on average. Half reach the first root, a quarter the second.


def limb_products(work: Work) -> float:
    """32-bit by 32-bit products. As in the simulator, the low half of one counts as a half."""
    return work.cost(LIMBS**2, LIMBS * (LIMBS + 1) / 2, LIMBS**2 + LIMBS / 2)


@dataclass(frozen=True)
class Formulas:
    """What one group's kernels need. `m`, `s` and `sum_of_products` are its field's."""

    m: Work
    s: Work
    sum_of_products: Work
    decompression: Work
    exact_test: Work
    map: Work
    lift: Work
    random_point: Work
    remainder: Work
    root: Work

    def to_affine(self) -> Work:
        return 6 * self.m + self.s

    def bucket_sums(self, count: int) -> tuple[Work, Work]:
        """Filling and reducing the buckets in XYZZ coordinates, for each of `count` points, with
        split scalars and the window that needs least. A bucket's first point costs nothing."""
        mixed = 6 * self.m + 2 * self.s + self.sum_of_products
        plans = []
        for bits in range(1, 23):
            windows = math.ceil(HALF_SCALAR_BITS / bits)
            last_bits = HALF_SCALAR_BITS - (windows - 1) * bits
            buckets = ((windows - 1) << (bits - 1)) + (1 << (last_bits - 1))
            if 1 << bits <= count:
                filling = (2 * windows - buckets / count) * mixed
                plans.append((filling, 2 * buckets / count * (mixed + 4 * self.m)))
        return min(plans, key=lambda plan: limb_products(plan[0] + plan[1]))


G1 = Formulas(
    m=M,
    s=S,
    sum_of_products=SUM_OF_PRODUCTS,
    decompression=g1.DECOMPRESSION,
    exact_test=g1.EXACT_TEST,
    map=2 * g1.SSWU + g1.ISOGENOUS_ADDITION + g1.ISOGENY + g1.CLEARING,
    lift=g1.LIFT,
    random_point=Work(),
    remainder=g1.SSWU + g1.ISOGENOUS_ADDITION,
    root=g1.SQUARE_ROOT,
)

# In Fp2, a product is Karatsuba's three with two reductions.
M2 = Work(products=3, reductions=2)
S2 = 2 * M
DOUBLING = 2 * M2 + 5 * S2
MIXED_ADDITION = 8 * M2 + 3 * S2
CONSTANT_TIME_ADDITION = 12 * M2 + 5 * S2
ISOGENOUS_ADDITION = CONSTANT_TIME_ADDITION + 2 * S2 + M2
PSI = 2 * M2
ISOGENY = 18 * M2 + S2
# The root of the norm, then that of the element.
ROOT = M2 + 2 * SUM_OF_PRODUCTS + g1.SQUARE_ROOT + g1.ROOT_POWER + 6 * M + 2 * S
SSWU = ROOT + 13 * M2 + 4 * S2 + 9 * M  # from bytes, with its sign
ORDER = SEED**4 - SEED**2 + 1
LIFT_MULTIPLIER = pow(-3 * (4 * SEED**2 + 2 * SEED - 1), -1, ORDER)


def weight(k: int) -> int:
    return min(k.bit_count(), (3 * k ^ k).bit_count())


def times_seed(addition: Work) -> Work:
    return (SEED.bit_length() - 1) * DOUBLING + (weight(SEED) - 1) * addition


CLEARING = 2 * times_seed(CONSTANT_TIME_ADDITION) + 4 * CONSTANT_TIME_ADDITION + DOUBLING + 3 * PSI
# The multiplier's four digits share the doublings of the random point's multiple.
LIFT_ADDITIONS = 1 + sum(weight(LIFT_MULTIPLIER // SEED**k % SEED) for k in range(4))

G2 = Formulas(
    m=M2,
    s=S2,
    sum_of_products=2 * M2,
    decompression=2 * g1.COORDINATES + M2 + S2 + ROOT,
    exact_test=times_seed(MIXED_ADDITION) + PSI + 6 * M2 + 2 * S2,
    map=2 * SSWU + ISOGENOUS_ADDITION + ISOGENY + CLEARING,
    lift=times_seed(MIXED_ADDITION) + LIFT_ADDITIONS * MIXED_ADDITION + 4 * PSI + ISOGENY,
    random_point=2 * (4 * M + M2 + S2 + ROOT),  # every other x has a y
    remainder=SSWU + ISOGENOUS_ADDITION,
    root=ROOT,
)
