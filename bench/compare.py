#!/usr/bin/env python3
"""Measures pointmill against its targets, side by side with other libraries.

Prints Markdown tables. Exits with 1 if a target is missed, and with 2 if a run fails.
"""

import argparse
import json
import sys
import tempfile
from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from comparison.cases import Case, all_cases
from comparison.machine import circumstances, reported_ghz
from comparison.probes import MeasurementError, Setting
from comparison.report import as_json, as_markdown, judge
from comparison.rounds import measure

DEFAULT_PROGRAM = Path(__file__).resolve().parents[1] / "build" / "bin" / "pointmill"


def pick(patterns: Sequence[str], slow: bool) -> list[Case]:
    """The cases that a pattern matches, whole or up to a slash. A full name picks a slow one."""

    def matches(case: Case, pattern: str) -> bool:
        if case.slow and not slow:
            return case.name == pattern
        return fnmatchcase(case.name, pattern) or fnmatchcase(case.name, f"{pattern}/*")

    cases = all_cases()
    for pattern in patterns:
        if not any(matches(case, pattern) for case in cases):
            raise ValueError(f"no case matches {pattern}; --list names them")
    return [case for case in cases if any(matches(case, each) for each in patterns or ["*"])]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("case", nargs="*", help="a name, its start or a glob; default: all")
    parser.add_argument("--list", action="store_true", help="name the cases and stop")
    parser.add_argument("--slow", action="store_true", help="add the cases that take minutes")
    parser.add_argument("--rounds", type=int, default=3, help="default: 3")
    parser.add_argument("--max-log2n", type=int, default=64, help="cut sizes down, for a trial")
    parser.add_argument("--ghz", type=float, help="the clock rate; default: as the system reports")
    parser.add_argument("--json", type=Path, metavar="FILE", help="write every figure there too")
    parser.add_argument("--program", type=Path, default=DEFAULT_PROGRAM)
    options = parser.parse_args()
    try:
        cases = pick(options.case, options.slow)
    except ValueError as error:
        parser.error(str(error))
    if options.list:
        print("\n".join(case.name for case in cases))
        return 0
    if options.rounds < 1 or options.max_log2n < 0:
        parser.error("--rounds starts at 1, and --max-log2n at 0")
    ghz = reported_ghz() if options.ghz is None else options.ghz
    if ghz <= 0 and any(case.kind in ("cycles", "construction") for case in cases):
        parser.error("cycles need the processor's clock rate; give it with --ghz")
    if not options.program.is_file():
        parser.error(f"{options.program} is missing; ./run build makes it")
    if options.json and not options.json.parent.is_dir():
        parser.error(f"{options.json.parent} is not a folder")

    try:
        about = {**circumstances(), "ghz": ghz, "rounds": options.rounds}
        with tempfile.TemporaryDirectory(prefix="pointmill-compare-") as data:
            setting = Setting(options.program.resolve(), Path(data), options.max_log2n)
            samples = measure(cases, setting, options.rounds)
        results = [judge(case, samples, options.max_log2n, ghz) for case in cases]
        print(as_markdown(results, about))
        if options.json:
            options.json.write_text(json.dumps(as_json(results, about), indent=1) + "\n")
    except (MeasurementError, OSError) as error:
        print(f"compare.py: {error}", file=sys.stderr)
        return 2
    return 1 if any(result.met is False for result in results) else 0


if __name__ == "__main__":
    sys.exit(main())
