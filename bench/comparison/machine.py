"""Where a measurement is made."""

import os
import platform
import subprocess
from pathlib import Path


def processor_facts() -> dict[str, str]:
    lines = (line.partition(":") for line in Path("/proc/cpuinfo").read_text().splitlines())
    return {key.strip(): value.strip() for key, _, value in lines}


def has_ifma() -> bool:
    return "avx512ifma" in processor_facts().get("flags", "").split()


def has_avx2() -> bool:
    return {"avx2", "bmi1", "bmi2"} <= set(processor_facts().get("flags", "").split())


def cpu_backend() -> str:
    """What `--backend cpu` runs here, as reports spell it."""
    if has_ifma():
        return "cpu-avx512ifma"
    return "cpu-avx2" if has_avx2() else "scalar"


def reported_ghz() -> float:
    """0 where the system does not say."""
    return round(float(processor_facts().get("cpu MHz", 0)) / 1000, 2)


def circumstances() -> dict[str, object]:
    """The hardware and the commit."""
    processor = processor_facts()
    describe = ["git", "-C", str(Path(__file__).parent), "describe", "--always", "--dirty"]
    return {
        "processor": processor.get("model name", platform.machine()),
        "avx512ifma": has_ifma(),
        "cpu_backend": cpu_backend(),
        "cores": os.cpu_count(),
        "commit": subprocess.run(describe, capture_output=True, text=True).stdout.strip() or None,
    }
