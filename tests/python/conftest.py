"""These tests run against the installed package; see .ci/python."""

import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def vectors():
    folder = os.environ.get("POINTMILL_VECTORS")
    if not folder:
        pytest.skip("POINTMILL_VECTORS is not set")
    return Path(folder)


@pytest.fixture(scope="session")
def setup_path(vectors):
    return vectors / "c-kzg" / "trusted_setup.txt"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("POINTMILL_FAIL_ON_SKIP"):
        report.outcome = "failed"
    return report


@pytest.fixture(autouse=True)
def no_outside_cluster(monkeypatch):
    monkeypatch.delenv("RAY_ADDRESS", raising=False)
