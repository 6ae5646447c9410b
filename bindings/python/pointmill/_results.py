"""What the calls return and raise. The extension fills these classes by position."""

from __future__ import annotations

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class InvalidPoint:
    """A bad point. `index` counts from 0 within its section, and `line` from 1."""

    index: int
    reason: str
    section: str | None
    line: int | None


@dataclass(frozen=True, slots=True)
class SectionReport:
    """The counts of one list of points. A plain list has no name."""

    name: str | None
    group: str
    count: int
    invalid_count: int
    infinity_count: int


@dataclass(frozen=True, slots=True)
class Problem:
    """Something wrong with a file's structure, and the check that found it."""

    check: str
    message: str
    section: str | None
    index: int | None


@dataclass(frozen=True, slots=True)
class Contribution:
    """One step of a ceremony. `name` is the participant's own text, and may hold escape codes."""

    name: str
    hash: str
    beacon: bool


@dataclass(frozen=True, slots=True)
class Deposit:
    """One entry of a `deposit_data.json`. It has no address if its credentials name a BLS key."""

    public_key: str
    network: str
    amount_gwei: int
    withdrawal_address: str | None


@dataclass(frozen=True, repr=False)
class Report:
    """What a check found. It is true if nothing is `invalid` and there are no `problems`.

    Reports are equal if their findings are, whatever ran. `error_log2` is log2 of the proven bound
    on the chance that `invalid` misses a bad point, and minus infinity if every test was exact.
    """

    sections: list[SectionReport]
    invalid: list[InvalidPoint]
    soundness_bits: int
    backend: str = field(compare=False)
    method: str = field(compare=False)
    error_log2: float = field(compare=False)
    count: int
    checks: list[str]
    not_checked: list[str]
    problems: list[Problem]
    notes: list[str]
    contributions: list[Contribution]
    deposits: list[Deposit]

    @property
    def valid(self) -> bool:
        return not self.invalid and not self.problems

    @property
    def invalid_count(self) -> int:
        return len(self.invalid)

    @property
    def infinity_count(self) -> int:
        return sum(section.infinity_count for section in self.sections)

    def __bool__(self) -> bool:
        return self.valid

    def __repr__(self) -> str:
        counts = f"count={self.count}, invalid_count={self.invalid_count}"
        problems = f", problems={len(self.problems)}" if self.problems else ""
        return f"Report(valid={self.valid}, {counts}{problems})"


@dataclass(frozen=True, slots=True)
class KeyPair:
    """A secret key, its compressed public key, and that key's uniform string."""

    secret: bytes = field(repr=False)
    public_key: bytes
    string: bytes


@dataclass(frozen=True)
class GroupInfo:
    """What a group offers. Sizes are those of its default encoding, in bytes."""

    name: str
    order: int | None
    compressed_size: int
    uncompressed_size: int
    default_encoding: str
    encodings: tuple[str, ...]
    maps: tuple[str, ...]
    schemes: tuple[str, ...]
    key_schemes: tuple[str, ...]
    has_msm: bool
    is_broken: bool
    has_pairing: bool
    has_ntt: bool


@dataclass(frozen=True)
class DeviceInfo:
    """A GPU. `compute_capability` is 90 for sm_90."""

    ordinal: int
    name: str
    compute_capability: int
    memory_bytes: int


@dataclass(frozen=True)
class Info:
    """This machine and this build. `cuda_problem` says why `devices` is empty."""

    version: str
    cpu_backend: str
    cores: int
    cuda_built: bool
    devices: list[DeviceInfo]
    cuda_problem: str | None
    groups: dict[str, GroupInfo]


class InvalidPoints(ValueError):
    """A call that needs valid points met others. `report` lists them."""

    def __init__(self, message: str, report: Report) -> None:
        super().__init__(message)
        self.report = report

    def __reduce__(self) -> tuple[type[InvalidPoints], tuple[str, Report]]:
        return InvalidPoints, (str(self), self.report)


class InvalidWitness(ValueError):
    """The witness does not satisfy the circuit."""


class DeviceError(RuntimeError):
    """A back end that was asked for is missing, or no device or worker is left to do the job."""
