#!/usr/bin/env python3
"""Counts the work of the CUDA G1 MSM, beside sppark's. It needs no GPU, and measures no time.

Machine code comes from nvcc and cuobjdump, which must be on the path. Executed instructions come
from the simulator's --stats, and each sum is checked against the cpu back end. It exits with 1 if
a count misses its limit.
"""

import argparse
import re
import sys
import tempfile
from pathlib import Path

from commands import ROOT, Counts, run, simulate, total

# sppark at 17278d7, built by nvcc 13.0 for sm_90, simulated with 132 multiprocessors:
# warp products and warp instructions by log2 of the size, and SASS instructions of one operation.
SPPARK_MSM = {
    12: (17_381_520, 350_593_457),
    16: (178_086_580, 749_176_830),
    20: (2_411_588_246, 7_035_881_568),
}
SPPARK_SASS = {"multiplication": 372, "squaring": 366}
SKEWED = ("zero-one-heavy", "all-equal", "small")


def require(condition: bool, limit: str) -> None:
    if not condition:
        sys.exit(f"missed: {limit}")


def print_machine_code(folder: Path, host_compiler: str | None) -> None:
    cubin = folder / "chains.cubin"
    flags = ["-std=c++20", "--expt-relaxed-constexpr", "-arch=sm_90", "-cubin"]
    flags += ["-ccbin", host_compiler] if host_compiler else []
    run(
        "nvcc", *flags, f"-I{ROOT}", f"-I{ROOT}/include", ROOT / "bench/cuda/chains.cu", "-o", cubin
    )
    listings = dict(
        re.findall(r"Function : (\w+)(.*?)\.{10}", run("cuobjdump", "-sass", cubin), re.S)
    )

    def count(function: str, opcode: str) -> int:
        return len(re.findall(rf"/\*[0-9a-f]+\*/ +(?:@\S+ )?{opcode}", listings[function]))

    print("| one more in a chain | SASS instructions | IMAD | sppark's instructions |")
    print("| --- | --- | --- | --- |")
    for name, peer in SPPARK_SASS.items():
        length, imad = (
            count(f"{name}_2", op) - count(f"{name}_1", op) for op in ("(?!NOP)[A-Z]", "IMAD")
        )
        print(f"| {name} | {length} | {imad} | {peer} |")
        require(0 < length <= peer, f"a {name} no longer than sppark's")
    usage = re.findall(
        r"RunSumsTask\S*\s+REG:(\d+) STACK:(\d+)", run("cuobjdump", "-res-usage", cubin)
    )
    print(
        f"\nG1 bucket kernel: {usage[0][0]} registers, {usage[0][1]} bytes of stack and spills.\n"
    )
    require(usage[0][1] == "0", "no spills in the G1 bucket kernel")


def count_msm(
    simulator: Path, program: Path, folder: Path, log2n: int, distribution: str
) -> Counts:
    points, scalars = folder / "points", folder / "scalars"
    data = ["--uncompressed", "--binary", "-o", str(points), "--scalars", str(scalars)]
    run(
        program,
        "generate",
        "--backend",
        "cpu",
        "--count",
        str(1 << log2n),
        "--distribution",
        distribution,
        *data,
    )
    msm = [str(program), "msm", "--points", str(points), "--scalars", str(scalars), "--no-validate"]
    on_cuda, stats = simulate(simulator, *msm)
    if on_cuda != run(*msm, "--backend", "cpu"):
        sys.exit(f"the back ends disagree at 2^{log2n} {distribution} scalars")
    return total(stats)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "simulator", type=Path, nargs="?", help="gpusim's run; else only machine code"
    )
    parser.add_argument("--program", type=Path, default=ROOT / "build/bin/pointmill")
    parser.add_argument("--log2n", type=int, nargs="+", default=[16, 20], choices=SPPARK_MSM)
    parser.add_argument("--host-compiler", help="for nvcc")
    options = parser.parse_args()
    cases = [(log2n, "uniform") for log2n in options.log2n]
    cases += [(min(options.log2n), distribution) for distribution in SKEWED]
    with tempfile.TemporaryDirectory() as name:
        print_machine_code(Path(name), options.host_compiler)
        if options.simulator is None:
            return
        uniform: dict[int, float] = {}
        print("| points | scalars | products | of sppark's | instructions | of sppark's | lanes |")
        print("| --- | --- | --- | --- | --- | --- | --- |")
        for log2n, distribution in cases:
            totals = count_msm(options.simulator, options.program, Path(name), log2n, distribution)
            ours = totals.products, totals.instructions
            cells = [
                f"{n:,.0f} | {n / peer:.0%}"
                for n, peer in zip(ours, SPPARK_MSM[log2n], strict=True)
            ]
            lanes = totals.lanes()
            print(f"| 2^{log2n} | {distribution} | {' | '.join(cells)} | {lanes:.1f} |", flush=True)
            if distribution != "uniform":
                require(ours[0] <= 1.25 * uniform[log2n], "at most 1.25x the products when skewed")
                continue
            uniform[log2n] = ours[0]
            products, instructions = SPPARK_MSM[log2n]
            require(ours[0] <= 0.8 * products, "20% fewer products than sppark")
            require(ours[1] < instructions, "fewer instructions than sppark")


if __name__ == "__main__":
    main()
