"""The engine's operations on one machine."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from . import _core
from ._options import (
    Bytes,
    BytesOrFile,
    ConvertOptions,
    FileName,
    MakeOptions,
    MsmOptions,
    NttOptions,
    Resources,
    SumOptions,
    UseOptions,
    ValidateOptions,
)
from ._results import Info, InvalidPoint, KeyPair, Report

if TYPE_CHECKING:
    from typing_extensions import Unpack

_G1 = "bls12-381-g1"


def info() -> Info:
    """The back ends, GPUs and groups that this installation has."""
    return _core.info()


def validate(
    points: BytesOrFile, group: str | None = None, **options: Unpack[ValidateOptions]
) -> Report:
    """Checks each point's encoding, the curve equation and subgroup membership.

    Bad points are listed in the report, and raise nothing. `group` is BLS12-381 G1 unless it is
    given or a container names it.
    """
    return _core.validate(points, dict(options, group=group))


def validate_file(
    path: FileName, group: str | None = None, **options: Unpack[ValidateOptions]
) -> Report:
    """`validate` for a file, which is recognised by its content and read as a stream.

    The structure of a setup, key or deposit file is checked too, unless `points_only` is set.
    """
    return _core.validate_file(path, dict(options, group=group))


def convert(
    points: BytesOrFile,
    group: str | None = None,
    *,
    on_dropped: Callable[[InvalidPoint], object] | None = None,
    **options: Unpack[ConvertOptions],
) -> bytes:
    """Validates points, then writes them as `to_encoding` and `to_uncompressed` say.

    `drop_invalid` leaves out the bad points, and `on_dropped` is then called with each.
    """
    converted, dropped = _core.convert(points, dict(options, group=group))
    if on_dropped is not None:
        for point in dropped:
            on_dropped(point)
    return converted


def hash_to_curve(
    messages: Iterable[Bytes | str],
    dst: Bytes | str,
    group: str | None = None,
    *,
    map: str | None = None,
    construction: str | None = None,
    **options: Unpack[MakeOptions],
) -> bytes:
    """A point for each message: by default, RFC 9380's `hash_to_curve`. Text is taken as UTF-8.

    A `dst` that names a suite chooses the group, map and construction that are not given.
    """
    return _core.hash_to_curve(
        messages, dst, dict(options, group=group, map=map, construction=construction)
    )


def generators(
    count: int,
    dst: Bytes | str,
    group: str | None = None,
    *,
    map: str | None = None,
    construction: str | None = None,
    **options: Unpack[MakeOptions],
) -> bytes:
    """The hashes of 0, 1, ... as 8 big-endian bytes: points with no known relation."""
    if count < 0:
        raise ValueError(f"count must not be negative: {count}")
    numbers = (number.to_bytes(8, "big") for number in range(count))
    return hash_to_curve(numbers, dst, group, map=map, construction=construction, **options)


def map(
    elements: Bytes, group: str = _G1, *, map: str | None = None, **options: Unpack[MakeOptions]
) -> bytes:
    """Maps big-endian field elements to the curve and clears the cofactor, as EIP-2537 does."""
    return _core.map(elements, dict(options, group=group, map=map))


def msm(
    points: BytesOrFile,
    scalars: BytesOrFile,
    group: str | None = None,
    **options: Unpack[MsmOptions],
) -> bytes:
    """The sum of scalar times point, or `batch` such sums. Validates first. Not constant-time."""
    return _core.msm(points, scalars, dict(options, group=group))


class Bases:
    """Points that are validated once and stay where they are used, for any number of MSMs.

    `precompute` is the memory that multiples of the points may take, such as "64M".
    """

    def __init__(
        self,
        points: BytesOrFile,
        group: str | None = None,
        *,
        precompute: int | str = 0,
        **options: Unpack[UseOptions],
    ) -> None:
        self._prepared = _core.prepare(points, dict(options, group=group, precompute=precompute))

    def msm(self, scalars: BytesOrFile, **options: Unpack[SumOptions]) -> bytes:
        """As `pointmill.msm`, over these points."""
        return self._prepared.msm(scalars, dict(options))

    @property
    def group(self) -> str:
        return self._prepared.group()

    @property
    def backend(self) -> str:
        return self._prepared.backend()

    @property
    def memory_bytes(self) -> int:
        return self._prepared.memory_bytes()

    def __len__(self) -> int:
        return self._prepared.size()

    def __repr__(self) -> str:
        return f"<pointmill.Bases: {len(self)} points of {self.group} on {self.backend}>"


def commit(blobs: BytesOrFile, setup: FileName | Bases, **options: Unpack[Resources]) -> bytes:
    """The 48-byte EIP-4844 commitment of each blob.

    `setup` is Ethereum's KZG setup. For many calls, pass `Bases(path, section="g1_lagrange")`,
    whose resources then apply.
    """
    if isinstance(setup, Bases):
        return setup._prepared.commit(blobs, dict(options))
    progress: dict[str, object] = {"on_progress": options.pop("on_progress", None)}
    return _core.prepare_blob_setup(setup, dict(options)).commit(blobs, progress)


def ntt(scalars: BytesOrFile, group: str = _G1, **options: Unpack[NttOptions]) -> bytes:
    """The values of the polynomial with these coefficients at the powers of a root of unity.

    The root is gnark's and arkworks', unless `generator` or `root` is given. `coset` multiplies
    each point of evaluation, and `inverse` undoes the same options.
    """
    return _core.ntt(scalars, dict(options, group=group))


def encode(
    points: BytesOrFile,
    group: str | None = None,
    *,
    scheme: str = "squared",
    **options: Unpack[UseOptions],
) -> bytes:
    """A fresh random-looking string for each point, back to back. Validates first."""
    return _core.encode(points, dict(options, group=group, scheme=scheme))


def decode(
    strings: Bytes, group: str = _G1, *, scheme: str | None = None, **options: Unpack[MakeOptions]
) -> bytes:
    """The reverse of `encode`. Every string of the right length decodes.

    `scheme` is "squared" by default, but must be given where the length fits another one too.
    """
    return _core.decode(strings, dict(options, group=group, scheme=scheme))


def keygen(
    count: int, group: str | None = None, *, scheme: str | None = None, **options: Unpack[Resources]
) -> list[KeyPair]:
    """Fresh key pairs on curve25519, gls254 or secp256k1. Python never wipes their secrets."""
    if group is None:
        group = "secp256k1" if scheme == "ellswift" else "curve25519"
    return _core.keygen(dict(options, count=count, group=group, scheme=scheme))


def generate(
    count: int, group: str = _G1, *, seed: int = 0, bad: int = 0, **options: Unpack[MakeOptions]
) -> bytes:
    """Test points, `bad` of them invalid. Their discrete logarithms follow from the seed."""
    return _core.generate(dict(options, count=count, group=group, seed=seed, bad=bad))


def generate_scalars(
    count: int, group: str = _G1, *, seed: int = 0, distribution: str = "uniform"
) -> bytes:
    """Big-endian test scalars below the group's order."""
    return _core.generate_scalars(
        {"count": count, "group": group, "seed": seed, "distribution": distribution}
    )
