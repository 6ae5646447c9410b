"""The installed package's types are there, right, and of use."""

import subprocess
import sys

USE = """\
from pathlib import Path
import numpy as np
import pointmill

points = np.zeros((4, 48), np.uint8)
index: int = pointmill.validate(points, soundness_bits=64).invalid[0].index
total: bytes = pointmill.msm(Path("a"), bytearray(32), section="A", scalar_range=(1, None))
total = pointmill.map(total)
valid: bool = pointmill.distributed.validate_file("a", shard_points=9).valid
pointmill.validate("text")  # type: ignore[arg-type]
pointmill.validate(points, batch=2)  # type: ignore[call-arg]
pointmill.Bases(points).msm(total, batch="2")  # type: ignore[arg-type]
"""


def check(folder, *command):
    (folder / "mypy.ini").write_text("[mypy]\n[mypy-ray.*]\nfollow_imports = skip\n")
    done = subprocess.run([sys.executable, "-m", *command], cwd=folder, capture_output=True)
    assert done.returncode == 0, done.stdout.decode()


def test_mypy_accepts_right_calls_and_refuses_wrong_ones(tmp_path):
    (tmp_path / "use.py").write_text(USE)
    check(tmp_path, "mypy", "--strict", "use.py")


def test_the_stub_matches_the_extension(tmp_path):
    check(tmp_path, "mypy.stubtest", "--mypy-config-file=mypy.ini", "pointmill._core")
