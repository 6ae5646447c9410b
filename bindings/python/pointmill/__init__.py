"""Batch operations on elliptic curves: validation, MSMs, hashing, signatures and proofs.

Points and scalars are any buffer of records back to back, and the keywords are the command line's
options. `pointmill.distributed` spreads a job over a Ray cluster.
"""

from . import _core, distributed
from ._calls import (
    Bases,
    commit,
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
    ntt,
    validate,
    validate_file,
)
from ._calls import map as map  # Not in __all__, where it would hide the builtin.
from ._pairings import check_pairings, verify_aggregate, verify_fast_aggregate, verify_signatures
from ._proofs import Proof, Prover, VerifyingKey, verify_proof, verify_proofs
from ._results import (
    Contribution,
    Deposit,
    DeviceError,
    DeviceInfo,
    GroupInfo,
    Info,
    InvalidPoint,
    InvalidPoints,
    InvalidWitness,
    KeyPair,
    Problem,
    Report,
    SectionReport,
)

__version__: str = _core.version

__all__ = [
    "Bases",
    "Contribution",
    "Deposit",
    "DeviceError",
    "DeviceInfo",
    "GroupInfo",
    "Info",
    "InvalidPoint",
    "InvalidPoints",
    "InvalidWitness",
    "KeyPair",
    "Problem",
    "Proof",
    "Prover",
    "Report",
    "SectionReport",
    "VerifyingKey",
    "check_pairings",
    "commit",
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
    "ntt",
    "validate",
    "validate_file",
    "verify_aggregate",
    "verify_fast_aggregate",
    "verify_proof",
    "verify_proofs",
    "verify_signatures",
]
