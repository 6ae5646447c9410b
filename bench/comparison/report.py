"""Verdicts from measurements, as Markdown and as JSON."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass

from .cases import MIB, PAPER_SPEEDUPS, PER_POINT_LOG2N, Case, Kind
from .probes import Probe, Sample

FORMAT_VERSION = 1

NOTES = f"""\
One thread, but two in `two-threads` and `memory-limit`. Times are the least of all runs, in
microseconds for each item. `file`, `bad`, `memory` and `one-point` cases are whole commands.
The peers' hashing, decompression and exact tests cost the same
for each point at any size, and were timed on 2^{PER_POINT_LOG2N} points. Cycles are time
multiplied by `ghz` above."""


@dataclass(frozen=True)
class Result:
    name: str
    kind: Kind
    log2n: int
    ours: Sample
    rivals: list[Sample]  # the fastest first
    value: float  # a ratio, MiB, or thousands of cycles
    target: float | None
    met: bool | None  # None without a target, and at a size that the target is not for
    published: float | None


def judge(case: Case, samples: Mapping[Probe, Sample], max_log2n: int, ghz: float) -> Result:
    ours = samples[case.ours]
    rivals = sorted((samples[rival] for rival in case.rivals), key=lambda s: s.ns_per_item)
    if case.kind == "memory":
        value = ours.peak_bytes / MIB
    elif case.kind == "growth":
        value = (ours.peak_bytes - rivals[0].peak_bytes) / MIB
    elif case.kind in ("cycles", "construction"):
        value = ours.ns_per_item * ghz / 1000
    elif case.kind == "slowdown":
        value = ours.ns_per_item / rivals[0].ns_per_item
    else:
        value = rivals[0].ns_per_item / ours.ns_per_item
    met = None
    if case.target is not None and case.log2n <= max_log2n:
        met = value >= case.target if case.kind == "speedup" else value <= case.target
    log2n = min(case.log2n, max_log2n)
    return Result(
        case.name, case.kind, log2n, ours, rivals, value, case.target, met, case.published
    )


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


def verdict(result: Result) -> str:
    return {True: "yes", False: "**no**", None: f"run at 2^{result.log2n}"}[result.met]


def ratio_table(results: Sequence[Result]) -> str:
    rival, ratio, bound = ("best rival", "speedup", "at least")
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
    measure = "peak MiB" if results[0].kind == "memory" else "MiB more than for a quarter as many"
    return table(["case", measure, "at most", "met"], rows)


def figure(value: float | None) -> str:
    return "" if value is None else f"{value:.4g}"


def cycles_table(results: Sequence[Result]) -> str:
    rows = (
        [
            result.name,
            f"{result.ours.ns_per_item / 1000:.2f}",
            f"{result.value:.1f}",
            figure(result.published),
            figure(result.target),
            "" if result.target is None else verdict(result),
        ]
        for result in results
    )
    return table(["case", "time", "thousands of cycles", "the paper", "at most", "met"], rows)


def construction_table(results: Sequence[Result]) -> str:
    lines: dict[tuple[str, ...], dict[str, str]] = {}
    for result in results:
        _, *row, map_name = result.name.split("/")
        cell = f"{result.value:.0f} ({figure(result.published)})"
        lines.setdefault(tuple(row), {})[map_name] = cell
    maps = sorted({name for cells in lines.values() for name in cells})
    rows = ([*row, *(cells.get(name, "") for name in maps)] for row, cells in lines.items())
    title = "Thousands of cycles for a hash, with Wahby and Boneh's figure in brackets:\n\n"
    return title + table(["group", "back end", "construction", *maps], rows)


def published_ratio_table(results: Sequence[Result]) -> str:
    rows = ([r.name, f"{r.value:.2f}x", f"{r.published:.2f}x"] for r in results)
    return table(["case", "time ratio", "the paper"], rows)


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


def as_markdown(results: Sequence[Result], about: Mapping[str, object]) -> str:
    parts = [", ".join(f"{key}: {value}" for key, value in about.items()), NOTES]
    for kind, render in (
        ("speedup", ratio_table),
        ("slowdown", ratio_table),
        ("memory", memory_table),
        ("growth", memory_table),
        ("paper", paper_table),
        ("construction", construction_table),
        ("cycles", cycles_table),
        ("ratio", published_ratio_table),
    ):
        if of_kind := [result for result in results if result.kind == kind]:
            parts.append(render(of_kind))
    return "\n\n".join(parts)


def as_json(results: Sequence[Result], about: Mapping[str, object]) -> dict[str, object]:
    return {"format_version": FORMAT_VERSION, **about, "cases": [asdict(r) for r in results]}
