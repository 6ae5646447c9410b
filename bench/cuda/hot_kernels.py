#!/usr/bin/env python3
"""Prints a table of BLS12-381's hot CUDA kernels. It needs no GPU, and measures no time.

Resources come from the program's sm_90 machine code, through cuobjdump and c++filt, which must be
on the path. Executed instructions come from the simulator's --stats, and each result is checked
against the cpu back end. README.md says how to build that program.
It exits with 1 if a count misses its limit. See README.md in this folder.
"""

import argparse
import random
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from commands import ROOT, Counts, Stats, run, simulate, total
from comparison.products import Work
from formulas import G1, G2, ROUNDS, Formulas, limb_products
from machine_code import MachineCode

GROUPS = {"g1": G1, "g2": G2}
DST = "POINTMILL-COUNTS"
WARP = 32
LEAST_LANES = 0.85
# Where all lanes take one path, more items change no count for an item.
UNIFORM_ITEMS = 1 << 10


@dataclass(frozen=True)
class Row:
    label: str
    items: int
    counts: Counts
    need: Work | None
    kernel: str | None = None
    has_lane_limit: bool = False

    def lanes(self) -> float:
        return self.counts.lanes() / WARP


def kernel_row(label: str, items: int, stats: Stats, words: list[str], need: Work | None) -> Row:
    """Of the one kernel whose name has all of `words`."""
    names = [name for name in stats if all(word in name for word in words)]
    if len(names) != 1:
        sys.exit(f"{len(names)} kernels ran with {' and '.join(words)} in their name")
    return Row(label, items, stats[names[0]], need, names[0])


def start_up_test(simulator: Path, program: Path) -> Stats:
    """The known answers that each process asks of a device. They are on G1."""
    command = ["generators", "--group", "bls12-381-g2", "--count", "1", "--dst", DST]
    _, stats = simulate(simulator, program, *command)
    return {k: v for k, v in stats.items() if "bls12_381_g2" not in k and "ExpandTask" not in k}


@dataclass(frozen=True)
class Workloads:
    """Runs one group's commands in `folder`."""

    simulator: Path
    program: Path
    folder: Path
    start_up: Stats
    group: str
    needs: Formulas

    def on_cpu(self, *arguments: str | Path) -> str:
        return run(self.program, *arguments, "--group", self.group, "--backend", "cpu")

    def on_cuda(self, *arguments: str | Path) -> tuple[str, Stats]:
        output, stats = simulate(self.simulator, self.program, *arguments, "--group", self.group)
        rest = {name: counts - self.start_up.get(name, Counts()) for name, counts in stats.items()}
        return output, {name: counts for name, counts in rest.items() if counts.instructions > 0}

    def checked(self, *arguments: str | Path) -> Stats:
        output, stats = self.on_cuda(*arguments)
        if output != self.on_cpu(*arguments):
            sys.exit(f"the back ends disagree on {arguments[0]} in {self.group}")
        return stats

    def points(self, count: int, *options: str | Path) -> Path:
        path = self.folder / "points"
        self.on_cpu("generate", "--count", str(count), "-o", path, *options)
        return path

    def validation(self) -> Iterator[Row]:
        n = UNIFORM_ITEMS
        stats = self.checked("convert", self.points(n), "--method", "exact", "--to-uncompressed")
        yield kernel_row("decompression", n, stats, ["ReadTask"], self.needs.decompression)
        yield kernel_row("exact test", n, stats, ["TestTask"], self.needs.exact_test)

    def buckets(self, n: int) -> Iterator[Row]:
        scalars = self.folder / "scalars"
        points = self.points(n, "--uncompressed", "--scalars", scalars)
        stats = self.checked("msm", "--points", points, "--scalars", scalars, "--no-validate")
        filling, reduction = self.needs.bucket_sums(n)
        row = kernel_row("bucket accumulation", n, stats, ["RunSumsTask", "StoredAffine"], filling)
        yield replace(row, has_lane_limit=True)
        yield kernel_row("bucket reduction", n, stats, ["sum_levels"], reduction)

    def hashing(self) -> Iterator[Row]:
        n, needs, messages = UNIFORM_ITEMS, self.needs, self.folder / "messages"
        source = random.Random(0)
        messages.write_text("".join(source.randbytes(32).hex() + "\n" for _ in range(n)))
        stats = self.checked("hash", messages, "--input", "hex", "--dst", DST)
        yield kernel_row("hash: expand", n, stats, ["ExpandTask"], None)
        yield kernel_row("hash: map", n, stats, ["MapTask"], needs.map)
        yield kernel_row("hash: to affine", n, stats, ["NormalizeTask"], needs.to_affine())
        yield Row("hash, all", n, total(stats), needs.map + needs.to_affine(), has_lane_limit=True)

    def encoding(self, n: int) -> Iterator[Row]:
        needs, points = self.needs, self.points(n, "--uncompressed")
        output, stats = self.on_cuda("encode", points, "--no-validate")
        strings = self.folder / "strings"
        strings.write_text(output)
        if self.on_cpu("decode", strings, "--uncompressed") != points.read_text():
            sys.exit(f"the strings of {self.group} do not decode to their points")
        steps = [
            ("random point", "RandomPointTask", needs.random_point),
            ("lift", "::LiftG", needs.lift),
            ("remainder", "RemainderTask", ROUNDS * needs.remainder),
            ("to affine", "NormalizeTask", ROUNDS * needs.to_affine()),
            ("discriminant", "DiscriminantTask", None),
            ("first root", "QuadraticTask", ROUNDS / 2 * needs.root),
            ("second root", "PreimageTask", ROUNDS / 4 * needs.root),
        ]
        for label, task, need in steps:
            if need != Work():
                yield kernel_row(f"encode: {label}", n, stats, [task], need)
        whole = sum((need for _, _, need in steps if need), Work())
        yield Row("encode, all", n, total(stats), whole, has_lane_limit=True)

        strings.write_text("".join(output.splitlines(keepends=True)[:UNIFORM_ITEMS]))
        stats = self.checked("decode", strings)
        yield kernel_row("decode: map", min(n, UNIFORM_ITEMS), stats, ["MapTask"], needs.map)

    def rows(self, summed: int, encoded: int) -> Iterator[Row]:
        yield from self.validation()
        yield from self.buckets(summed)
        yield from self.hashing()
        yield from self.encoding(encoded)


