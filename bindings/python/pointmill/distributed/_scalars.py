"""Gives each shard of an MSM its scalars."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from .. import _core
from .._options import BytesOrFile, Range
from ._files import SharedFile, absolute

_SIZE = 32


@dataclass(frozen=True)
class ScalarPart:
    """The scalars of one shard, or the file that has them, with the keywords that read them."""

    source: bytes | SharedFile
    keywords: Mapping[str, object]
    uncounted: int = 0  # Scalars before these, which the engine's messages do not know of.

    def open(self) -> bytes | Path:
        if isinstance(self.source, bytes):
            return self.source
        self.source.require_here()
        return Path(self.source.path)


class Scalars:
    """Workers read a binary file themselves. Hex text and buffers are sent to them in pieces."""

    def __init__(
        self,
        source: BytesOrFile | str,
        group: str,
        wanted: Range | None,
        keywords: Mapping[str, object],
    ) -> None:
        given = Path(absolute(source)) if isinstance(source, str | os.PathLike) else source
        self._keywords = dict(keywords, group=group, scalar_range=wanted)
        self._taken = 0
        self._source: bytes | SharedFile
        if _core.scalars_can_seek(given, self._keywords):
            self._source = SharedFile.at(str(given))
            start, self._stop = wanted or (None, None)
            self._start = start or 0
        else:
            self._source, self._keywords["scalar_endian"] = _core.load_scalars(
                given, self._keywords
            )
            self._start, self._stop = 0, len(self._source) // _SIZE

    def take(self, count: int) -> ScalarPart:
        start = self._start + self._taken
        self._taken += count
        if self._stop is not None and start + count > self._stop:
            raise _mismatch(f"at least {self._taken}", self._stop - self._start)
        if isinstance(self._source, SharedFile):
            return ScalarPart(
                self._source, dict(self._keywords, scalar_range=(start, start + count))
            )
        return ScalarPart(
            self._source[start * _SIZE : (start + count) * _SIZE],
            dict(self._keywords, scalar_range=None, scalar_format=None),
            start,
        )

    def require_all_taken(self) -> None:
        taken = self._start + self._taken
        if self._stop is None and isinstance(self._source, SharedFile):
            keywords = dict(self._keywords, scalar_range=(taken, None))
            left = len(_core.load_scalars(Path(self._source.path), keywords)[0]) // _SIZE
        else:
            left = (self._stop or 0) - taken
        if left:
            raise _mismatch(str(self._taken), self._taken + left)


def _mismatch(points: str, scalars: int) -> ValueError:
    return ValueError(f"{points} points but {scalars} scalars; an MSM needs as many of each")
