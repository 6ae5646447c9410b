"""What the plots measure, and the figures that they are drawn from."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .cases import G1, PER_POINT_LOG2N, Case
from .machine import cpu_backend
from .probes import Bench, Peer, Probe, Sample, Setting, execute
from .products import NEEDS, M, S, Work
from .report import FORMAT_VERSION
from .rounds import measure

Figures = Mapping[str, Any]

SWEPT = "hash", "validate", "subgroup", "msm"
LEAST_LOG2N = 6
# Work that is done point by point has reached its full speed long before these sizes.
MOST_LOG2N = {"hash": 14, "decompress": 14, "decode": 12, "encode": 12}


def rivals(operation: str, log2n: int, libraries: Sequence[str]) -> Iterator[Probe]:
    for library in libraries:
        if library == "gnark" and operation in ("subgroup", "validate"):
            first = (("decompress", PER_POINT_LOG2N),) if operation == "validate" else ()
            yield Peer(library, G1, (*first, ("subgroup", PER_POINT_LOG2N)))
            yield Peer(library, G1, (*first, ("subgroup-batch", log2n)))
        else:
            size = log2n if operation == "msm" else PER_POINT_LOG2N
            yield Peer(library, G1, ((operation, size),))


def plotted_cases(max_log2n: int, libraries: Sequence[str]) -> Iterator[Case]:
    for operation in NEEDS:
        most = min(max_log2n, MOST_LOG2N.get(operation, max_log2n))
        swept = operation in SWEPT
        for log2n in (*range(LEAST_LOG2N, most, 2), most) if swept else (most,):
            others = tuple(rivals(operation, log2n, libraries)) if swept else ()
            yield Case(
                f"{operation}/{log2n}", "speedup", log2n, Bench(operation, G1, log2n), others
            )
        if cpu_backend() != "scalar":
            scalar = Bench(operation, G1, most, backend="scalar")
            yield Case(f"{operation}/{most}/scalar", "speedup", most, scalar)


def as_result(case: Case, probe: Probe, sample: Sample, setting: Setting) -> dict[str, object]:
    """With the keys of `pointmill bench --json`. A peer's name stands for its back end."""
    if isinstance(probe, Peer):
        step, log2n = probe.steps[-1]
        about = {"backend": sample.label, "peer": True}
        about["point_by_point"] = step not in ("msm", "subgroup-batch")
    else:
        assert isinstance(probe, Bench)
        log2n = probe.log2n
        about = {"backend": cpu_backend() if probe.backend == "cpu" else "scalar"}
    operation = case.name.partition("/")[0]
    what = {"op": operation, "group": G1, "n": 1 << setting.log2n(log2n), "threads": 1}
    return {**what, **about, "ns_per_item_min": sample.ns_per_item}


def measure_figures(
    setting: Setting, limits: Path | None, libraries: Sequence[str], rounds: int
) -> Figures:
    lines = execute([limits]).output.splitlines() if limits else []
    cases = list(plotted_cases(setting.max_log2n, libraries))
    samples = measure(cases, setting, rounds)
    results = {
        probe: as_result(case, probe, samples[probe], setting)
        for case in cases
        for probe in (case.ours, *case.rivals)
    }
    return {
        "format_version": FORMAT_VERSION,
        "multipliers": [json.loads(line) for line in lines],
        "results": list(results.values()),
    }


@dataclass(frozen=True)
class Share:
    name: str
    ns: float  # for each item, or each operation of a chain
    limit_ns: float  # the same, if only the multiplier's instructions took time

    @property
    def percent(self) -> float:
        return 100 * self.limit_ns / self.ns


def shares(figures: Figures, multiplier: Mapping[str, Any]) -> list[Share]:
    """The chains, then each operation at its largest size."""

    def limit(work: Work) -> float:
        return work.cost(*(multiplier[f"{part}_ns"] for part in ("product", "square", "reduction")))

    found = []
    for name, chain in multiplier["chains"].items():
        count = chain["multiplications"] + chain["squarings"]
        work = chain["multiplications"] * M + chain["squarings"] * S
        found.append(Share(f"{name} chain", chain["ns"] / count, limit(work) / count))
    for operation, needs in NEEDS.items():
        wanted = operation, multiplier["backend"]
        ours = [each for each in figures["results"] if (each["op"], each["backend"]) == wanted]
        largest = max(ours, key=lambda each: each["n"])
        name = f"{operation}, 2^{largest['n'].bit_length() - 1}"
        found.append(Share(name, largest["ns_per_item_min"], limit(needs(largest["n"]))))
    return found
