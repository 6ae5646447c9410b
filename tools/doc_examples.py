#!/usr/bin/env python3
"""Builds and runs every C and C++ block of the README and the manual, each a whole program.

They are built against the pointmill that pkg-config finds, by $CC and $CXX, with warnings as
errors. Each runs in an empty folder of its own, and must exit with 0.
"""

import argparse
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SECONDS_ALLOWED = 600
WARNINGS = ["-Wall", "-Wextra", "-Wno-missing-field-initializers", "-Werror"]
LANGUAGES = {"c": "c", "cpp": "cpp", "c++": "cpp", "cxx": "cpp", "cc": "cpp"}
FENCED = re.compile(r"^ *(`{3,}) *([^\s`]*)[^\n]*\n(.*?)^ *\1 *$", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Example:
    page: Path
    line: int
    language: str
    code: str


def examples_in(page: Path) -> list[Example]:
    text = page.read_text(encoding="utf-8")
    return [
        Example(page, text.count("\n", 0, block.start(3)) + 1, language, block[3])
        for block in FENCED.finditer(text)
        if (language := LANGUAGES.get(block[2].lower()))
    ]


def pkg_config(*question: str) -> list[str]:
    answer = subprocess.run(["pkg-config", *question, "pointmill"], capture_output=True, text=True)
    if answer.returncode != 0:
        sys.exit(f"doc_examples: {answer.stderr.strip()}")
    return shlex.split(answer.stdout)


def compiler(language: str) -> list[str]:
    if language == "c":
        return [*shlex.split(os.environ.get("CC", "cc")), "-std=c99", "-pedantic"]
    return [*shlex.split(os.environ.get("CXX", "c++")), "-std=c++20"]


def problem_of(example: Example, flags: list[str], files: list[Path]) -> str | None:
    """What went wrong in building or running the example, if anything did."""
    with tempfile.TemporaryDirectory() as folder:
        for file in files:
            Path(folder, file.name).symlink_to(file.resolve())
        source = Path(folder, f"example.{example.language}")
        # Messages then name the page's own lines.
        source.write_text(
            f'#line {example.line} "{example.page.name}"\n{example.code}', encoding="utf-8"
        )
        build = [*compiler(example.language), *WARNINGS, source.name, "-o", "example", *flags]
        for step, command in (("building", build), ("running", ["./example"])):
            try:
                done = subprocess.run(
                    command,
                    cwd=folder,
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                    timeout=SECONDS_ALLOWED,
                )
            except (OSError, subprocess.TimeoutExpired) as error:
                return f"{step} failed: {error}"
            if done.returncode != 0:
                output = done.stdout.decode(errors="replace")
                return f"{step} ended with status {done.returncode}\n{output}"
    return None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="*", type=Path, help="by default README.md and docs/")
    parser.add_argument(
        "--file", action="append", default=[], type=Path, help="a file that examples may open"
    )
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="examples at once")
    arguments = parser.parse_args()

    pages = arguments.pages or [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
    for path in [*pages, *arguments.file]:
        if not path.is_file():
            parser.error(f"{path} is not a file")
    examples = [example for page in pages for example in examples_in(page)]
    if not examples:
        parser.error("the pages have no C or C++ block")

    flags = pkg_config("--cflags", "--libs")
    flags += [f"-Wl,-rpath,{folder[2:]}" for folder in pkg_config("--libs-only-L")]
    with ThreadPoolExecutor(arguments.jobs) as pool:
        problems = list(pool.map(lambda each: problem_of(each, flags, arguments.file), examples))
    for example, problem in zip(examples, problems, strict=True):
        if problem:
            print(f"{example.page}:{example.line}: {problem}", file=sys.stderr)
    print(f"doc_examples: {problems.count(None)} of {len(examples)} examples work")
    return 1 if any(problems) else 0


if __name__ == "__main__":
    sys.exit(main())
