"""Makes sure that every node reads the caller's file."""

from __future__ import annotations

import hashlib
import os
import socket
from dataclasses import dataclass

from .._options import FileName

_SAMPLE = 4096


def _fingerprint(path: str) -> tuple[int, bytes]:
    with open(path, "rb") as file:
        size = os.fstat(file.fileno()).st_size
        head = os.pread(file.fileno(), _SAMPLE, 0)
        tail = os.pread(file.fileno(), _SAMPLE, max(size - _SAMPLE, 0))
    return size, hashlib.sha256(head + tail).digest()


def absolute(path: FileName) -> str:
    """Workers have other working directories."""
    name = os.fsdecode(path)
    return name if name == "-" else os.path.join(os.getcwd(), name)


@dataclass(frozen=True)
class SharedFile:
    """A file's size and both its ends. That tells a stale or partial copy, not a forged one."""

    path: str
    fingerprint: tuple[int, bytes]

    @staticmethod
    def at(path: str) -> SharedFile:
        return SharedFile(path, _fingerprint(path))

    def require_here(self) -> None:
        node = socket.gethostname()
        try:
            found = _fingerprint(self.path)
        except OSError as error:
            raise OSError(error.errno, f"{error.strerror} on node {node}", self.path) from None
        if found != self.fingerprint:
            raise ValueError(
                f"{self.path}: on node {node}, this is not the file of the job's start"
            )
