"""Runs commands, directly or in the CUDA simulator."""

from __future__ import annotations

import json
import operator
import subprocess
import sys
import tempfile
from dataclasses import astuple, dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MULTIPROCESSORS = 132  # an H100's


@dataclass(frozen=True)
class Counts:
    """Once for each warp, but for `lane_instructions`."""

    instructions: float = 0
    moves: float = 0
    products: float = 0
    lane_instructions: float = 0

    def __add__(self, other: Counts) -> Counts:
        return Counts(*map(operator.add, astuple(self), astuple(other)))

    def __sub__(self, other: Counts) -> Counts:
        return Counts(*map(operator.sub, astuple(self), astuple(other)))

    def lanes(self) -> float:
        """Active on average, of a warp's 32."""
        return self.lane_instructions / self.instructions


Stats = dict[str, Counts]  # by kernel


def total(stats: Stats) -> Counts:
    return sum(stats.values(), Counts())


def run(*command: str | Path, folder: Path | None = None) -> str:
    """Returns its output, or exits if it fails."""
    done = subprocess.run(command, capture_output=True, text=True, check=False, cwd=folder)
    if done.returncode != 0:
        sys.exit(f"{command[0]} failed:\n{done.stderr}")
    return done.stdout


def simulate(simulator: Path, *command: str | Path) -> tuple[str, Stats]:
    """Runs a pointmill command on the cuda back end."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "stats.json"
        launcher: list[str | Path] = [simulator, "--sms", str(MULTIPROCESSORS), "--stats", path]
        output = run(*launcher, "--", *command, "--backend", "cuda")
        kernels = json.loads(path.read_text())["kernels"]
    keys = "warp_instructions", "warp_moves", "warp_products", "lane_instructions"
    return output, {kernel["name"]: Counts(*(kernel[key] for key in keys)) for kernel in kernels}
