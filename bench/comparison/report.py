"""Verdicts from measurements, as Markdown and as JSON."""

import os
import platform
import subprocess
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from .cases import MIB, PAPER_SPEEDUPS, PER_POINT_LOG2N, Case, Kind
from .probes import Probe, Sample

FORMAT_VERSION = 1

NOTES = f"""\
One thread. Times are the least of all runs, in microseconds for each item. `file`, `bad` and
`memory` cases are whole commands. The peers' hashing, decompression and exact tests cost the same
for each point at any size, and were timed on 2^{PER_POINT_LOG2N} points."""


@dataclass(frozen=True)
class Result:
    name: str
    kind: Kind
    log2n: int
    ours: Sample
    rivals: list[Sample]  # the fastest first
    value: float  # a ratio, or MiB
    target: float | None
    met: bool | None  # None without a target, and at a size that the target is not for


def judge(case: Case, samples: Mapping[Probe, Sample], max_log2n: int) -> Result:
    ours = samples[case.ours]
    rivals = sorted((samples[rival] for rival in case.rivals), key=lambda s: s.ns_per_item)
    if case.kind == "memory":
        value = ours.peak_bytes / MIB
    elif case.kind == "slowdown":
        value = ours.ns_per_item / rivals[0].ns_per_item
    else:
        value = rivals[0].ns_per_item / ours.ns_per_item
    met = None
    if case.target is not None and case.log2n <= max_log2n:
        met = value >= case.target if case.kind == "speedup" else value <= case.target
    log2n = min(case.log2n, max_log2n)
    return Result(case.name, case.kind, log2n, ours, rivals, value, case.target, met)


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


def verdict(result: Result) -> str:
    return {True: "yes", False: "**no**", None: f"run at 2^{result.log2n}"}[result.met]


def ratio_table(results: Sequence[Result]) -> str:
    rival, ratio, bound = ("best peer", "speedup", "at least")
    if results[0].kind == "slowdown":
        rival, ratio, bound = ("against", "time ratio", "at most")
    rows = (
        [
            result.name,
            f"{result.ours.ns_per_item / 1000:.2f}",
            f"{result.rivals[0].ns_per_item / 1000:.2f} ({result.rivals[0].label})",
            f"{result.value:.2f}x",
            f"{result.target:g}x",
            verdict(result),
        ]
        for result in results
    )
    return table(["case", "pointmill", rival, ratio, bound, "met"], rows)


def memory_table(results: Sequence[Result]) -> str:
    rows = ([r.name, f"{r.value:.0f}", f"{r.target:g}", verdict(r)] for r in results)
    return table(["case", "peak MiB", "at most", "met"], rows)


def paper_table(results: Sequence[Result]) -> str:
    sizes = sorted({result.log2n for result in results})
    lines: dict[tuple[str, str], dict[int, str]] = {}
    for result in results:
        _, group, backend, _ = result.name.split("/")
        lines.setdefault((group, backend), {})[result.log2n] = f"{result.value:.2f}x"
    rows = (
        [group, backend, *(cells.get(size, "") for size in sizes), PAPER_SPEEDUPS[group]]
        for (group, backend), cells in lines.items()
    )
    header = ["group", "back end", *(f"2^{size}" for size in sizes), "the paper"]
    return "Speedup of `tate` at 2^-60 over `exact`:\n\n" + table(header, rows)


def circumstances() -> dict[str, object]:
    """The hardware and the commit."""
    lines = (line.partition(":") for line in Path("/proc/cpuinfo").read_text().splitlines())
    processor = {key.strip(): value.strip() for key, _, value in lines}
    describe = ["git", "-C", str(Path(__file__).parent), "describe", "--always", "--dirty"]
    return {
        "processor": processor.get("model name", platform.machine()),
        "avx512ifma": "avx512ifma" in processor.get("flags", "").split(),
        "cores": os.cpu_count(),
        "commit": subprocess.run(describe, capture_output=True, text=True).stdout.strip() or None,
    }


def as_markdown(results: Sequence[Result], about: Mapping[str, object]) -> str:
    parts = [", ".join(f"{key}: {value}" for key, value in about.items()), NOTES]
    for kind, render in (
        ("speedup", ratio_table),
        ("slowdown", ratio_table),
        ("memory", memory_table),
        ("paper", paper_table),
    ):
        if of_kind := [result for result in results if result.kind == kind]:
            parts.append(render(of_kind))
    return "\n\n".join(parts)


def as_json(results: Sequence[Result], about: Mapping[str, object]) -> dict[str, object]:
    return {"format_version": FORMAT_VERSION, **about, "cases": [asdict(r) for r in results]}
