#!/usr/bin/env python3
"""Writes the headers of curve constants, or with --check fails if they are out of date.

Needs clang-format on the path.
"""

import argparse
import subprocess
import sys
from pathlib import Path

from constants import cpp, groups, sha2, suites
from constants.seeds import CURVES, TOY_CURVES, Seed

ROOT = Path(__file__).resolve().parent.parent
KERNELS = "pointmill::kernels::inline PM_TARGET"


def curve_header(subject: str, seeds: tuple[Seed, ...]) -> str:
    structs = [struct for seed in seeds for struct in groups.structs(seed)]
    return cpp.header(subject, ["kernels/curve/curve.hpp"], f"{KERNELS}::curves", structs)


def headers() -> dict[str, str]:
    texts = {
        f"kernels/curve/parameters/{seed.name}.hpp": curve_header(
            f"The parameters of {seed.name}.", (seed,)
        )
        for seed in CURVES
    }
    texts["tests/kernels/toy_curves.hpp"] = curve_header(
        "BLS12 curves small enough to test exhaustively.", TOY_CURVES
    )
    texts["kernels/hash/suites/bls12_381.hpp"] = cpp.header(
        "The constants of hashing and Elligator Squared on bls12_381.",
        ["kernels/curve/parameters/bls12_381.hpp", "kernels/hash/suite.hpp"],
        KERNELS,
        [suites.g1_suite(), suites.g2_suite()],
    )
    texts["kernels/hash/sha2_constants.hpp"] = cpp.header(
        "The constants of SHA-512.", ["kernels/prelude.hpp"], KERNELS, [sha2.constants_struct()]
    )
    return texts


def formatted(text: str, path: Path) -> str:
    command = ["clang-format", f"--assume-filename={path}"]
    return subprocess.run(command, input=text, text=True, capture_output=True, check=True).stdout


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing")
    check = parser.parse_args().check
    stale = False
    for name, text in headers().items():
        path = ROOT / name
        wanted = formatted(text, path)
        if path.exists() and path.read_text() == wanted:
            continue
        if check:
            print(f"{name} is out of date: run tools/derive_constants.py", file=sys.stderr)
            stale = True
        else:
            path.write_text(wanted)
    return int(stale)


if __name__ == "__main__":
    sys.exit(main())
