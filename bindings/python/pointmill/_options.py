"""The calls' keywords, as types. They are the command line's options; None means the default.

The extension reads and checks them; see native/options.cpp.
"""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, TypedDict

if TYPE_CHECKING:
    from typing_extensions import Buffer


class _Array(Protocol):
    """NumPy's arrays are buffers, but their types say so only from Python 3.12."""

    @property
    def __array_interface__(self) -> dict[str, Any]: ...


Bytes: TypeAlias = "Buffer | _Array"
BytesOrFile: TypeAlias = "Bytes | os.PathLike[str]"
FileName: TypeAlias = str | bytes | os.PathLike[str]
Range: TypeAlias = tuple[int | None, int | None]


class Progress(TypedDict, total=False):
    on_progress: Callable[[int, int], object] | None


class Resources(Progress, total=False):
    backend: str | None
    threads: int | None
    devices: list[int] | tuple[int, ...] | None
    memory_limit: int | str | None


class Layout(TypedDict, total=False):
    encoding: str | None
    uncompressed: bool | None


class Reading(Layout, total=False):
    format: str | None
    section: str | None
    point_range: Range | None
    column: str | None
    allow_infinity: bool | None


class Writing(TypedDict, total=False):
    to_encoding: str | None
    to_uncompressed: bool | None


class ScalarReading(TypedDict, total=False):
    scalar_endian: str | None
    scalar_format: str | None
    scalar_range: Range | None
    strict_scalars: bool | None


class Soundness(Resources, total=False):
    soundness_bits: int | None


class Checks(Soundness, total=False):
    method: str | None
    reject_infinity: bool | None
    reject_duplicates: bool | None


class Structure(TypedDict, total=False):
    points_only: bool | None
    circuit: FileName | None
    setup: FileName | None
    tau_g2: FileName | None
    beacon_limit: int | None


class ValidateOptions(Reading, Checks, Structure, total=False):
    pass


class Membership(Checks, total=False):
    no_validate: bool | None


class UseOptions(Reading, Membership, total=False):
    pass


class ConvertOptions(UseOptions, Writing, total=False):
    drop_invalid: bool | None


class PairingOptions(Layout, Membership, total=False):
    lengths: list[int] | tuple[int, ...] | None


class SignatureOptions(Layout, Soundness, total=False):
    dst: Bytes | str | None


class ProofOptions(Soundness, total=False):
    allow_insecure_key: bool | None


class NttOptions(ScalarReading, Resources, total=False):
    inverse: bool | None
    coset: int | None
    generator: int | None
    root: int | None
    batch: int | None


class MakeOptions(Layout, Writing, Resources, total=False):
    pass


class OneSumOptions(ScalarReading, Writing, Progress, total=False):
    window_bits: int | None


class SumOptions(OneSumOptions, total=False):
    batch: int | None
    bit_reverse: bool | None


class MsmOptions(UseOptions, SumOptions, total=False):
    pass


class ShardedMsmOptions(UseOptions, OneSumOptions, total=False):
    pass
