"""Points of BLS12-381 G1, good and bad, and a way to run a script."""

import subprocess
import sys
import textwrap

from py_arkworks_bls12381 import G1Point

G2 = "bls12-381-g2"
HERMEZ = "hermez-ptau/powersOfTau28_hez_final_08.ptau"
INFINITY = b"\xc0" + bytes(47)


def _first_x(wanted):
    """The compressed record with the least x for which arkworks gives this verdict."""
    for x in range(1, 100):
        record = (1 << 383 | x).to_bytes(48, "big")
        try:
            point = G1Point.from_compressed_bytes_unchecked(record)
        except ValueError:
            verdict = "not_on_curve"
        else:
            verdict = None if point.is_in_subgroup() else "not_in_subgroup"
        if verdict == wanted:
            return record
    raise LookupError(wanted)


BAD = {
    "bad_encoding": b"\x9f" + b"\xff" * 47,
    "not_on_curve": _first_x("not_on_curve"),
    "not_in_subgroup": _first_x("not_in_subgroup"),
}


def split(data, size=48):
    return [bytes(data[at : at + size]) for at in range(0, len(data), size)]


def plant(points, reasons):
    records = split(points)
    for index, reason in reasons.items():
        records[index] = BAD[reason]
    return b"".join(records)


def as_hex(data, size=48, line_end="\n"):
    return "".join(record.hex() + line_end for record in split(data, size)).encode()


def run_script(script, launcher=()):
    """Returns what a fresh interpreter prints. It must succeed, and say nothing else."""
    command = [*launcher, sys.executable, "-c", textwrap.dedent(script)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    # Ray says the first at its first start for a user, and the simulator the second.
    not_ours = ("new authentication token", "gpusim: injected a fault")
    said = [line for line in done.stderr.splitlines() if not any(text in line for text in not_ours)]
    assert (done.returncode, said) == (0, []), done.stderr
    return done.stdout.strip()
