"""SHA-512's constants: the fraction bits of the roots of the first primes."""

from itertools import count, islice

from . import cpp


def root_fractions(degree: int, how_many: int) -> list[int]:
    primes = (n for n in count(2) if all(n % d for d in range(2, n)))
    fractions = []
    for prime in islice(primes, how_many):
        root = 0
        for bit in reversed(range(70)):
            if (root | 1 << bit) ** degree <= prime << (64 * degree):
                root |= 1 << bit
        fractions.append(root % 2**64)
    return fractions


def constants_struct() -> str:
    def words(values: list[int]) -> str:
        return f"std::array<u64, {len(values)}>{{{', '.join(f'{v:#018x}' for v in values)}}}"

    return cpp.struct(
        "struct Sha2Constants",
        [
            cpp.member("initial", words(root_fractions(2, 8))),
            cpp.member("rounds", words(root_fractions(3, 80))),
        ],
    )
