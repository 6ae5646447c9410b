"""For a build with CUDA and the shared runtime. `.ci/python --installs` names this file."""

import os
import shlex

from samples import run_script


def simulate(script):
    return run_script(script, shlex.split(os.environ["POINTMILL_CUDA_LAUNCHER"]))


def test_the_gpu_gives_the_same_bytes():
    printed = simulate("""
        import pointmill
        points, scalars = pointmill.generate(20), pointmill.generate_scalars(20)
        bases = pointmill.Bases(points, backend="cuda")
        print(pointmill.info().cuda_built, bases.backend)
        print(bases.msm(scalars) == pointmill.msm(points, scalars, backend="cpu"))
    """)
    assert printed.split() == ["True", "cuda", "True"]


def test_a_lost_gpu_is_a_warning(monkeypatch):
    monkeypatch.setenv("GPUSIM_FAIL_LAUNCH", "1")
    printed = simulate("""
        import warnings, pointmill
        points = pointmill.generate(1 << 10) * (1 << 7)
        with warnings.catch_warnings(record=True) as caught:
            print(len(pointmill.Bases(points, threads=1, no_validate=True)))
        print(caught[0].category.__name__, caught[0].filename)
    """)
    assert printed.split() == [str(1 << 17), "RuntimeWarning", "<string>"]
