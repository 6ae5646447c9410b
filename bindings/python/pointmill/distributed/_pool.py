"""Gives tasks to one worker for each GPU or node, and survives the loss of workers."""

from __future__ import annotations

import os
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from .._results import DeviceError

Result = TypeVar("Result")

_MAX_ATTEMPTS = 3
_GPU_WAIT_SECONDS = 10.0  # Under `auto`, before the processors are used instead.
_START_SECONDS = 120.0  # Before a job for which no worker starts fails.


@dataclass
class Slot:
    """A place for one engine: a GPU, or a node's processor."""

    node_id: str
    gpus: int
    threads: int
    is_spare: bool = False  # On a node whose GPUs are taken, which it must then leave alone.
    failures: int = 0  # Workers lost here since one last finished a task.


def find_slots(nodes: Iterable[Mapping[str, Any]], use_gpus: bool) -> list[Slot]:
    """A node's GPUs share its cores. A node that offers neither, as many heads do, gets no slot."""
    slots = []
    for node in nodes:
        if not node["Alive"]:
            continue
        cores = int(node["Resources"].get("CPU", 0))
        gpus = int(node["Resources"].get("GPU", 0)) if use_gpus else 0
        slots += [Slot(node["NodeID"], 1, max(cores // gpus, 1)) for _ in range(gpus)]
        if cores and not gpus:
            slots.append(Slot(node["NodeID"], 0, cores))
    return slots


def find_spare_slots(nodes: Iterable[Mapping[str, Any]]) -> list[Slot]:
    """The processors of the nodes that have GPUs."""
    with_gpus = (node for node in nodes if node["Resources"].get("GPU"))
    return [replace(slot, is_spare=True) for slot in find_slots(with_gpus, use_gpus=False)]


@dataclass
class Task(Generic[Result]):
    """`work` takes the number of threads that its slot has."""

    work: Callable[[int], Result]
    number: int
    size: int
    attempts: int = 0


class PointmillWorker:
    """A Ray actor. Its process keeps one engine from task to task."""

    def start(self, hide_gpus: bool) -> None:
        """Answers once the worker has its resources."""
        if hide_gpus:
            os.environ["CUDA_VISIBLE_DEVICES"] = ""

    def run(self, work: Callable[[int], object], threads: int) -> tuple[object, list[str]]:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", RuntimeWarning)
            result = work(threads)
        return result, [str(warning.message) for warning in caught]


@dataclass
class _Worker:
    slot: Slot
    actor: Any


class Pool(Generic[Result]):
    """A context manager. Its workers end with it.

    Ray starts a worker only when its GPU is free. If none starts in time, the `spare` slots start.
    """

    def __init__(self, ray: Any, slots: list[Slot], spare: Iterable[Slot] = ()) -> None:
        self._ray = ray
        self._slots = slots
        self._spare = list(spare)
        self._latest_start = time.monotonic()
        self._idle: list[_Worker] = []
        self._calls: dict[Any, tuple[_Worker, Task[Result] | None]] = {}
        self._last_loss = "the cluster offers no CPU or GPU"

    def __enter__(self) -> Pool[Result]:
        for slot in self._slots:
            self._start(slot)
        return self

    def __exit__(self, *_: object) -> None:
        for worker in [*self._idle, *(worker for worker, _ in self._calls.values())]:
            self._ray.kill(worker.actor)

    def run(self, tasks: Iterator[Task[Result]]) -> Iterator[tuple[Task[Result], Result]]:
        """Yields results as they come. Tasks are drawn one ahead of the workers' need."""
        waiting: deque[Task[Result]] = deque()
        finished: list[tuple[Task[Result], Result]] = []
        while True:
            while waiting or self._draw(tasks, waiting):
                if not self._idle:
                    break
                self._assign(self._idle.pop(), waiting.popleft())
            while finished:
                yield finished.pop()
            if not waiting and not any(task for _, task in self._calls.values()):
                return
            if not self._calls:
                raise DeviceError(f"no worker is left: {self._last_loss}")
            ready, _ = self._ray.wait(list(self._calls), num_returns=1, timeout=self._patience())
            if ready:
                self._settle(ready[0], waiting, finished)
            else:
                self._stop_waiting()

    def _patience(self) -> float | None:
        """The seconds left for a worker to start, or None while one is working."""
        if any(task for _, task in self._calls.values()):
            return None
        limit = _GPU_WAIT_SECONDS if self._spare else _START_SECONDS
        return max(self._latest_start + limit - time.monotonic(), 0.0)

    def _stop_waiting(self) -> None:
        busy = "other Ray jobs hold every GPU"
        if self._spare:
            _warn(f"{busy}; the processors are used instead")
            while self._spare:
                self._start(self._spare.pop())
            return
        wants_gpus = all(worker.slot.gpus for worker, _ in self._calls.values())
        cause = f'{busy}; backend="auto" would use the processors' if wants_gpus else "Ray is busy"
        raise DeviceError(f"no worker started in {_START_SECONDS:g} s: {cause}")

    @staticmethod
    def _draw(tasks: Iterator[Task[Result]], waiting: deque[Task[Result]]) -> bool:
        task = next(tasks, None)
        if task is not None:
            waiting.append(task)
        return task is not None

    def _start(self, slot: Slot) -> None:
        # No CPU is reserved: a caller that is itself a Ray task could then wait for ever.
        place = self._ray.util.scheduling_strategies.NodeAffinitySchedulingStrategy
        actor = (
            self._ray.remote(PointmillWorker)
            .options(num_cpus=0, num_gpus=slot.gpus, scheduling_strategy=place(slot.node_id, False))
            .remote()
        )
        self._latest_start = time.monotonic()
        self._calls[actor.start.remote(slot.is_spare)] = _Worker(slot, actor), None

    def _assign(self, worker: _Worker, task: Task[Result]) -> None:
        task.attempts += 1
        self._calls[worker.actor.run.remote(task.work, worker.slot.threads)] = worker, task

    def _settle(
        self, call: Any, waiting: deque[Task[Result]], finished: list[tuple[Task[Result], Result]]
    ) -> None:
        worker, task = self._calls[call]
        try:
            answer = self._ray.get(call)
        except self._ray.exceptions.RayError as error:
            is_lost = isinstance(error, self._ray.exceptions.RayActorError)
            if isinstance(error, self._ray.exceptions.RayTaskError) and not is_lost:
                raise error.cause from None
            del self._calls[call]
            self._replace(worker, task, str(error).strip().partition("\n")[0])
            if task:
                waiting.appendleft(task)
            return
        del self._calls[call]
        self._idle.append(worker)
        if task:
            worker.slot.failures = 0
            result, messages = answer
            finished.append((task, result))
            for message in messages:
                _warn(f"on node {worker.slot.node_id[:8]}: {message}")

    def _replace(self, worker: _Worker, task: Task[Result] | None, cause: str) -> None:
        self._ray.kill(worker.actor)
        self._last_loss = f"a worker on node {worker.slot.node_id[:8]} was lost: {cause}"
        if task and task.attempts == _MAX_ATTEMPTS:
            raise DeviceError(f"a shard was tried {_MAX_ATTEMPTS} times; {self._last_loss}")
        _warn(self._last_loss)
        worker.slot.failures += 1
        if worker.slot.failures < _MAX_ATTEMPTS:
            self._start(worker.slot)


def _warn(message: str) -> None:
    warnings.warn(message, RuntimeWarning, stacklevel=2)
