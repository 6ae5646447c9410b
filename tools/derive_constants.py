#!/usr/bin/env python3
"""Writes the headers of curve constants, or with --check fails if they are out of date.

Needs clang-format on the path.
"""

import argparse
import subprocess
import sys
from pathlib import Path

from constants import cpp, groups, moduli, pairings, plain_curves, sha2, suites
from constants.seeds import CURVES, PLAIN_CURVES, TOY_CURVES

ROOT = Path(__file__).resolve().parent.parent
KERNELS = "pointmill::kernels::inline PM_TARGET"


def headers() -> dict[str, str]:
    def curve_header(subject: str, structs: list[str]) -> str:
        return cpp.header(subject, ["kernels/math/curve/curve.hpp"], f"{KERNELS}::curves", structs)

    parameters = {seed.name: groups.structs(seed) for seed in CURVES}
    parameters |= {seed.name: plain_curves.structs(seed) for seed in PLAIN_CURVES}
    texts = {
        f"kernels/math/curve/parameters/{name}.hpp": curve_header(
            f"The parameters of {name}.", structs
        )
        for name, structs in parameters.items()
    }
    texts["host/types/moduli.hpp"] = cpp.header(
        "The prime and the order of each curve over a prime field.",
        ["string_view"],
        "pointmill::moduli",
        [moduli.CURVE_STRUCT, *map(moduli.constant, CURVES), *map(moduli.constant, PLAIN_CURVES)],
    )
    texts["tests/kernels/toy_curves.hpp"] = curve_header(
        "BLS12 curves small enough to test exhaustively.",
        [struct for seed in TOY_CURVES for struct in groups.structs(seed)],
    )
    for name, structs in suites.all_suites().items():
        texts[f"kernels/math/hash/suites/{name}.hpp"] = cpp.header(
            f"The constants of hashing and of uniform encodings on {name}.",
            [f"kernels/math/curve/parameters/{name}.hpp", "kernels/math/hash/suite.hpp"],
            KERNELS,
            structs,
        )
    for seed in CURVES:
        if seed.twist:
            texts[f"kernels/math/pairing/parameters/{seed.name}.hpp"] = cpp.header(
                f"The parameters of the pairing on {seed.name}.",
                [f"kernels/math/curve/parameters/{seed.name}.hpp", "pointmill/types.hpp"],
                f"{KERNELS}::curves",
                [pairings.struct(seed, seed.twist)],
            )
    texts["kernels/math/digest/sha2_constants.hpp"] = cpp.header(
        "The constants of SHA-512.",
        ["kernels/common/prelude.hpp"],
        KERNELS,
        [sha2.constants_struct()],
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
