"""Addition chains for the power that a square root takes, on BLS12 primes.

p is dense, but it is a polynomial in the sparse z. Raising to its factors in turn takes about half
the multiplications of a sliding window, and the same squarings.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from .algebra import require, split_twos
from .seeds import Seed

SQUARING, PRODUCT = 4, 5  # their relative costs
DIGIT_LIMIT = 256
MOST_DIGITS = 4
BEAM_WIDTH = 12


class Step(NamedTuple):
    """Reaches the exponent base 2^squarings + factor."""

    base: int
    squarings: int
    factor: int

    @property
    def exponent(self) -> int:
        return (self.base << self.squarings) + self.factor


Chain = tuple[Step, ...]


def cost(chain: Chain) -> int:
    return sum(step.squarings * SQUARING + PRODUCT for step in chain)


def by_digits(exponent: int, table: Chain) -> Chain:
    """The table's steps, then the cheapest way to an odd exponent with its entries as digits."""
    digits = [1, *(step.exponent for step in table)]

    @cache
    def reach(target: int) -> tuple[int, Chain]:
        if target in digits:
            return 0, ()
        ways = []
        for digit in digits:
            if target > digit and target % (1 << digit.bit_length()) == digit:
                step = Step(*split_twos(target - digit), digit)
                spent, steps = reach(step.base)
                ways.append((spent + cost((step,)), (*steps, step)))
        return min(ways)

    return table + reach(exponent)[1]


def longer_tables(table: Chain) -> Iterator[Chain]:
    digits = [1, *(step.exponent for step in table)]
    for base in digits:
        for squarings in range(1, DIGIT_LIMIT.bit_length()):
            for factor in digits:
                step = Step(base, squarings, factor)
                if digits[-1] < step.exponent < DIGIT_LIMIT:
                    yield (*table, step)


@cache
def short_chain(exponent: int) -> Chain:
    """For an odd exponent of a word or so, by a beam search over tables of digits."""
    tables: list[Chain] = [()]
    best = by_digits(exponent, ())
    for _ in range(MOST_DIGITS):
        tried = [
            (by_digits(exponent, longer), longer)
            for table in tables
            for longer in longer_tables(table)
        ]
        tried.sort(key=lambda each: cost(each[0]))
        tables = [table for _, table in tried[:BEAM_WIDTH]]
        best = min(best, tried[0][0], key=cost)
    return best


class Builder:
    def __init__(self) -> None:
        self.steps: list[Step] = []

    def step(self, base: int, squarings: int, factor: int) -> int:
        step = Step(base, squarings, factor)
        if all(known.exponent != step.exponent for known in self.steps):
            self.steps.append(step)
        return step.exponent

    def times(self, value: int, *odd_factors: int) -> int:
        for odd in odd_factors:
            for base, squarings, factor in short_chain(odd):
                self.step(value * base, squarings, value * factor)
            value *= odd
        return value


def for_negative_z(u: int) -> Chain:
    """(p - 3) / 4 = c ((u + 1)^2 (u - 1) u^2 / 4 + u / 4 - 1) + (c - 1) / 2, c = (u + 1) / 3."""
    chain = Builder()
    odd, twos = split_twos(u)
    half = chain.times(1, ((u + 1) // 3 - 1) // 2)
    c = chain.step(half, 1, 1)
    low = chain.times(c, u // 4 - 1)
    high = chain.times(chain.step(low, 2, chain.step(c, 1, c)), u + 1, u + 1, odd, odd)
    chain.step(chain.step(high, 2 * twos - 2, low), 0, half)
    return tuple(chain.steps)


def for_positive_z(z: int) -> Chain:
    """With z = k 2^s + 1, q - 1 = (k^2 / 3) (z^2 (z - 1) (z + 1) + 1) 2^s + k - 1."""
    chain = Builder()
    k, s = split_twos(z - 1)
    half = chain.times(1, (k - 1) // 2)
    low = chain.times(chain.step(half, 1, 1), k // 3)
    high = chain.times(low, z, z, k, (z + 1) // 2)
    chain.step(chain.step(high, s + 1, low), s - 1, half)
    return tuple(chain.steps)


def root_chain(seed: Seed) -> Chain | None:
    """For (q - 1) / 2, where q is the odd part of p - 1. None unless z is large, and makes every
    factor above odd."""
    z = seed.z
    if seed.family != "bls12" or z.bit_length() < 32:
        return None
    if z < 0 and z % 8 == 0:
        chain = for_negative_z(-z)
    elif z > 0 and z % 4 == 1 and split_twos(z - 1)[0] % 4 == 3:
        chain = for_positive_z(z)
    else:
        return None
    require(chain[-1].exponent == split_twos(seed.p - 1)[0] // 2, "the chain reaches its exponent")
    return chain


def in_slots(chain: Chain) -> list[tuple[int, int, int, int]]:
    """Each step as (result, base, squarings, factor), with slots for exponents. A slot is free
    once no later step reads it. The operand starts in slot 0."""
    slots = {1: 0}
    placed = []
    for number, step in enumerate(chain):
        base, factor = slots[step.base], slots[step.factor]
        wanted = {each for later in chain[number + 1 :] for each in (later.base, later.factor)}
        slots = {exponent: slot for exponent, slot in slots.items() if exponent in wanted}
        slots[step.exponent] = min(set(range(len(slots) + 1)) - set(slots.values()))
        placed.append((slots[step.exponent], base, step.squarings, factor))
    return placed
