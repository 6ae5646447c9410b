"""regressions_test.py PROGRAM: bench/regressions.py."""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROGRAM = sys.argv.pop(1)

VERSION = {"format_version": 1}
RESULT = VERSION | {
    "op": "msm",
    "group": "bn254-g1",
    "n": 8,
    "backend": "cuda",
    "ns_per_item_min": 100,
}


def compare(old, new, *options):
    """Each is a file's text, or its JSON."""
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, "old.json"), Path(folder, "new.json")]
        for path, content in zip(paths, (old, new), strict=True):
            path.write_text(content if isinstance(content, str) else json.dumps(content))
        command = [sys.executable, HERE.parents[1] / "bench" / "regressions.py", *paths, *options]
        run = subprocess.run(command, capture_output=True, text=True)
    return run.returncode, run.stdout + run.stderr


class Regressions(unittest.TestCase):
    def check(self, outcome, status, *parts):
        self.assertEqual(outcome[0], status, outcome[1])
        for part in parts:
            self.assertIn(part, outcome[1])

    def test_the_programs_own_results_compare(self):
        options = ["--log2n", "2", "--repeat", "1", "--threads", "1", "--backend", "scalar"]
        one, several = (
            subprocess.check_output([PROGRAM, "bench", operations, "--json", *options], text=True)
            for operations in ("msm", "hash,msm")
        )
        self.check(compare(one, several, "--threshold", "1e12"), 0, "0 of 1 regressed")
        self.check(compare(several, several), 0, "0 of 2 regressed")

    def test_the_threshold_decides(self):
        for time, status, word in (109, 0, "+9.0%"), (111, 1, "**regression**"), (80, 0, "better"):
            self.check(compare(RESULT, {**RESULT, "ns_per_item_min": time}), status, word)
        self.check(compare(RESULT, {**RESULT, "ns_per_item_min": 109}, "--threshold", "5"), 1)

    def test_only_like_is_compared_with_like(self):
        other = {**RESULT, "distribution": "small", "ns_per_item_min": 500}
        self.check(
            compare(RESULT, VERSION | {"results": [RESULT, other]}), 0, "only in the new file: msm"
        )
        self.check(compare(RESULT, other), 2, "no measurement in common")
        self.check(compare(RESULT, {**RESULT, "simulated": True}), 2, "no measurement in common")

    def test_kernels_regress_on_their_own(self):
        old, new = ({**RESULT, "kernel_ns_per_item": time} for time in (10, 20))
        self.check(compare(old, new), 1, "without copies", "1 of 2 regressed")

    def test_other_hardware_is_pointed_out(self):
        old, new = ({**RESULT, "hardware": {"processor": name}} for name in "AB")
        self.check(compare(old, new), 0, "The hardware differs: A, then B")

    def test_memory_cases_compare_memory(self):
        def saved(mib):
            ours = {"ns_per_item": 1, "peak_bytes": mib << 20}
            case = {"name": "memory/msm/16", "kind": "memory", "log2n": 16, "ours": ours}
            return VERSION | {"cases": [case]}

        self.check(compare(saved(30), saved(60)), 1, "60.0 MiB")

    def test_a_bad_file_is_named_with_the_cause(self):
        for content, cause in (
            ('{"op": ', "not JSON"),
            ([], "not a JSON object"),
            ({"error": "out of memory"}, "no format_version"),
            (VERSION, "lacks the key 'op'"),
            (VERSION | {"results": 3}, "wrong type"),
            ({**RESULT, "ns_per_item_min": "fast"}, "wrong type"),
            ({**RESULT, "ns_per_item_min": 0}, "impossible"),
            ({**RESULT, "format_version": 2}, "format version 2"),
        ):
            self.check(compare(RESULT, content), 2, "new.json", cause)


if __name__ == "__main__":
    unittest.main()
