"""compare_test.py PROGRAM: the verdicts of bench/compare.py, and a trial run without peers."""

import json
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

BENCH = Path(__file__).resolve().parents[2] / "bench"
PROGRAM = sys.argv.pop(1)
sys.path.insert(0, str(BENCH))

from compare import pick  # noqa: E402
from comparison.probes import Sample  # noqa: E402
from comparison.products import ROOT_POWER, M, S  # noqa: E402
from comparison.report import judge  # noqa: E402


def verdict(name, ours, rivals, max_log2n=64):
    (case,) = pick([name], slow=False)
    samples = {probe: Sample("", time) for probe, time in zip(case.rivals, rivals, strict=True)}
    result = judge(case, {case.ours: ours, **samples}, max_log2n, ghz=4)
    return result.value, result.met


class Compare(unittest.TestCase):
    def test_a_speedup_is_over_the_fastest_peer(self):
        self.assertEqual(verdict("msm/bn254-g1/16", Sample("", 10), [90, 20]), (2, True))
        self.assertEqual(verdict("msm/bn254-g1/16", Sample("", 10), [19, 90]), (1.9, False))

    def test_slowdowns_and_memory_are_bounded_above(self):
        self.assertEqual(verdict("bad/one", Sample("", 25), [10]), (2.5, True))
        self.assertEqual(verdict("bad/one", Sample("", 26), [10]), (2.6, False))
        self.assertEqual(verdict("memory/msm/16", Sample("", 1, 88 << 20), []), (88, True))
        self.assertEqual(verdict("memory/msm/16", Sample("", 1, 89 << 20), []), (89, False))

    def test_cycles_follow_from_the_clock_rate(self):
        name = "elligator/encode/gls254/squared"
        self.assertEqual(verdict(name, Sample("", 2500), []), (10, True))
        self.assertEqual(verdict(name, Sample("", 3000), []), (12, False))

    def test_growth_is_over_the_smaller_run(self):
        self.assertEqual(verdict("memory/decode", Sample("", 1, 4 << 20), [1]), (4, True))
        self.assertEqual(verdict("memory/decode", Sample("", 1, 5 << 20), [1]), (5, False))

    def test_a_smaller_size_meets_no_target(self):
        self.assertEqual(verdict("bad/one", Sample("", 10), [10], max_log2n=19), (1, None))

    def test_a_misspelt_case_is_an_error(self):
        with self.assertRaisesRegex(ValueError, "mms"):
            pick(["hash", "mms"], slow=False)

    def test_a_root_is_counted_by_the_kernels_chain(self):
        header = BENCH.parent / "kernels/math/curve/parameters/bls12_381.hpp"
        steps = re.findall(r"\{\d+, \d+, (\d+), \d+\}", header.read_text())
        self.assertEqual(ROOT_POWER, len(steps) * M + sum(map(int, steps)) * S)

    def test_the_schedulers_cases_need_no_peer(self):
        names = ["scheduler/two-threads/msm", "scheduler/memory-limit", "scheduler/ten-times/hash"]
        names += ["scheduler/coalescing", "scheduler/one-point/msm"]
        options = ["--program", PROGRAM, "--rounds=1", "--max-log2n=0"]
        command = [sys.executable, BENCH / "compare.py", *options, *names]
        run = subprocess.run(command, capture_output=True, text=True)
        self.assertIn(run.returncode, (0, 1), run.stderr)  # a time decides between the two
        self.assertEqual(run.stdout.count("| scheduler/"), 6)

    def test_the_program_takes_the_commands(self):
        names = ["bad/all/bls12-381-g1/18", "scalars/small/16", "memory/hash/bls12-381-g1/18"]
        names.append("constructions/bls12-381-g1/cpu/1-nu/svdw")
        with tempfile.NamedTemporaryFile("r") as file:
            options = ["--program", PROGRAM, "--rounds=1", "--max-log2n=10", "--json", file.name]
            command = [sys.executable, BENCH / "compare.py", *options, *names]
            tables = subprocess.check_output(command, text=True)
            cases = json.load(file)["cases"]
        self.assertEqual([case["name"] for case in cases], names)
        self.assertEqual(tables.count("run at 2^10"), 3)
        self.assertIn("(577)", tables)


if __name__ == "__main__":
    unittest.main()
