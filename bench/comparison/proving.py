"""Measurements of whole proofs, on the keys that `peers gen-key` makes."""

from dataclasses import dataclass
from pathlib import Path

from .ceremonies import snarkjs
from .probes import PEERS, Peer, Sample, Setting, best_run, execute


def proving_files(setting: Setting, log2n: int) -> tuple[Path, ...]:
    """The key, the witness, and where the proof and its public inputs go."""
    folder = setting.data / f"key-{log2n}"
    if not folder.exists():
        execute([PEERS, "gen-key", str(log2n), "1", folder])
    return tuple(
        folder / name for name in ("circuit.zkey", "witness.wtns", "proof.json", "public.json")
    )


@dataclass(frozen=True)
class ProveCommand:
    """The whole of `pointmill prove`, which validates the key and verifies its proof."""

    log2n: int
    threads: int = 1
    by_clock: bool = False
    memory_limit: str = ""

    def measure(self, setting: Setting) -> Sample:
        log2n = max(setting.log2n(self.log2n), 2)
        options = ["--backend", "cpu", "--threads", str(self.threads)]
        options += ["--memory-limit", self.memory_limit] if self.memory_limit else []
        run = best_run([setting.program, "prove", *proving_files(setting, log2n), *options])
        seconds = run.wall_seconds if self.by_clock else run.cpu_seconds
        return Sample(f"--threads {self.threads}", seconds * 1e9 / (1 << log2n), run.peak_bytes)


@dataclass(frozen=True)
class GnarkProofParts:
    """gnark-crypto's four MSMs in G1, one in G2 and six NTTs, and none of a proof's other work."""

    log2n: int

    def measure(self, setting: Setting) -> Sample:
        parts = (4, "bn254-g1", "msm"), (1, "bn254-g2", "msm"), (6, "bn254-g1", "ntt")
        samples = [
            (count, Peer("gnark", group, ((operation, self.log2n),)).measure(setting))
            for count, group, operation in parts
        ]
        total = sum(count * sample.ns_per_item for count, sample in samples)
        return Sample(f"{samples[0][1].label}, MSMs and NTTs", total)


@dataclass(frozen=True)
class SnarkjsProve:
    """The processor time of `snarkjs groth16 prove`, on all its threads."""

    log2n: int

    def measure(self, setting: Setting) -> Sample:
        log2n = max(setting.log2n(self.log2n), 2)
        command = snarkjs("groth16", "prove", *proving_files(setting, log2n))
        return Sample("snarkjs", execute(command).cpu_seconds * 1e9 / (1 << log2n))
