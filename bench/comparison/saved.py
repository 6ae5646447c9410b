"""Reads result files: those of `pointmill bench --json`, compare.py and plots."""

import json
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .report import FORMAT_VERSION

# What was asked for, beyond the operation, group and size. The subgroup test's method is left out:
# by default it is the planner's choice, and may change between commits.
SETTINGS = (
    "backend",
    "threads",
    "map",
    "construction",
    "scheme",
    "soundness_bits",
    "compressed",
    "batch",
    "distribution",
    "request_size",
    "coalesced",
)


class SavedFileError(Exception):
    """A file is not what it should be."""


@dataclass(frozen=True)
class Figure:
    value: float  # less is better
    unit: str
    spread: float | None = None


@dataclass(frozen=True)
class Saved:
    commit: str
    hardware: str | None
    figures: dict[str, Figure]


def read_object(path: Path) -> Mapping[str, Any]:
    try:
        content = json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise SavedFileError(f"{path}: not JSON: {error}") from error
    if not isinstance(content, dict):
        raise SavedFileError(f"{path}: not a JSON object")
    if "format_version" not in content:
        raise SavedFileError(f"{path}: not a benchmark result: it has no format_version")
    if (version := content["format_version"]) != FORMAT_VERSION:
        raise SavedFileError(
            f"{path}: format version {version}, but only {FORMAT_VERSION} is known"
        )
    return content


def bench_figures(result: Mapping[str, Any]) -> Iterator[tuple[str, Figure]]:
    """None for a simulator's times, or a peer's."""
    if result.get("simulated") or result.get("peer"):
        return
    words = [result["op"], result["group"], f"n={result['n']}"]
    words += [f"{key}={result[key]}" for key in SETTINGS if key in result]
    name = " ".join([*words, "prepared"] if "prepared_bytes" in result else words)
    yield name, Figure(result["ns_per_item_min"], "ns", result.get("spread"))
    if "kernel_ns_per_item" in result:
        yield f"{name} without copies", Figure(result["kernel_ns_per_item"], "ns")


def case_figures(case: Mapping[str, Any]) -> Iterator[tuple[str, Figure]]:
    name, ours = f"{case['name']} at 2^{case['log2n']}", case["ours"]
    if case["kind"] in ("memory", "growth"):
        yield name, Figure(ours["peak_bytes"] / (1 << 20), "MiB")
    else:
        yield name, Figure(ours["ns_per_item"], "ns")


def read_results(path: Path) -> Saved:
    content = read_object(path)
    try:
        if "cases" in content:
            found = [pair for case in content["cases"] for pair in case_figures(case)]
        else:
            results = content.get("results", [content])
            found = [pair for result in results for pair in bench_figures(result)]
        for name, figure in found:
            if not 0 < figure.value < math.inf or (figure.spread or 0) < 0:
                raise SavedFileError(f"{path}: {name} has an impossible figure")
        machine = content.get("hardware", content)
        hardware = ", ".join([machine.get("processor", ""), *machine.get("gpus", [])])
    except KeyError as error:
        raise SavedFileError(f"{path}: not a result file: it lacks the key {error}") from error
    except (TypeError, AttributeError) as error:
        raise SavedFileError(f"{path}: not a result file: a value has the wrong type") from error
    return Saved(content.get("commit") or "unknown", hardware or None, dict(found))
