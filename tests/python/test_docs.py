"""Every Python block of the manual runs, each on its own."""

import re
from pathlib import Path

import pytest
from samples import run_script

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"^ *```python\n(.*?)^ *```", re.MULTILINE | re.DOTALL)
BLOCKS = {
    f"{page.name}:{number}": code
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
    for number, code in enumerate(BLOCK.findall(page.read_text()), start=1)
}


def test_blocks_are_found():
    assert "python.md:1" in BLOCKS


@pytest.mark.parametrize("name", BLOCKS)
def test_block(name, vectors, setup_path, tmp_path, monkeypatch):
    for path in (setup_path, *(vectors / "circom/bn254").iterdir()):
        (tmp_path / path.name).symlink_to(path)
    monkeypatch.chdir(tmp_path)
    run_script(BLOCKS[name])
