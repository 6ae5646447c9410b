"""What the Python binding adds to a call on 2^16 points of BLS12-381 G1, in processor time.

Both sides must run the same objects, so keep the package's build, without CUDA:

    POINTMILL_CUDA=OFF pip install . -C build-dir=build/python
    python bench/python_overhead.py build/python/pointmill/libpointmill.a
"""

import argparse
import ctypes
import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import pointmill

COUNT = 1 << 16


def load_native(library: Path) -> Callable[[bytes, bytes, bytes, int], float]:
    source = Path(__file__).with_suffix(".cpp")
    with tempfile.TemporaryDirectory() as folder:
        built = Path(folder, "native.so")
        flags = ["-std=c++20", "-O2", "-shared", "-fPIC", "-pthread", "-Wl,--exclude-libs,ALL"]
        include = f"-I{source.parents[1] / 'include'}"
        compiler = os.environ.get("CXX", "c++")
        subprocess.run([compiler, *flags, include, source, library, "-o", built], check=True)
        function = ctypes.CDLL(str(built)).native_seconds
    function.argtypes = [ctypes.c_char_p] * 3 + [ctypes.c_size_t]
    function.restype = ctypes.c_double
    return function


def seconds(call: Callable[[], object]) -> float:
    start = time.process_time()
    call()
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("library", type=Path, help="the libpointmill.a of the package's build")
    parser.add_argument("operations", nargs="*", default=["validate", "msm", "convert", "hash"])
    parser.add_argument("--repeat", type=int, default=9)
    arguments = parser.parse_args()

    native = load_native(arguments.library)
    points = pointmill.generate(COUNT, uncompressed=True)
    scalars = pointmill.generate_scalars(COUNT)
    messages = [scalars[at : at + 32] for at in range(0, len(scalars), 32)]
    calls: dict[str, Callable[[], object]] = {
        "validate": lambda: pointmill.validate(points, backend="cpu", threads=1),
        "msm": lambda: pointmill.msm(points, scalars, no_validate=True, backend="cpu", threads=1),
        "convert": lambda: pointmill.convert(points, no_validate=True, backend="cpu", threads=1),
        "hash": lambda: pointmill.hash_to_curve(messages, "BENCH", backend="cpu", threads=1),
    }
    print(f"{pointmill.info().cpu_backend}, least of {arguments.repeat} alternating runs")
    for name in arguments.operations:
        call = calls[name]
        runs = [
            (native(name.encode(), points, scalars, COUNT), seconds(call))
            for _ in range(arguments.repeat)
        ]
        cpp, python = map(min, zip(*runs, strict=True))
        added = python / cpp - 1
        print(f"{name:9} C++ {cpp * 1e3:8.1f} ms   Python {python * 1e3:8.1f} ms   {added:+.1%}")


if __name__ == "__main__":
    main()
