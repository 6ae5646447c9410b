"""The distributed calls: cut a file into shards, run them on a pool, and join the results."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar, cast

from .. import _core
from .._options import (
    BytesOrFile,
    Checks,
    FileName,
    Reading,
    Resources,
    ScalarReading,
    ShardedMsmOptions,
    ValidateOptions,
)
from .._results import InvalidPoints, Report
from ._connection import connect
from ._files import SharedFile, absolute
from ._pool import Pool, Slot, Task, find_slots, find_spare_slots
from ._reports import join, shard_checks
from ._scalars import ScalarPart, Scalars

if TYPE_CHECKING:
    from typing_extensions import Unpack

Result = TypeVar("Result")
Keywords = dict[str, object]

_DEFAULT_SOUNDNESS_BITS = 128
# A batched subgroup test pays from about 2^16 points. The upper bound limits what a loss costs.
_LEAST_SHARD, _MOST_SHARD = 1 << 16, 1 << 22
_SHARDS_A_WORKER = 4
_OTHER_FILES = ("circuit", "setup", "tau_g2")
_ONE = (1).to_bytes(32, "big")


def validate_file(
    path: FileName,
    group: str | None = None,
    *,
    address: str | None = None,
    shard_points: int | None = None,
    **options: Unpack[ValidateOptions],
) -> Report:
    """`pointmill.validate_file` across a Ray cluster, with the same report.

    The caller and every node must have the file at the same path. With no `address`, this uses the
    cluster that the process has joined or that RAY_ADDRESS names, and otherwise starts Ray here.

    The structure of a setup or key, and `reject_duplicates`, need all the points in one place, so
    one worker then takes the whole file. With `points_only` a setup or key goes in shards.
    """
    _refuse_unknown("validate_file", options, ValidateOptions.__annotations__)
    job = _Job(path, group, options, shard_points, single_section=False)
    structure = _core.structure_checks(job.file.path, job.reading)
    others = {name: options.get(name) for name in _OTHER_FILES if options.get(name) is not None}
    if others or options.get("reject_duplicates") or (structure and not options.get("points_only")):
        files = {
            name: SharedFile.at(absolute(cast(FileName, each))) for name, each in others.items()
        }
        return job.run_whole(address, files)
    reports = job.run(
        address, lambda shard, keywords: partial(_validate, job.file, shard, keywords)
    )
    return join(reports, job.soundness_bits, options.get("method"), structure)


def msm(
    points: FileName,
    scalars: BytesOrFile | str,
    group: str | None = None,
    *,
    address: str | None = None,
    shard_points: int | None = None,
    **options: Unpack[ShardedMsmOptions],
) -> bytes:
    """One sum of `pointmill.msm` across a Ray cluster. See `validate_file` for the cluster.

    `points` is a file, and `scalars` a file or a buffer.
    """
    _refuse_unknown("msm", options, ShardedMsmOptions.__annotations__)
    if options.get("reject_duplicates"):
        raise ValueError("shards cannot see duplicates: check the list with validate_file first")
    job = _Job(points, group, options, shard_points, single_section=True)
    reading = _pick(options, ScalarReading.__annotations__)
    remaining = Scalars(scalars, job.group, options.get("scalar_range"), reading)

    def add_up(parts: list[bytes]) -> bytes:
        keywords = _pick(options, ("to_encoding", "to_uncompressed"))
        keywords.update(group=job.group, uncompressed=True, no_validate=True, backend="cpu")
        return _core.msm(b"".join(parts), _ONE * len(parts), keywords)

    def work(shard: _core.Shard, keywords: Keywords) -> Callable[[int], bytes]:
        return partial(_sum, job.file, shard, remaining.take(shard.count()), keywords)

    add_up([])  # Refuses a wrong output format before the work, not after.
    try:
        parts = job.run(address, work)
    except InvalidPoints as error:
        raise _with_all_findings(error, job, address, options) from None
    remaining.require_all_taken()
    return add_up(parts)


class _Job:
    """Checks the arguments and opens the file, all before Ray is touched."""

    def __init__(
        self,
        path: FileName,
        group: str | None,
        options: Mapping[str, Any],
        shard_points: int | None,
        single_section: bool,
    ) -> None:
        self.shard_points = shard_points
        if shard_points is not None and not 0 < operator.index(shard_points) < 1 << 64:
            raise ValueError(f"shard_points must be from 1 to 2^64 - 1, not {shard_points}")
        if options.get("devices") is not None:
            raise ValueError("devices cannot be chosen here: Ray gives each worker its GPU")
        self._on_progress = options.get("on_progress")
        if self._on_progress is not None and not callable(self._on_progress):
            raise TypeError(f"on_progress must be callable, not {type(self._on_progress).__name__}")
        self._keywords = {k: v for k, v in options.items() if k not in Reading.__annotations__}
        self._keywords.pop("on_progress", None)

        name = absolute(path)
        self.reading = dict(_pick(options, Reading.__annotations__), group=group)
        self._open = partial(_core.Cutter, name, single_section, self.reading)
        first = self._open().next(1)
        if first is None:
            raise ValueError(f"{name}: there is no list of points")
        self.group = first.group()
        self.file = SharedFile.at(name)
        checks = _pick(options, Checks.__annotations__.keys() - Resources.__annotations__)
        if checks.get("method") in ("bucket", "tate"):  # For each section to accept or refuse.
            del checks["method"]
        self.soundness_bits = _core.validate(b"", dict(checks, group=self.group)).soundness_bits

    def run(
        self,
        address: str | None,
        work: Callable[[_core.Shard, Keywords], Callable[[int], Result]],
    ) -> list[Result]:
        """The results of `work` for each shard, in the file's order."""
        ray = connect(address)
        slots, spare = self._slots(ray)
        cutter = self._open()
        total = cutter.size_hint()
        share = total // (_SHARDS_A_WORKER * max(len(slots), 1))
        size = self.shard_points or min(max(share, _LEAST_SHARD), _MOST_SHARD)

        def tasks() -> Iterator[Task[Result]]:
            for number, shard in enumerate(iter(partial(cutter.next, size), None), start=1):
                keywords = self._keywords | shard_checks(self.soundness_bits, number)
                yield Task(work(shard, keywords), number, shard.count())

        results = {}
        done = 0
        with Pool[Result](ray, slots, spare) as pool:
            for task, result in pool.run(tasks()):
                results[task.number] = result
                done += task.size
                if self._on_progress:
                    self._on_progress(done, max(total, done))
        self.file.require_here()
        return [results[number] for number in sorted(results)]

    def run_whole(self, address: str | None, others: Mapping[str, SharedFile]) -> Report:
        """Validates the file as one task. `others` are the files that its keywords name."""
        ray = connect(address)
        work = partial(_validate_whole, self.file, others, self._keywords | self.reading)
        with Pool[Report](ray, *self._slots(ray)) as pool:
            ((_, report),) = pool.run(iter([Task(work, 1, 0)]))
        if self._on_progress:
            self._on_progress(report.count, report.count)
        return report

    def _slots(self, ray: Any) -> tuple[list[Slot], list[Slot]]:
        """Where workers start, and where they do if no GPU becomes free."""
        backend = self._keywords.get("backend") or "auto"
        use_gpus = backend == "cuda" or (backend == "auto" and _core.cuda_built)
        spare = find_spare_slots(ray.nodes()) if use_gpus and backend == "auto" else []
        return find_slots(ray.nodes(), use_gpus), spare


