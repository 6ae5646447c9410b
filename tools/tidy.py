"""usage: tidy.py BUILD [COMPILER_FLAG...]

Runs clang-tidy on each .cpp file of a CMake build by itself, also those that the build compiles in
batches. The standard headers, which are most of each file, are parsed once for all.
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
from pathlib import Path

CONFIGURATION = Path(__file__).resolve().parents[1] / ".clang-tidy"
STANDARD_HEADERS = (
    "algorithm array atomic bit chrono cmath condition_variable cstring filesystem functional "
    "future map memory mutex numeric optional set span sstream stdexcept string thread vector"
)
# A precompiled header serves only files with the same settings, so these override the build's.
SHARED_FLAGS = ("-std=c++20", "-O1", "-fPIC", "-DNDEBUG")
GCC_ONLY = ("-Wno-unknown-warning-option", "-Wno-ignored-optimization-argument")

# Kernel files are generated for each group from the same templates, so a few stand for all.
GENERATED = re.compile(r"/generated/(scalar|ifma)_")
CHOSEN = re.compile(r"ifma_(bls12_381_g2|curve25519_hash)|scalar_bls12_377_g1|gls254|ternary_97")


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


def commands_by_file(build: Path) -> dict[Path, list[str]]:
    """Each file's compiler and flags, without the input and output."""
    commands = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        for source in filter(is_checked, members(Path(entry["file"]))):
            commands[source] = words[: words.index("-o")]
    return commands


def precompile(compiler: str, folder: Path) -> Path:
    """With the headers that clang-tidy finds for `compiler`, by the clang that lies beside it."""
    tidy = Path(shutil.which("clang-tidy") or sys.exit("tidy: clang-tidy is missing")).resolve()
    clang = next(tidy.parent.glob("clang-[0-9]*"), tidy.with_name("clang"))
    target = subprocess.check_output([compiler, "-dumpmachine"], text=True).strip()
    header, result = folder / "standard.hpp", folder / "standard.pch"
    header.write_text("".join(f"#include <{name}>\n" for name in STANDARD_HEADERS.split()))
    like_compiler = ["--driver-mode=g++", f"--target={target}"]
    like_compiler += ["-ccc-install-dir", str(Path(compiler).parent)]
    as_header = ["-x", "c++-header", "-fpch-instantiate-templates", str(header), "-o", str(result)]
    subprocess.run([str(clang), *like_compiler, *SHARED_FLAGS, *as_header], check=True)
    return result


def passes(source: Path, database: Path) -> bool:
    command = ["clang-tidy", "--quiet", f"--config-file={CONFIGURATION}", f"-p={database}"]
    result = subprocess.run([*command, str(source)], capture_output=True, text=True)
    if result.returncode != 0:
        print(result.stdout + result.stderr, end="", flush=True)
    return result.returncode == 0


def main() -> int:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    build = Path(sys.argv[1]).resolve()
    commands = commands_by_file(build)
    with tempfile.TemporaryDirectory(prefix="pointmill-tidy-") as name:
        folder = Path(name)
        header = precompile(next(iter(commands.values()))[0], folder)
        flags = [*SHARED_FLAGS, *GCC_ONLY, *sys.argv[2:], "-include-pch", str(header)]
        entries = [
            {"directory": str(build), "file": str(file), "arguments": [*words, *flags, str(file)]}
            for file, words in commands.items()
        ]
        (folder / "compile_commands.json").write_text(json.dumps(entries))
        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            verdicts = list(pool.map(lambda source: passes(source, folder), commands))
    print(f"tidy: {sum(verdicts)} of {len(verdicts)} files pass")
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
