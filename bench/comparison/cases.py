"""Every speed and memory target, as a named case."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from .probes import Bench, MsmCommand, Peer, Probe, ValidateCommand

G1 = "bls12-381-g1"
G2 = "bls12-381-g2"
MIB = 1 << 20

# Point-by-point work costs the same for each item at any size, so peers do it at this one.
PER_POINT_LOG2N = 10

# speedup: the best rival's time over ours is at least the target.
# slowdown: our time over the rival's is at most the target.
# memory: our peak resident memory, in MiB, is at most the target.
# paper: a speedup with no target, to set beside a published one.
Kind = Literal["speedup", "slowdown", "memory", "paper"]


@dataclass(frozen=True)
class Case:
    name: str
    kind: Kind
    log2n: int
    ours: Probe
    rivals: tuple[Probe, ...] = ()
    target: float | None = None
    checks: tuple[Probe, ...] = ()  # run for their answers only
    slow: bool = False  # left out unless asked for


def libraries(group: str) -> tuple[str, ...]:
    return ("blst", "mcl", "gnark", "arkworks") if group in (G1, G2) else ("gnark", "arkworks")


def peers(operation: str, group: str, log2n: int = PER_POINT_LOG2N) -> tuple[Probe, ...]:
    return tuple(Peer(library, group, ((operation, log2n),)) for library in libraries(group))


def validating_peers(group: str, log2n: int) -> tuple[Probe, ...]:
    """Decompression and then any subgroup test. Only gnark's batch test depends on the size."""
    batched = Peer("gnark", group, (("decompress", PER_POINT_LOG2N), ("subgroup-batch", log2n)))
    return (*peers("validate", group), batched)


def hashing() -> Iterator[Case]:
    for group in G1, G2:
        blst = Peer("blst", group, (("hash", PER_POINT_LOG2N),))
        yield Case(f"hash/{group}", "speedup", 12, Bench("hash", group, 12), (blst,), 3)


def validation() -> Iterator[Case]:
    ours: Probe = Bench("validate", G1, 16)
    yield Case(f"validate/{G1}/16", "speedup", 16, ours, validating_peers(G1, 16), 3)
    for group, log2n, target in (G1, 20, 25), (G2, 18, 15), (G1, 12, 8):
        name = f"file/uncompressed/{group}/{log2n}"
        ours = ValidateCommand(group, log2n)
        yield Case(name, "speedup", log2n, ours, peers("subgroup", group), target)
    for group, target in (G1, 6), ("bls12-377-g1", 5):
        name = f"file/compressed/{group}/18"
        ours = ValidateCommand(group, 18, compressed=True)
        yield Case(name, "speedup", 18, ours, validating_peers(group, 18), target)


def msm() -> Iterator[Case]:
    others = [(group, 16, 2) for group in (G2, "bls12-377-g1", "bn254-g1", "bn254-g2")]
    for group, log2n, target in (G1, 12, 1.5), (G1, 16, 2), (G1, 20, 2), *others:
        name = f"msm/{group}/{log2n}"
        ours, rivals = Bench("msm", group, log2n), peers("msm", group, log2n)
        yield Case(name, "speedup", log2n, ours, rivals, target, (MsmCommand(group, log2n),))
    batch = Bench("msm", G1, 12, ("--batch", "128"))
    yield Case(f"msm/batch-128/{G1}/12", "speedup", 12, batch, peers("msm", G1, 12), 2.5)


def worst_cases() -> Iterator[Case]:
    for group in G1, G2, "bls12-377-g1", "bn254-g2":
        for log2n in 0, 3, 5, 7, 8, 9, 10, 12:
            auto = Bench("subgroup", group, log2n)
            exact = replace(auto, options=("--method", "exact"))
            yield Case(f"auto/{group}/{log2n}", "slowdown", log2n, auto, (exact,), 1.1)

    clean = ValidateCommand(G1, 20)
    yield Case(f"bad/one/{G1}/20", "slowdown", 20, replace(clean, bad=1), (clean,), 2.5)
    spoilt = ValidateCommand(G1, 18, bad=1 << 18)
    yield Case(f"bad/all/{G1}/18", "slowdown", 18, spoilt, (replace(spoilt, method="exact"),), 1.3)

    uniform = Bench("msm", G1, 16)
    for distribution in "zero-one-heavy", "all-equal", "small":
        skewed = replace(uniform, options=("--distribution", distribution))
        checks = () if distribution == "small" else (MsmCommand(G1, 16, distribution),)
        yield Case(f"scalars/{distribution}/16", "slowdown", 16, skewed, (uniform,), 1.25, checks)


def memory() -> Iterator[Case]:
    yield Case("memory/validate/20", "memory", 20, ValidateCommand(G1, 20), target=1024)
    yield Case("memory/validate/24", "memory", 24, ValidateCommand(G1, 20, copies=16), target=1024)
    validated = MsmCommand(G1, 20, validate=True)
    yield Case("memory/validated-msm/20", "memory", 20, validated, target=1024)
    for log2n in 16, 20:
        limit = 4 * (96 << log2n) / MIB + 64
        yield Case(f"memory/msm/{log2n}", "memory", log2n, MsmCommand(G1, log2n), target=limit)


# Koshelev, El Housni and Fotiadis, "Batch subgroup membership testing on pairing-friendly curves",
# section 4: Algorithm 1 against point-by-point tests, for 2^5 to 2^21 points at an error of 2^-60.
# They ran Go on one core of a Xeon Platinum 8151. These are the speedups that their text gives.
PAPER_SPEEDUPS = {
    G1: "slower at 2^5, then slightly faster",
    "bls12-377-g1": "slower at 2^5, then 1.35x to 4.11x",
    "bls12-377-kef-g1": "marginally faster at 2^5, then 1.6x to 2.3x",
    "bls12-376-kef-g1": "1.7x to 2.4x",
}


def paper() -> Iterator[Case]:
    for group in PAPER_SPEEDUPS:
        for backend in "scalar", "cpu":
            for log2n in range(5, 22, 2):
                options = ("--method", "tate", "--soundness-bits", "60")
                tate = Bench("subgroup", group, log2n, options, backend)
                exact = replace(tate, log2n=min(log2n, 11), options=("--method", "exact"))
                name = f"paper/{group}/{backend}/{log2n}"
                yield Case(name, "paper", log2n, tate, (exact,), slow=log2n > 15)


def all_cases() -> list[Case]:
    return [*hashing(), *validation(), *msm(), *worst_cases(), *memory(), *paper()]
