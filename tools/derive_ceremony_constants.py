#!/usr/bin/env python3
"""Writes the constants of snarkjs's ceremonies. It hashes 360 GB, so CI does not run it.

Needs clang-format on the path.
"""

import hashlib
from collections.abc import Iterator

from constants import cpp
from constants.groups import generator_of
from constants.seeds import BLS12_381, BN254, Seed
from derive_constants import ROOT, formatted

LARGEST_POWER = 28
STRUCT = cpp.struct(
    "struct CeremonyCurve",
    [
        "std::string_view name;",
        "std::array<std::string_view, 2> cofactors;  ///< Of G1 and G2, in hex.",
        "/// For each power, the hash of a ceremony that nobody has contributed to.",
        f"std::array<std::string_view, {LARGEST_POWER + 1}> first_challenges;",
    ],
)


def generator_bytes(seed: Seed, degree: int) -> bytes:
    parts = [part for c in generator_of(seed, degree) for part in (c.c1, c.c0)[2 - degree :]]
    return b"".join(part.to_bytes(8 * cpp.words_in(seed.p), "big") for part in parts)


def repeat(state: hashlib.blake2b, point: bytes, count: int) -> None:
    run = point * 1024
    for _ in range(count // 1024):
        state.update(run)
    state.update(point * (count % 1024))


def first_challenges(seed: Seed) -> Iterator[str]:
    g1, g2 = generator_bytes(seed, 1), generator_bytes(seed, 2)
    tau_g1 = hashlib.blake2b(hashlib.blake2b().digest())
    for power in range(LARGEST_POWER + 1):
        repeat(tau_g1, g1, 2**power)
        state = tau_g1.copy()
        repeat(state, g2, 2**power)
        repeat(state, g1, 2 * 2**power)
        state.update(g2)
        digest = state.hexdigest()
        yield f'"{digest[:64]}"\n"{digest[64:]}"'


def row(seed: Seed) -> str:
    cofactors = [seed.cofactor(degree) for degree in (1, 2)]
    spelled = ", ".join(cpp.quoted(h, 32 * (h.bit_length() // 128 + 1)) for h in cofactors)
    name = seed.name.replace("_", "-")
    return f'CeremonyCurve{{"{name}", {{{spelled}}}, {{{", ".join(first_challenges(seed))}}}}}'


def main() -> None:
    path = ROOT / "host/jobs/verify/ceremony/constants.hpp"
    table = f"inline constexpr auto ceremony_curves = {cpp.array(map(row, (BN254, BLS12_381)))};"
    text = cpp.header(
        "The curves of snarkjs's ceremonies.",
        ["array", "string_view"],
        "pointmill::jobs",
        [STRUCT, table],
    )
    path.write_text(formatted(text.replace("derive_constants", "derive_ceremony_constants"), path))


if __name__ == "__main__":
    main()
