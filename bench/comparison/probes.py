"""Measurements. Each probe runs one program, by default on one thread, and checks its answer."""

import json
import os
import shlex
import shutil
import subprocess
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

PEERS = Path(__file__).resolve().parents[1] / "peers" / "peers"

Command = Sequence[str | Path]


class MeasurementError(Exception):
    """A program failed or gave a wrong answer."""


@dataclass(frozen=True)
class Setting:
    program: Path
    data: Path  # a folder for generated input
    max_log2n: int  # sizes are cut down to this

    def log2n(self, wanted: int) -> int:
        return min(wanted, self.max_log2n)


@dataclass(frozen=True)
class Sample:
    label: str
    ns_per_item: float
    peak_bytes: int = 0  # of whole commands only


class Probe(Protocol):
    """Equal probes measure the same thing, so a round runs only one of them."""

    def measure(self, setting: Setting) -> Sample: ...


@dataclass(frozen=True)
class Finished:
    output: str  # only its start: a child's peak memory counts from its parent's, so we stay small
    cpu_seconds: float
    wall_seconds: float
    peak_bytes: int


def execute(command: Command, status: int = 0, feed: Sequence[Path] = ()) -> Finished:
    """Runs a command that must exit with `status`, with the files of `feed` as its input."""
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=output, stderr=errors)
        assert process.stdin is not None
        with suppress(BrokenPipeError), process.stdin:  # the status below explains a broken pipe
            for path in feed:
                with path.open("rb") as file:
                    shutil.copyfileobj(file, process.stdin)
        _, outcome, usage = os.wait4(process.pid, 0)
        wall_seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(outcome)
        output.seek(0)
        errors.seek(0)
        if process.returncode != status:
            raise MeasurementError(
                f"{shlex.join(map(str, command))} exited with {process.returncode}, "
                f"not {status}:\n{errors.read()}"
            )
        cpu_seconds = usage.ru_utime + usage.ru_stime
        return Finished(output.read(4096), cpu_seconds, wall_seconds, usage.ru_maxrss * 1024)


def best_run(command: Command, status: int = 0, feed: Sequence[Path] = ()) -> Finished:
    """The peers' rule: the least of 3 runs and 1 s or more, but no new run after 10 s."""
    runs: list[Finished] = []
    spent = 0.0
    while (len(runs) < 3 or spent < 1) and spent < 10:
        runs.append(execute(command, status, feed))
        spent += runs[-1].cpu_seconds
    return Finished(
        runs[-1].output,
        min(run.cpu_seconds for run in runs),
        min(run.wall_seconds for run in runs),
        max(run.peak_bytes for run in runs),
    )


def pointmill(
    setting: Setting, group: str, *arguments: str | Path, backend: str = "cpu", threads: int = 1
) -> Command:
    resources = "--threads", str(threads), "--backend", backend
    return [setting.program, *arguments, "--group", group, *resources]


def peer_data(setting: Setting, group: str, count: int, distribution: str = "uniform") -> Path:
    """The folder that `peers gen` fills."""
    folder = setting.data / f"{group}-{count}-{distribution}"
    if not folder.exists():
        execute([PEERS, "gen", group, str(count), "1", folder, distribution])
    return folder


@dataclass(frozen=True)
class Peer:
    """The sum of a library's times for `steps`, each an operation and its log2 n."""

    library: str
    group: str
    steps: tuple[tuple[str, int], ...]

    def measure(self, setting: Setting) -> Sample:
        commands: list[Command] = [
            [PEERS, "bench", self.library, operation, self.group, str(setting.log2n(log2n))]
            for operation, log2n in self.steps
        ]
        answers = [json.loads(execute(command).output) for command in commands]
        batched = " batch" if answers[-1]["op"] == "subgroup-batch" else ""
        label = f"{self.library} {answers[0]['version']}{batched}"
        return Sample(label, sum(answer["ns_per_item"] for answer in answers))


@dataclass(frozen=True)
class Bench:
    """`pointmill bench`: bytes in memory to bytes in memory. It checks its own result."""

    operation: str
    group: str
    log2n: int
    options: tuple[str, ...] = ()
    backend: str = "cpu"
    threads: int = 1
    multiple: int = 1  # there are this many times 2^log2n items
    label: str = ""
    by_clock: bool = False  # or by processor time, as the peers are

    def measure(self, setting: Setting) -> Sample:
        log2n = setting.log2n(self.log2n)
        size = ("--log2n", log2n) if self.multiple == 1 else ("--count", self.multiple << log2n)
        arguments = ("bench", self.operation, "--json", *map(str, size), *self.options)
        command = pointmill(
            setting, self.group, *arguments, backend=self.backend, threads=self.threads
        )
        answer = json.loads(execute(command).output)
        nanoseconds = answer["ns_per_item_min" if self.by_clock else "cpu_ns_per_item_min"]
        return Sample(self.label or " ".join(self.options) or "defaults", nanoseconds)


