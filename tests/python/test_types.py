"""The installed package's types are there, right, and of use."""

import ast
import re
import subprocess
import sys
from pathlib import Path

from pointmill import _core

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


def test_the_stub_matches_the_extension():
    # mypy's stubtest does not take nanobind's functions for functions.
    def public(names):
        return {name for name in names if not name.startswith("_")}

    def compare(statements, runtime):
        declared = {}
        for node in statements:
            if isinstance(node, ast.AnnAssign):
                declared[node.target.id] = node
            elif isinstance(node, ast.FunctionDef | ast.ClassDef):
                declared[node.name] = node
        assert public(declared) == public(vars(runtime))
        for name in public(declared):
            node, real = declared[name], getattr(runtime, name)
            if isinstance(node, ast.ClassDef):
                compare(node.body, real)
            elif isinstance(node, ast.AnnAssign):
                assert type(real).__name__ == node.annotation.id
            else:
                signature = re.sub(r"\\\d+", "...", real.__nb_signature__[0][0])
                assert arity(ast.parse(f"{signature}: ...").body[0]) == arity(node), name

    def arity(function):
        return len(function.args.posonlyargs) + len(function.args.args)

    compare(ast.parse(Path(_core.__file__).with_name("_core.pyi").read_text()).body, _core)
