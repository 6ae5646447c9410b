"""Checks of a ceremony's files, beside snarkjs, which also makes them."""

import json
import shutil
import struct
from dataclasses import dataclass
from pathlib import Path

from .probes import PEERS, Command, MeasurementError, Sample, Setting, best_run, execute

BN254_ORDER = 0x30644E72E131A029B85045B68181585D2833E84879B9709143E1F593F0000001
# snarkjs takes a quarter of an hour to prepare a setup of power 14, so its files are kept.
KEPT = Path(__file__).resolve().parents[2] / "build" / "ceremonies"


def snarkjs(*arguments: str | Path) -> Command:
    if shutil.which("snarkjs") is None:
        raise MeasurementError("snarkjs is not on the path; `npm install -g snarkjs` adds it")
    return ["snarkjs", *arguments]


def chain_circuit(power: int) -> bytes:
    """An .r1cs that fills the domain: wire i + 2 is (wire i + 1) times (wire i + 1 + wire i)."""
    count = (1 << power) - 2

    def row(*wires: int) -> bytes:
        terms = (struct.pack("<I", wire) + (1).to_bytes(32, "little") for wire in wires)
        return struct.pack("<I", len(wires)) + b"".join(terms)

    header = struct.pack("<I", 32) + BN254_ORDER.to_bytes(32, "little")
    header += struct.pack("<IIIIQI", count + 2, 0, 1, 0, count + 2, count)
    constraints = b"".join(row(i + 1) + row(i, i + 1) + row(i + 2) for i in range(count))
    labels = struct.pack(f"<{count + 2}Q", *range(count + 2))
    sections = enumerate((header, constraints, labels), 1)
    body = b"".join(struct.pack("<IQ", number, len(data)) + data for number, data in sections)
    return b"r1cs" + struct.pack("<II", 1, 3) + body


def ceremony_files(power: int) -> tuple[Path, Path, Path]:
    """A circuit, a prepared setup and their key, with one contribution to each of the last two."""
    folder = KEPT / str(power)
    circuit, setup, key, start, contributed = (
        folder / name for name in ("chain.r1cs", "setup.ptau", "chain.zkey", "start", "contributed")
    )
    if not key.exists():
        folder.mkdir(parents=True, exist_ok=True)
        circuit.write_bytes(chain_circuit(power))
        if not setup.exists():
            execute(snarkjs("powersoftau", "new", "bn128", str(power), start))
            execute(snarkjs("powersoftau", "contribute", start, contributed, "-e=bench"))
            execute(snarkjs("powersoftau", "prepare", "phase2", contributed, setup))
        execute(snarkjs("groth16", "setup", circuit, setup, start))
        execute(snarkjs("zkey", "contribute", start, key, "-e=bench"))
    return circuit, setup, key


def validate(setting: Setting, *arguments: str | Path) -> Command:
    return [setting.program, "validate", *arguments, "--backend", "cpu", "--threads", "1"]


@dataclass(frozen=True)
class CeremonyCheck:
    """The processor time of a whole command that checks a setup, or a key against its circuit."""

    log2n: int
    of_key: bool
    by_snarkjs: bool = False

    def measure(self, setting: Setting) -> Sample:
        power = max(setting.log2n(self.log2n), 2)
        circuit, setup, key = ceremony_files(power)
        if self.by_snarkjs:
            arguments: Command = (
                ("zkey", "verify", circuit, setup, key)
                if self.of_key
                else ("powersoftau", "verify", setup)
            )
            return Sample("snarkjs", execute(snarkjs(*arguments)).cpu_seconds * 1e9 / (1 << power))
        arguments = (key, "--circuit", circuit, "--setup", setup) if self.of_key else (setup,)
        run = best_run(validate(setting, *arguments))
        return Sample("validate", run.cpu_seconds * 1e9 / (1 << power), run.peak_bytes)


@dataclass(frozen=True)
class PowersCheck:
    """`validate` on `peers gen-powers`, whose one problem is that it lists no contribution."""

    log2n: int

    def measure(self, setting: Setting) -> Sample:
        power = max(setting.log2n(self.log2n), 2)
        path = setting.data / f"powers-{power}.ptau"
        if not path.exists():
            execute([PEERS, "gen-powers", str(power), "1", path])
        run = best_run(validate(setting, path, "--json"), status=1)
        if [problem["check"] for problem in json.loads(run.output)["problems"]] != [
            "contributions"
        ]:
            raise MeasurementError(f"{path} has other problems than its lack of contributions")
        return Sample(f"power {power}", run.cpu_seconds * 1e9 / (1 << power), run.peak_bytes)
