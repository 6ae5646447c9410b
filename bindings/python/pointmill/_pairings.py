"""Pairing checks, and BLS signatures with keys in G1 of BLS12-381."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING

from . import _core
from ._options import Bytes, BytesOrFile, PairingOptions, SignatureOptions
from ._results import Report

if TYPE_CHECKING:
    from typing_extensions import Unpack


def check_pairings(
    g1: Bytes, g2: Bytes, group: str = "bls12-381-g1", **options: Unpack[PairingOptions]
) -> list[bool]:
    """For each product of the pairings e(g1[i], g2[i]), whether it is 1. Validates first.

    Product k has the next `lengths[k]` pairs. Without `lengths` there is one product of them all.
    """
    return _core.check_pairings(g1, g2, dict(options, group=group))


def verify_signatures(
    keys: BytesOrFile,
    messages: Iterable[Bytes | str] | os.PathLike[str],
    signatures: BytesOrFile,
    **options: Unpack[SignatureOptions],
) -> Report:
    """Checks signature i of message i under key i, and lists every i that fails.

    `dst` is Ethereum's by default. A file of messages has one on each line, in hex.
    """
    return _core.verify_signatures(keys, messages, signatures, dict(options))


def verify_aggregate(
    keys: Bytes,
    messages: Iterable[Bytes | str],
    signature: Bytes,
    **options: Unpack[SignatureOptions],
) -> bool:
    """Whether `signature` is the sum of each key's signature of its message.

    You must have checked each key's proof of possession, or one signer can forge for the others.
    """
    return _core.verify_aggregate(keys, messages, signature, dict(options))


def verify_fast_aggregate(
    keys: Bytes, message: Bytes | str, signature: Bytes, **options: Unpack[SignatureOptions]
) -> bool:
    """`verify_aggregate` where every key signed the same message."""
    return _core.verify_fast_aggregate(keys, message, signature, dict(options))
