"""Groth16 proofs for circom circuits, in the shapes of snarkjs's JSON."""

from __future__ import annotations

import json
import operator
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from . import _core
from ._options import Bytes, FileName, Progress, ProofOptions, Soundness
from ._results import Report

if TYPE_CHECKING:
    from typing_extensions import Unpack

JsonFile: TypeAlias = str | os.PathLike[str]
JsonObject: TypeAlias = JsonFile | Mapping[str, Any]
PublicInputs: TypeAlias = JsonFile | Sequence[int | str]
VerifyingKey: TypeAlias = _core.VerifyingKey


class Proof(NamedTuple):
    """The contents of snarkjs's `proof.json` and `public.json`, ready for `json.dump`."""

    proof: dict[str, Any]
    public: list[str]


class Prover:
    """A snarkjs `.zkey`, validated once and kept for any number of proofs, from any threads."""

    def __init__(self, zkey: FileName, **options: Unpack[Soundness]) -> None:
        self._prover = _core.load_prover(zkey, dict(options))

    def prove(
        self,
        witness: str | os.PathLike[str] | Bytes | Sequence[int],
        *,
        scalar_endian: str | None = None,
        **options: Unpack[Progress],
    ) -> Proof:
        """From a `.wtns` file or its bytes, or from a scalar for each wire, as ints or a buffer.

        The proof is verified first. A witness that breaks the circuit raises `InvalidWitness`.
        """
        if isinstance(witness, list | tuple):
            witness, scalar_endian = _packed(witness), "big"
        proof, public = self._prover.prove(witness, dict(options, scalar_endian=scalar_endian))
        return Proof(json.loads(proof), json.loads(public))

    @property
    def verifying_key(self) -> VerifyingKey:
        return self._prover.verifying_key()

    @property
    def wires(self) -> int:
        """The length of a witness, the constant 1 included."""
        return self._prover.wires()

    @property
    def public_inputs(self) -> int:
        return self._prover.public_inputs()

    @property
    def backend(self) -> str:
        return self._prover.backend()

    def __repr__(self) -> str:
        return f"<pointmill.Prover: {self.wires} wires on {self.backend}>"


def verify_proof(
    key: VerifyingKey | JsonObject,
    public: PublicInputs,
    proof: JsonObject,
    **options: Unpack[ProofOptions],
) -> Report:
    """Takes snarkjs's three files in its order, each as a path or as parsed JSON.

    A key under which anyone can forge proofs is a problem, unless `allow_insecure_key` is set.
    """
    return verify_proofs(key, [(proof, public)], **options)


def verify_proofs(
    key: VerifyingKey | JsonObject,
    proofs: Iterable[tuple[JsonObject, PublicInputs]],
    **options: Unpack[ProofOptions],
) -> Report:
    """Checks pairs of a proof and its public inputs, such as `Proof`s, and lists the bad ones."""
    if not isinstance(key, VerifyingKey):
        key = _core.parse_verifying_key(_json_text(key))
    texts = [(_json_text(proof), _json_text(public)) for proof, public in proofs]
    return key.verify(texts, dict(options))


def _packed(witness: Iterable[int]) -> bytes:
    try:
        return b"".join(operator.index(value).to_bytes(32, "big") for value in witness)
    except OverflowError:
        raise ValueError("each value of a witness must be from 0 to r - 1") from None


def _json_text(value: JsonObject | PublicInputs) -> bytes:
    if isinstance(value, str | os.PathLike):
        return Path(value).read_bytes()
    if isinstance(value, list | tuple):
        value = [str(each) if isinstance(each, int) else each for each in value]
    return json.dumps(value).encode()