def _validate_whole(
    file: SharedFile, others: Mapping[str, SharedFile], keywords: Keywords, threads: int
) -> Report:
    for each in (file, *others.values()):
        each.require_here()
    paths = {name: each.path for name, each in others.items()}
    return _core.validate_file(
        file.path, dict(keywords, **paths, threads=keywords.get("threads") or threads)
    )


def _validate(file: SharedFile, shard: _core.Shard, keywords: Keywords, threads: int) -> Report:
    file.require_here()
    return _core.validate(shard, dict(keywords, threads=keywords.get("threads") or threads))


def _sum(
    file: SharedFile, shard: _core.Shard, scalars: ScalarPart, keywords: Keywords, threads: int
) -> bytes:
    file.require_here()
    own = {
        "threads": keywords.get("threads") or threads,
        "to_encoding": None,
        "to_uncompressed": True,
    }
    try:
        return _core.msm(shard, scalars.open(), {**keywords, **scalars.keywords, **own})
    except ValueError as error:
        if isinstance(error, InvalidPoints) or not scalars.uncounted:
            raise
        raise ValueError(f"counting from scalar {scalars.uncounted}: {error}") from None


def _with_all_findings(
    error: InvalidPoints, job: _Job, address: str | None, options: Mapping[str, Any]
) -> InvalidPoints:
    """`error` knows of one shard only, so the whole list is validated."""
    # An MSM takes infinity in any plain list.
    keywords: Any = _pick(options, ValidateOptions.__annotations__)
    keywords.update(
        soundness_bits=max(job.soundness_bits, _DEFAULT_SOUNDNESS_BITS),
        on_progress=None,
        points_only=True,
        allow_infinity=options.get("allow_infinity") or error.report.sections[0].name is None,
    )
    report = validate_file(
        job.file.path, job.group, address=address, shard_points=job.shard_points, **keywords
    )
    if report.valid:
        return error
    first = report.invalid[0]
    return InvalidPoints(
        f"{job.file.path}: {report.invalid_count} of {report.count} points are invalid; "
        f"the first is point {first.index}: {first.reason}",
        report,
    )


def _pick(options: Mapping[str, object], names: Iterable[str]) -> Keywords:
    return {name: options[name] for name in names if name in options}


def _refuse_unknown(function: str, options: Iterable[str], known: Mapping[str, object]) -> None:
    for name in options:
        if name not in known:
            raise TypeError(f"{function}() got an unexpected keyword argument {name!r}")
