"""usage: tidy.py BUILD [COMPILER_FLAG...]

Runs clang-tidy on the .cpp files of a CMake build. The standard headers, which are most of each
file, are parsed once for all. Files that the build compiles in a batch are checked in one too. It
holds their text, not #include lines, since some checks look at the main file only.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

CONFIGURATION = Path(__file__).resolve().parents[1] / ".clang-tidy"
STANDARD_HEADERS = (
    "algorithm array atomic bit chrono cmath condition_variable cstring filesystem functional "
    "future map memory mutex numeric optional set span sstream stdexcept string thread vector"
)
# A precompiled header serves only files with the same settings, so these override the build's.
SHARED_FLAGS = ("-std=c++20", "-O1", "-fPIC", "-DNDEBUG")
GCC_ONLY = ("-Wno-unknown-warning-option", "-Wno-ignored-optimization-argument")

# Each target compiles the same templates for each curve, so a few of those files stand for all.
GENERATED = re.compile(r"/generated/(scalar|ifma|avx2)_")
CHOSEN = re.compile(r"ifma_(bls12_381|small)|scalar_(bls12_377|plain|small)|avx2_bn254")
# The build's own precompiled header and its way to copy memory are for g++.
GCC_ARGUMENTS = re.compile(
    r" -include (\"[^\"]*|\S*)cmake_pch\.hxx\"?| -Winvalid-pch| -fpch-preprocess"
    r"| -mstringop-strategy=\w+"
)


@dataclass(frozen=True)
class Batch:
    files: list[Path]
    command: list[str]
    """The compiler and its flags, without the input and output."""


def members(source: Path) -> list[Path]:
    """The files of a batch, or else the file itself."""
    if source.parent.name != "Unity":
        return [source]
    names = re.findall(r'^#include "(.+)"$', source.read_text(), re.M)
    return [Path(name).resolve() for name in names]


def is_checked(source: Path) -> bool:
    if source.suffix != ".cpp" or "_deps" in source.parts:
        return False
    return not GENERATED.search(str(source)) or bool(CHOSEN.search(source.name))


def batches_of(build: Path) -> list[Batch]:
    """The largest first. A file that several targets compile is in one of them."""
    batches = []
    seen: set[Path] = set()
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(GCC_ARGUMENTS.sub("", entry["command"]))
        files = [f for f in members(Path(entry["file"])) if is_checked(f) and f not in seen]
        seen.update(files)
        if files:
            batches.append(Batch(files, words[: words.index("-o")]))
    return sorted(batches, key=lambda batch: -len(batch.files))


def precompile(compiler: str, target: str, folder: Path) -> Path:
    """With the headers that clang-tidy finds for `compiler`, by the clang that lies beside it."""
    tidy = Path(shutil.which("clang-tidy") or sys.exit("tidy: clang-tidy is missing")).resolve()
    clang = next(tidy.parent.glob("clang-[0-9]*"), tidy.with_name("clang"))
    header, result = folder / "standard.hpp", folder / "standard.pch"
    header.write_text("".join(f"#include <{name}>\n" for name in STANDARD_HEADERS.split()))
    like_compiler = ["--driver-mode=g++", target]
    like_compiler += ["-ccc-install-dir", str(Path(compiler).parent)]
    as_header = ["-x", "c++-header", "-fpch-instantiate-templates", str(header), "-o", str(result)]
    subprocess.run([str(clang), *like_compiler, *SHARED_FLAGS, *as_header], check=True)
    return result


def join(files: list[Path], joined: Path) -> list[Path]:
    """Writes the files as one, less the includes of earlier ones. Returns each line's file."""
    lines, origins = [], []
    included: set[str] = set()
    for file in files:
        own = file.read_text().splitlines()
        lines += ["" if line in included else line for line in own]
        origins += [file] * len(own)
        included |= {line for line in own if line.startswith("#include")}
    joined.write_text("\n".join(lines) + "\n")
    return origins


def findings_in(source: Path, command: list[str], build: Path) -> str:
    with tempfile.TemporaryDirectory(prefix="pointmill-tidy-") as database:
        entry = {"directory": str(build), "file": str(source), "arguments": [*command, str(source)]}
        Path(database, "compile_commands.json").write_text(json.dumps([entry]))
        tidy = ["clang-tidy", "--quiet", f"--config-file={CONFIGURATION}", f"-p={database}"]
        result = subprocess.run([*tidy, str(source)], capture_output=True, text=True)
    if result.returncode == 0:
        return ""
    return result.stdout + result.stderr or f"clang-tidy failed on {source}\n"


def findings_of(batch: Batch, flags: list[str], build: Path) -> str:
    """The files with findings are checked again by themselves, which gives the right lines."""
    command, files = [*batch.command, *flags], batch.files
    if len(files) > 1:
        with tempfile.TemporaryDirectory(prefix="pointmill-tidy-") as folder:
            joined = Path(folder, "batch.cpp")
            origins = join(files, joined)
            findings = findings_in(joined, command, build)
        if "clang-diagnostic-error" not in findings:
            errors = re.findall(r"^(.+?):(\d+):\d+: error: ", findings, re.M)
            if not errors or any(place != str(joined) for place, _ in errors):
                return findings.replace(str(joined), f"(the batch of {files[0]})")
            files = sorted({origins[int(line) - 1] for _, line in errors})
    return "".join(findings_in(file, command, build) for file in files)


def main() -> int:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    build = Path(sys.argv[1]).resolve()
    batches = batches_of(build)
    compiler = batches[0].command[0]
    target = "--target=" + subprocess.check_output([compiler, "-dumpmachine"], text=True).strip()
    failed = 0
    with tempfile.TemporaryDirectory(prefix="pointmill-tidy-") as folder:
        header = precompile(compiler, target, Path(folder))
        flags = [target, *SHARED_FLAGS, *GCC_ONLY, *sys.argv[2:], "-include-pch", str(header)]
        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            for findings in pool.map(lambda batch: findings_of(batch, flags, build), batches):
                print(findings, end="", flush=True)
                failed += bool(findings)
    files = sum(len(batch.files) for batch in batches)
    print(f"tidy: {len(batches) - failed} of {len(batches)} batches pass ({files} files)")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
