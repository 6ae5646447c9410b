"""Shares the error bound among shards, and joins their reports."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from .. import _core
from .._results import Report, SectionReport


def shard_checks(soundness_bits: int, number: int) -> dict[str, object]:
    """Keywords for shard `number`, from 1. It gets at most 1/(number (number + 1)) of the error.

    These shares sum to less than 1 however many shards follow. A shard that is run again gave no
    answer before, so it keeps its share. Past the engine's limit, the test is the exact one.
    """
    bits = soundness_bits + (number * (number + 1) - 1).bit_length()
    if bits > _core.max_soundness_bits:
        return {"soundness_bits": _core.max_soundness_bits, "method": "exact"}
    return {"soundness_bits": bits}


def join(
    reports: Sequence[Report], soundness_bits: int, method: str | None, not_checked: list[str]
) -> Report:
    """`reports` are in the file's order. The back end is the one that tested the most points."""
    sections = []
    parts = (section for report in reports for section in report.sections)
    for (name, group), run in groupby(parts, lambda section: (section.name, section.group)):
        counts = [(each.count, each.invalid_count, each.infinity_count) for each in run]
        sections.append(SectionReport(name, group, *map(sum, zip(*counts, strict=True))))

    backends: Counter[str] = Counter()
    methods: Counter[str] = Counter()
    for report in reports:
        backends[report.backend] += report.count
        methods[report.method] += report.count
    error = math.fsum(2.0**report.error_log2 for report in reports)
    return Report(
        sections,
        [point for report in reports for point in report.invalid],
        soundness_bits,
        backend=backends.most_common(1)[0][0],
        method=method if method and method != "auto" else methods.most_common(1)[0][0],
        error_log2=math.log2(error) if error else -math.inf,
        count=sum(report.count for report in reports),
        checks=["points"],
        not_checked=not_checked,
        problems=[],
        notes=[],
        contributions=[],
        deposits=[],
    )
