"""Every speed and memory target, as a named case."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from .ceremonies import CeremonyCheck, PowersCheck
from .machine import has_avx2, has_ifma
from .probes import (
    Bench,
    MsmCommand,
    OnePointCommand,
    Peer,
    Probe,
    ProcessStart,
    SignaturesCommand,
    StreamCommand,
    ValidateCommand,
)
from .proving import GnarkProofParts, ProveCommand, SnarkjsProve

G1 = "bls12-381-g1"
G2 = "bls12-381-g2"
MIB = 1 << 20

# Point-by-point work costs the same for each item at any size, so peers do it at this one.
PER_POINT_LOG2N = 10

# speedup: the best rival's time over ours is at least the target.
# slowdown: our time over the rival's is at most the target.
# memory: our peak resident memory, in MiB, is at most the target.
# growth: our peak resident memory less the rival's, in MiB, is at most the target.
# paper, ratio: a speedup with no target, to set beside a published one.
# cycles, construction: thousands of cycles for each item, at most the target if there is one.
Kind = Literal[
    "speedup", "slowdown", "memory", "growth", "paper", "ratio", "cycles", "construction"
]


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
    published: float | None = None  # a paper's figure for the same thing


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
        yield Case(f"hash/{group}", "speedup", 12, Bench("hash", group, 12), (blst,), 4)
    for group in "bls12-377-g1", "bn254-g1":
        gnark = Peer("gnark", group, (("hash", PER_POINT_LOG2N),))
        yield Case(f"hash/{group}", "speedup", 12, Bench("hash", group, 12), (gnark,), 4)
    blst = Peer("blst", G1, (("hash", PER_POINT_LOG2N),))
    for operation, target in ("decode", 4), ("encode", 1):
        ours = Bench(operation, G1, 12)
        yield Case(f"uniform/{operation}/{G1}", "speedup", 12, ours, (blst,), target)


def validation() -> Iterator[Case]:
    ours: Probe = Bench("validate", G1, 16)
    yield Case(f"validate/{G1}/16", "speedup", 16, ours, validating_peers(G1, 16), 3)
    for group, log2n, target in (G1, 20, 70), (G1, 16, 50), (G2, 18, 30), (G1, 12, 8):
        name = f"file/uncompressed/{group}/{log2n}"
        ours = ValidateCommand(group, log2n)
        yield Case(name, "speedup", log2n, ours, peers("subgroup", group), target)
    for group, target in (G1, 6), ("bls12-377-g1", 5):
        name = f"file/compressed/{group}/18"
        ours = ValidateCommand(group, 18, compressed=True)
        yield Case(name, "speedup", 18, ours, validating_peers(group, 18), target)


def msm() -> Iterator[Case]:
    others = [(group, 16, 2) for group in (G2, "bls12-377-g1", "bn254-g1", "bn254-g2")]
    others.append(("bn254-g1", 18, 4))
    for group, log2n, target in (G1, 12, 1.5), (G1, 16, 3.3), (G1, 20, 2), *others:
        name = f"msm/{group}/{log2n}"
        ours, rivals = Bench("msm", group, log2n), peers("msm", group, log2n)
        yield Case(name, "speedup", log2n, ours, rivals, target, (MsmCommand(group, log2n),))
    batch = Bench("msm", G1, 12, ("--batch", "128"))
    yield Case(f"msm/batch-128/{G1}/12", "speedup", 12, batch, peers("msm", G1, 12), 2.5)


def pairings() -> Iterator[Case]:
    blst = Peer("blst", G1, (("pairing", 10),))
    yield Case("pairing/product/10", "speedup", 10, Bench("pairing", G1, 10), (blst,), 3)
    blst = Peer("blst", G1, (("signatures", 13),))
    good = SignaturesCommand(13)
    yield Case("pairing/signatures/13", "speedup", 13, good, (blst,), 4)
    # At 256 bits, each signature is tested by itself.
    each = replace(good, soundness_bits=256)
    yield Case("pairing/all-bad/13", "slowdown", 13, replace(good, all_bad=True), (each,), 2)


def proving() -> Iterator[Case]:
    gnark = Peer("gnark", "bn254-g1", (("ntt", 18),))
    yield Case("ntt/bn254-g1/18", "speedup", 18, Bench("ntt", "bn254-g1", 18), (gnark,), 2)
    ours = ProveCommand(17)
    yield Case("prove/17", "speedup", 17, ours, (GnarkProofParts(17),), 3)
    one = replace(ours, by_clock=True)
    yield Case("prove/two-threads/17", "speedup", 17, replace(one, threads=2), (one,), 1.8)
    yield Case("prove/snarkjs/17", "speedup", 17, ours, (SnarkjsProve(17),), 1, slow=True)
    for log2n in 17, 20:
        key_bytes = 560 << log2n  # of `peers gen-key`
        limit = (1.5 * key_bytes + 100e6) / MIB
        name, slow = f"memory/prove/{log2n}", log2n > 17
        yield Case(name, "memory", log2n, ProveCommand(log2n), target=limit, slow=slow)
    streamed = replace(ours, memory_limit="48M")
    yield Case("memory/prove/limited/17", "memory", 17, streamed, target=96)


def worst_cases() -> Iterator[Case]:
    for group in G1, G2, "bls12-377-g1", "bn254-g2":
        for log2n in 0, 3, 5, 7, 8, 9, 10, 12:
            auto = Bench("subgroup", group, log2n)
            exact = replace(auto, options=("--method", "exact"))
            yield Case(f"auto/{group}/{log2n}", "slowdown", log2n, auto, (exact,), 1.1)

    clean = ValidateCommand(G1, 20)
    yield Case(f"bad/one/{G1}/20", "slowdown", 20, replace(clean, bad=1), (clean,), 2.5)
    yield Case(f"bad/ten/{G1}/20", "slowdown", 20, replace(clean, bad=10), (clean,), 3)
    bad = ValidateCommand(G1, 18, bad=1 << 18)
    yield Case(f"bad/all/{G1}/18", "slowdown", 18, bad, (replace(bad, method="exact"),), 1.3)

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
    hash_lines = ("hash", "--dst", "BENCH", "--input", "lines")
    for arguments, group in (
        ((*hash_lines, "--construction", "nu"), G1),
        (("decode",), "gls254"),
        (hash_lines, "ternary-79"),
    ):
        few, many = (StreamCommand(arguments, group, log2n) for log2n in (16, 18))
        yield Case(f"memory/{arguments[0]}/{group}/18", "growth", 18, many, (few,), 4)


def without_ifma() -> Iterator[Case]:
    """The `scalar` and `avx2` back ends, for the many processors without IFMA."""
    for group in G1, G2:
        blst = Peer("blst", group, (("hash", PER_POINT_LOG2N),))
        ours: Probe = Bench("hash", group, 11, backend="scalar")
        yield Case(f"no-ifma/hash/{group}", "speedup", 11, ours, (blst,), 0.85)

    # mcl's MSM takes IFMA wherever the processor has it.
    names = [name for name in libraries(G1) if not (name == "mcl" and has_ifma())]
    rivals = tuple(Peer(name, G1, (("msm", 16),)) for name in names)
    ours = Bench("msm", G1, 16, backend="scalar")
    yield Case(f"no-ifma/msm/{G1}/16", "speedup", 16, ours, rivals, 1)

    blst = Peer("blst", G1, (("subgroup", PER_POINT_LOG2N),))
    ours = ValidateCommand(G1, 20, backend="scalar")
    yield Case(f"no-ifma/validate/{G1}/20", "speedup", 20, ours, (blst,), 14)
    if not has_avx2():
        return

    ours = ValidateCommand(G1, 20, backend="avx2")
    yield Case(f"avx2/validate/{G1}/20", "speedup", 20, ours, peers("subgroup", G1), 30)
    blst = Peer("blst", G1, (("hash", PER_POINT_LOG2N),))
    ours = Bench("hash", G1, 11, backend="avx2")
    yield Case(f"avx2/hash/{G1}", "speedup", 11, ours, (blst,), 1.6)
    rivals = tuple(Peer(name, G1, (("msm", 16),)) for name in ("blst", "gnark"))
    ours = Bench("msm", G1, 16, backend="avx2")
    yield Case(f"avx2/msm/{G1}/16", "speedup", 16, ours, rivals, 1.8)


def scheduler() -> Iterator[Case]:
    """None of these needs a peer."""
    for operation, log2n in ("hash", 14), ("validate", 16), ("subgroup", 18), ("msm", 16):
        one = Bench(operation, G1, log2n, label="one thread", by_clock=True)
        name = f"scheduler/two-threads/{operation}/{log2n}"
        yield Case(name, "speedup", log2n, replace(one, threads=2, label=""), (one,), 1.8)

    # 625 times 2^8 points are 10,000 requests.
    merged = Bench("requests", G1, 8, ("--request-size", "16"), multiple=625, by_clock=True)
    options = (*merged.options, "--one-by-one", "--repeat", "1")
    singly = replace(merged, options=options, label="one by one")
    yield Case("scheduler/coalescing", "speedup", 8, merged, (singly,), 3)

    free = ValidateCommand(G1, 22, threads=2, own_points=True)
    limited = replace(free, memory_limit="64M")
    yield Case("scheduler/memory-limit/time/22", "slowdown", 22, limited, (free,), 1.5)
    yield Case("scheduler/memory-limit/peak/22", "memory", 22, limited, target=128)

    # Eleven times the time for ten times the input is 1.1 times as much for each item.
    for operation, log2n in ("hash", 11), ("validate", 13), ("subgroup", 16), ("msm", 13):
        few = Bench(operation, G1, log2n, label="a tenth as many")
        name = f"scheduler/ten-times/{operation}/{log2n}"
        yield Case(name, "slowdown", log2n, replace(few, multiple=10, label=""), (few,), 1.1)

    for command in "validate", "hash", "msm":
        name = f"scheduler/one-point/{command}"
        yield Case(name, "slowdown", 0, OnePointCommand(command), (ProcessStart(),), 5)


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


# Wahby and Boneh, "Fast and simple constant-time hashing to the BLS12-381 elliptic curve", Table 1:
# thousands of cycles on a Xeon E3-1535M v6. For each construction, its number and the constant-time
# SvdW and SSWU figures; for hash-and-check, the mean with field operations only.
WAHBY_BONEH = {
    G1: {"nu": (1, 577, 361), "ro": (2, 965, 496), "one-time-pad": (3, 944, 735)},
    G2: {"nu": (4, 3990, 2364), "ro": (5, 6555, 3264), "one-time-pad": (6, 5482, 3822)},
}
HASH_AND_CHECK = {G1: 389, G2: 3123}


def constructions(group: str, backend: str) -> Iterator[Case]:
    log2n = 10 if backend == "cpu" else 7

    def bench(construction: str, map_name: str) -> Bench:
        options = ("--construction", construction, "--map", map_name)
        return Bench("hash", group, log2n, options, backend)

    start = f"constructions/{group}/{backend}"
    checking, published = bench("ro", "check"), HASH_AND_CHECK[group]
    yield Case(
        f"{start}/hash-and-check/check", "construction", log2n, checking, published=published
    )
    for construction, (number, svdw, sswu) in WAHBY_BONEH[group].items():
        row = f"{start}/{number}-{construction}"
        for variant in "-paper", "":
            slower, faster = (bench(construction, name + variant) for name in ("svdw", "sswu"))
            yield Case(f"{row}/svdw{variant}", "construction", log2n, slower, published=svdw)
            yield Case(f"{row}/sswu{variant}", "construction", log2n, faster, published=sswu)
            name = f"{row}/svdw{variant}-over-sswu{variant}"
            yield Case(name, "ratio", log2n, faster, (slower,), published=svdw / sswu)


def elligator() -> Iterator[Case]:
    """Aranha, Fouque, Qian, Tibouchi and Zapalowicz, "Binary Elligator Squared", Tables 2 and 3:
    thousands of cycles on a Haswell Core i7-4770K. Their "DH" is a key pair with its string."""
    figures: dict[tuple[str, str, str], float | None] = {
        ("encode", "gls254", "squared"): 22.85,
        ("encode", "gls254", "squared-ct"): 51.75,
        ("encode", "curve25519", "squared"): None,
        ("decode", "gls254", "squared"): None,
        ("decode", "gls254", "squared-ct"): None,
        ("decode", "curve25519", "elligator2"): 36.59,  # their "map function"
        ("decode", "curve25519", "squared"): None,
        ("keygen", "gls254", "squared"): 80.18,
        ("keygen", "gls254", "squared-ct"): None,
        ("keygen", "curve25519", "elligator2"): 100.2,
        ("keygen", "curve25519", "squared"): 141.2,
    }

    def bench(operation: str, group: str, scheme: str) -> Bench:
        # As in the paper, the points have both coordinates.
        return Bench(operation, group, 12, ("--scheme", scheme, "--uncompressed"))

    for key, published in figures.items():
        has_target = key[0] != "keygen" and key[1:] == ("gls254", "squared")
        name, target = f"elligator/{'/'.join(key)}", 22.85 / 2 if has_target else None
        yield Case(name, "cycles", 12, bench(*key), target=target, published=published)
    for slower, faster, published in (
        (("curve25519", "squared"), ("curve25519", "elligator2"), 141.2 / 100.2),
        (("curve25519", "elligator2"), ("gls254", "squared"), 100.2 / 80.18),
        (("curve25519", "squared"), ("gls254", "squared"), 141.2 / 80.18),
    ):
        name = f"elligator/keygen/{'-'.join(slower)}-over-{'-'.join(faster)}"
        ours, rival = bench("keygen", *faster), bench("keygen", *slower)
        yield Case(name, "ratio", 12, ours, (rival,), published=published)


def ellswift() -> Iterator[Case]:
    for operation, target in ("decode", 3), ("encode", 2):
        # libsecp256k1's keys are parsed before it is timed, so ours have both coordinates.
        ours = Bench(operation, "secp256k1", 14, ("--scheme", "ellswift", "--uncompressed"))
        rival = Peer("secp256k1", "secp256k1", ((f"ellswift-{operation}", 14),))
        yield Case(f"ellswift/{operation}", "speedup", 14, ours, (rival,), target)


def ceremonies() -> Iterator[Case]:
    for name, of_key, target in ("setup", False, 6), ("key", True, 20):
        ours = CeremonyCheck(14, of_key)
        rival = replace(ours, by_snarkjs=True)
        yield Case(f"ceremony/{name}/14", "speedup", 14, ours, (rival,), target, slow=True)
    yield Case("ceremony/linear/20", "slowdown", 20, PowersCheck(20), (PowersCheck(16),), 1.1)


def all_cases() -> list[Case]:
    cases = [*hashing(), *validation(), *msm(), *pairings(), *worst_cases(), *memory()]
    cases += [*ceremonies(), *proving(), *without_ifma(), *scheduler(), *paper()]
    for group in G1, G2:
        cases += [*constructions(group, "cpu"), *constructions(group, "scalar")]
    return [*cases, *elligator(), *ellswift()]