def cells(row: Row, code: MachineCode) -> list[str]:
    resources = [""] * 4
    if row.kernel is not None:
        kernel = code.resources(row.kernel)
        resources = [f"{n:,}" for n in (kernel.registers, kernel.stack_bytes, kernel.spills)]
        resources.append(f"{kernel.occupancy():.1%}")
    # An idle lane costs as much as an active one.
    instructions = WARP * (row.counts.instructions - row.counts.moves) / row.items
    products = WARP * row.counts.products / row.items
    excess = "" if row.need is None else f"{products / limb_products(row.need):.2f}"
    work = [f"{instructions:,.0f}", f"{products:,.0f}", excess, f"{row.lanes():.1%}"]
    return [row.label, *resources, *work]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("simulator", type=Path, help="gpusim's run")
    parser.add_argument("--program", type=Path, default=ROOT / "build/bin/pointmill")
    parser.add_argument("--groups", nargs="+", default=list(GROUPS), choices=GROUPS)
    parser.add_argument("--msm-log2n", type=int, default=16, help="default: 16")
    parser.add_argument("--encode-log2n", type=int, default=12, help="default: 12")
    options = parser.parse_args()
    columns = ["registers", "stack", "spills", "occupancy"]
    columns += ["instructions", "products", "over need", "lanes"]
    start_up = start_up_test(options.simulator, options.program)
    missed = []
    with tempfile.TemporaryDirectory() as folder:
        code = MachineCode(options.program.resolve(), Path(folder))
        for name in options.groups:
            print(f"| {' | '.join([name.upper(), *columns])} |\n|{' --- |' * (len(columns) + 1)}")
            group = f"bls12-381-{name}"
            work = Workloads(
                options.simulator, options.program, Path(folder), start_up, group, GROUPS[name]
            )
            for row in work.rows(1 << options.msm_log2n, 1 << options.encode_log2n):
                print(f"| {' | '.join(cells(row, code))} |", flush=True)
                if row.has_lane_limit and row.lanes() < LEAST_LANES:
                    missed.append(f"missed: {LEAST_LANES:.0%} of lanes in {group}: {row.label}")
            print()
    if missed:
        sys.exit("\n".join(missed))


if __name__ == "__main__":
    main()
