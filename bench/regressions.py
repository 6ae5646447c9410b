#!/usr/bin/env python3
"""Compares two result files, and flags what got slower or took more memory.

Exits with 1 if something did, and with 2 if the files cannot be compared.
"""

import argparse
import math
import sys
from pathlib import Path

from comparison.report import table
from comparison.saved import Figure, Saved, SavedFileError, read_results


def verdict(old: Figure, new: Figure, threshold: float) -> str:
    if new.value > old.value * (1 + threshold):
        return "**regression**"
    return "better" if old.value > new.value * (1 + threshold) else ""


def row(name: str, old: Figure, new: Figure, threshold: float) -> list[str]:
    spreads = [figure.spread for figure in (old, new) if figure.spread is not None]
    return [
        name,
        f"{old.value:,.1f} {old.unit}",
        f"{new.value:,.1f} {new.unit}",
        f"{new.value / old.value - 1:+.1%}",
        f"{max(spreads):.1%}" if spreads else "",
        verdict(old, new, threshold),
    ]


def report(old: Saved, new: Saved, threshold: float) -> int:
    """Prints the comparison, and returns how many figures regressed."""
    pairs = {
        name: (figure, new.figures[name])
        for name, figure in old.figures.items()
        if name in new.figures
    }
    if not pairs:
        raise SavedFileError("the files have no measurement in common; a simulator's never count")
    print(f"old: commit {old.commit}\nnew: commit {new.commit}\n")
    if old.hardware and new.hardware and old.hardware != new.hardware:
        print(f"The hardware differs: {old.hardware}, then {new.hardware}.\n")
    rows = (row(name, *pair, threshold) for name, pair in pairs.items())
    print(table(["measurement", "old", "new", "change", "spread", ""], rows), end="\n\n")
    for side, saved in ("old", old), ("new", new):
        for name in saved.figures:
            if name not in pairs:
                print(f"only in the {side} file: {name}")
    worse = sum("regression" in verdict(*pair, threshold) for pair in pairs.values())
    print(f"{worse} of {len(pairs)} regressed by more than {100 * threshold:g}%.")
    return worse


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old", type=Path, help="from pointmill bench --json, compare.py or plots")
    parser.add_argument("new", type=Path)
    parser.add_argument("--threshold", type=float, default=10, help="in percent; default: 10")
    options = parser.parse_args()
    if not 0 <= options.threshold < math.inf:
        parser.error("--threshold takes a percentage from 0")
    try:
        worse = report(
            read_results(options.old), read_results(options.new), options.threshold / 100
        )
    except (SavedFileError, OSError) as error:
        print(f"regressions.py: {error}", file=sys.stderr)
        return 2
    return 1 if worse else 0


if __name__ == "__main__":
    sys.exit(main())
