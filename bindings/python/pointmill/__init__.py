"""Batch operations on elliptic curves: validation, MSMs, hashing and uniform strings.

Points and scalars are any buffer of records back to back, and the keywords are the command line's
options. `pointmill.distributed` spreads a job over a Ray cluster.
"""

from . import _core, distributed
from ._calls import (
    Bases,
    convert,
    decode,
    encode,
    generate,
    generate_scalars,
    generators,
    hash_to_curve,
    info,
    keygen,
    msm,
    validate,
    validate_file,
)
from ._calls import map as map  # Not in __all__, where it would hide the builtin.
from ._results import (
    DeviceError,
    DeviceInfo,
    GroupInfo,
    Info,
    InvalidPoint,
    InvalidPoints,
    KeyPair,
    Report,
    SectionReport,
)

__version__: str = _core.version

__all__ = [
    "Bases",
    "DeviceError",
    "DeviceInfo",
    "GroupInfo",
    "Info",
    "InvalidPoint",
    "InvalidPoints",
    "KeyPair",
    "Report",
    "SectionReport",
    "convert",
    "decode",
    "distributed",
    "encode",
    "generate",
    "generate_scalars",
    "generators",
    "hash_to_curve",
    "info",
    "keygen",
    "msm",
    "validate",
    "validate_file",
]
