"""Runs rivals in turn, so that a slow spell of the machine cannot fall on one of them alone."""

import sys
from collections.abc import Sequence
from dataclasses import replace

from .cases import Case
from .probes import Probe, Sample, Setting


def measure(cases: Sequence[Case], setting: Setting, rounds: int) -> dict[Probe, Sample]:
    """Each round runs pointmill and then its rivals, case by case.
    Keeps the least time and the most memory."""
    best: dict[Probe, Sample] = {}
    for number in range(1, rounds + 1):
        done: set[Probe] = set()
        for case in cases:
            print(f"round {number} of {rounds}: {case.name}", file=sys.stderr)
            for probe in (*(case.checks if number == 1 else ()), case.ours, *case.rivals):
                if probe in done:
                    continue
                done.add(probe)
                sample = probe.measure(setting)
                before = best.get(probe, sample)
                best[probe] = replace(
                    sample,
                    ns_per_item=min(sample.ns_per_item, before.ns_per_item),
                    peak_bytes=max(sample.peak_bytes, before.peak_bytes),
                )
    return best
