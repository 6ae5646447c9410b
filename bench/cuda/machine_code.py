"""Reads each kernel's resources from the sm_90 machine code that a program holds."""

from __future__ import annotations

import math
import re
import sys
from dataclasses import dataclass
from pathlib import Path

from commands import run

# Each of a multiprocessor's four partitions has so many registers, and room for so many warps.
PARTITION_REGISTERS = 16384
PARTITION_WARPS = 16
WARP_REGISTER_UNIT = 256


@dataclass(frozen=True)
class Resources:
    """Of one thread, with the functions that it calls."""

    registers: int
    stack_bytes: int
    spills: int  # the machine instructions that spill a register or fill it again

    def occupancy(self) -> float:
        """Our blocks have a warp for each partition, and no shared memory."""
        warp = math.ceil(32 * self.registers / WARP_REGISTER_UNIT) * WARP_REGISTER_UNIT
        return min(1, PARTITION_REGISTERS // warp / PARTITION_WARPS)


class MachineCode:
    def __init__(self, program: Path, folder: Path) -> None:
        run("cuobjdump", "-xelf", "sm_90", program, folder=folder)
        self._kernels: dict[str, Resources] = {}
        for cubin in folder.glob("*.cubin"):
            if b"bls12_381" in cubin.read_bytes():
                self._read(cubin)

    def _read(self, cubin: Path) -> None:
        usage = re.findall(
            r"Function (\w+):\s+REG:(\d+) STACK:(\d+)", run("cuobjdump", "-res-usage", cubin)
        )
        notes = dict(
            re.findall(
                r"^\.nv\.info\.(\w+)$(.*?)(?=^\.)", run("cuobjdump", "-elf", cubin), re.M | re.S
            )
        )
        names = run("c++filt", *(symbol for symbol, _, _ in usage)).splitlines()
        for name, (symbol, registers, stack) in zip(names, usage, strict=True):
            spills = notes[symbol].count("SpillRefill")
            self._kernels[name.replace(" ", "")] = Resources(int(registers), int(stack), spills)

    def resources(self, name: str) -> Resources:
        kernel = self._kernels.get(name.replace(" ", ""))
        if kernel is None:
            sys.exit(f"the program has no sm_90 machine code for {name}")
        return kernel