@dataclass(frozen=True)
class ValidateCommand:
    """The whole of `pointmill validate`, from the start of its process."""

    group: str
    log2n: int
    compressed: bool = False
    method: str = "auto"
    bad: int = 0  # at most this many points are outside the subgroup
    copies: int = 1  # above 1, the file is streamed to standard input that many times
    backend: str = "cpu"
    threads: int = 1  # with more, the time is the clock's and not the processors'
    memory_limit: str = ""
    own_points: bool = False  # from `pointmill generate`, so that no peer is needed

    def points(self, setting: Setting, count: int, bad: int) -> Path:
        if not (bad or self.own_points):
            form = "compressed" if self.compressed else "uncompressed"
            return peer_data(setting, self.group, count) / f"points.{form}.bin"
        path = setting.data / f"{self.group}-{count}-{bad}-{self.compressed}.bin"
        if not path.exists():
            options = ["--group", self.group, "--count", str(count), "--bad", str(bad), "--binary"]
            options += [] if self.compressed else ["--to-uncompressed"]
            execute([setting.program, "generate", *options, "-o", path])
        return path

    def measure(self, setting: Setting) -> Sample:
        count = 1 << setting.log2n(self.log2n)
        bad = min(self.bad, count)
        path = self.points(setting, count, bad)
        feed = [path] * self.copies if self.copies > 1 else []
        options = ["--method", self.method, "--json"]
        options += [] if self.compressed else ["--uncompressed"]
        options += ["--memory-limit", self.memory_limit] if self.memory_limit else []
        arguments: Command = ("validate", "-" if feed else path, *options)
        command = pointmill(
            setting, self.group, *arguments, backend=self.backend, threads=self.threads
        )
        run = best_run(command, status=1 if bad else 0, feed=feed)

        report = json.loads(run.output.partition('"invalid":')[0] + '"invalid": []}')
        found = report["count"], report["invalid_count"]
        if found != (count * self.copies, bad * self.copies):
            raise MeasurementError(f"{self}: {found[1]} of {found[0]} points reported as bad")
        label = f"--method {self.method}, {bad or 'none'} bad"
        seconds = run.cpu_seconds if self.threads == 1 else run.wall_seconds
        return Sample(label, seconds * 1e9 / report["count"], run.peak_bytes)


@dataclass(frozen=True)
class SignaturesCommand:
    """The whole of `pointmill verify signatures`, on a batch that blst signed."""

    log2n: int
    all_bad: bool = False  # they are then checked under another tag
    soundness_bits: int = 128

    def measure(self, setting: Setting) -> Sample:
        count = 1 << setting.log2n(self.log2n)
        folder = setting.data / f"signatures-{count}"
        if not folder.exists():
            execute([PEERS, "gen-signatures", str(count), folder])
        command: list[str | Path] = [setting.program, "verify", "signatures"]
        for name in "keys", "messages", "signatures":
            command += [f"--{name}", folder / f"{name}.hex"]
        command += ["--threads", "1", "--backend", "cpu"]
        command += ["--soundness-bits", str(self.soundness_bits)]
        command += ["--dst", "ANOTHER"] if self.all_bad else []
        run = best_run(command, status=int(self.all_bad))
        label = f"{'all' if self.all_bad else 'none'} bad, {self.soundness_bits} bits"
        return Sample(label, run.cpu_seconds * 1e9 / count)


def least_life(command: Command) -> float:
    """Nanoseconds from the start of a short process to its end. `execute` would add its own."""
    arguments = [str(argument) for argument in command]
    silenced = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    times = []
    for _ in range(200):
        start = time.perf_counter_ns()
        _, outcome = os.waitpid(
            os.posix_spawn(arguments[0], arguments, {}, file_actions=silenced), 0
        )
        times.append(time.perf_counter_ns() - start)
        if outcome != 0:
            raise MeasurementError(f"{shlex.join(arguments)} failed")
    return min(times)


@dataclass(frozen=True)
class ProcessStart:
    """A dynamically linked program that does nothing."""

    def measure(self, setting: Setting) -> Sample:
        return Sample("/bin/true", least_life(["/bin/true"]))


@dataclass(frozen=True)
class OnePointCommand:
    """The whole of `validate`, `hash` or `msm` on one item, with every option at its default."""

    name: str

    def measure(self, setting: Setting) -> Sample:
        point, scalar = setting.data / "one-point.hex", setting.data / "one-scalar.hex"
        execute([setting.program, "generate", "--count", "1", "-o", point, "--scalars", scalar])
        arguments: dict[str, Command] = {
            "validate": (point,),
            "hash": (point, "--dst", "BENCH", "--input", "hex"),
            "msm": ("--points", point, "--scalars", scalar),
        }
        return Sample(self.name, least_life([setting.program, self.name, *arguments[self.name]]))


@dataclass(frozen=True)
class StreamCommand:
    """The whole of a command that turns lines of 64 bytes in hex into points."""

    arguments: tuple[str, ...]
    group: str
    log2n: int

    def measure(self, setting: Setting) -> Sample:
        count = 1 << setting.log2n(self.log2n)
        path = setting.data / f"lines-{count}.hex"
        if not path.exists():
            with path.open("w") as file:
                file.writelines(f"{number:0128x}\n" for number in range(count))
        output = "--to-uncompressed", "--json", "-o", os.devnull
        run = execute(pointmill(setting, self.group, *self.arguments, path, *output))
        if (made := json.loads(run.output)["count"]) != count:
            raise MeasurementError(f"{self} gave {made} points, not {count}")
        return Sample(f"{count} items", run.cpu_seconds * 1e9 / count, run.peak_bytes)


@dataclass(frozen=True)
class MsmCommand:
    """The whole of `pointmill msm`, which must give gnark-crypto's sum."""

    group: str
    log2n: int
    distribution: str = "uniform"
    validate: bool = False

    def measure(self, setting: Setting) -> Sample:
        count = 1 << setting.log2n(self.log2n)
        folder = peer_data(setting, self.group, count, self.distribution)
        files = "--points", folder / "points.uncompressed.bin", "--scalars", folder / "scalars.bin"
        options = ["--uncompressed"] + ([] if self.validate else ["--no-validate"])
        run = execute(pointmill(setting, self.group, "msm", *files, *options))
        expected = (folder / "msm.hex").read_text()
        if run.output != expected:
            raise MeasurementError(f"{self} gave {run.output.strip()}, not {expected.strip()}")
        return Sample("msm", run.cpu_seconds * 1e9 / count, run.peak_bytes)
