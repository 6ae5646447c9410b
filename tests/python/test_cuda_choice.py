"""Whether the build takes the CUDA toolkit that it finds."""

import os
import subprocess
from pathlib import Path

import pytest

CHOICE = Path(__file__).parents[2] / "bindings/python/ChooseCuda.cmake"


def configure(folder, toolkit, wanted="AUTO"):
    """CMake's exit status and output, with `toolkit` as CUDA_HOME."""
    (folder / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.25)\nproject(choice LANGUAGES CXX)\n"
        f'include("{CHOICE}")\nmessage(STATUS "POINTMILL_CUDA=${{POINTMILL_CUDA}}")\n'
    )
    done = subprocess.run(
        ["cmake", "-S", folder, "-B", folder / "build", f"-DPOINTMILL_PYTHON_CUDA={wanted}"],
        env=dict(os.environ, CUDA_HOME=str(toolkit), CUDACXX=""),
        capture_output=True,
        text=True,
    )
    return done.returncode, " ".join((done.stdout + done.stderr).split())


def mock_toolkit(folder, release):
    """Its nvcc tells a version, and compiles nothing."""
    nvcc = folder / "cuda/bin/nvcc"
    nvcc.parent.mkdir(parents=True)
    nvcc.write_text(f'#!/bin/sh\n[ "$1" = --version ] && echo "tools, release {release}, V"\n')
    nvcc.chmod(0o755)
    return folder / "cuda"


@pytest.mark.parametrize(
    ("release", "cause"), [("12.9", "is CUDA 12.9"), ("13.0", "does not work with")]
)
def test_an_old_or_broken_toolkit_is_passed_over(tmp_path, release, cause):
    status, output = configure(tmp_path, mock_toolkit(tmp_path, release))
    assert status == 0
    assert cause in output
    assert "POINTMILL_CUDA=OFF" in output


def test_cuda_that_is_asked_for_must_be_there(tmp_path):
    status, output = configure(tmp_path, mock_toolkit(tmp_path, "12.9"), "ON")
    assert status != 0
    assert "13 or later is needed" in output


def test_a_real_toolkit_is_taken(tmp_path):
    nvcc = os.environ.get("POINTMILL_TEST_NVCC") or pytest.skip("POINTMILL_TEST_NVCC is not set")
    status, output = configure(tmp_path, Path(nvcc).parents[1])
    assert status == 0
    assert "POINTMILL_CUDA=ON" in output
