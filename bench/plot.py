"""What bench/plots runs, once it has provided matplotlib and the programs."""

import argparse
import json
import sys
import tempfile
from pathlib import Path

from comparison.cases import G1, libraries
from comparison.curves import Figures, measure_figures, shares
from comparison.drawing import draw_shares, draw_throughput
from comparison.machine import circumstances
from comparison.probes import MeasurementError, Setting
from comparison.report import table
from comparison.saved import SavedFileError, read_object

ROOT = Path(__file__).resolve().parents[1]


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="bench/plots",
        description="Runs pointmill and its peers side by side, and draws the plots.",
    )
    parser.add_argument(
        "-o", "--output", type=Path, default=ROOT / "build" / "plots", help="default: build/plots"
    )
    parser.add_argument("--rounds", type=int, default=2, help="default: 2")
    parser.add_argument("--max-log2n", type=int, default=16, help="the largest size; default: 16")
    parser.add_argument(
        "--peers", nargs="*", choices=libraries(G1), default=libraries(G1), help="default: all"
    )
    parser.add_argument("--redraw", type=Path, metavar="FILE", help="from a saved figures.json")
    parser.add_argument(
        "--programs",
        type=Path,
        default=ROOT / "build" / "release" / "bin",
        metavar="FOLDER",
        help="where pointmill and multiplier_limits are built already",
    )
    options = parser.parse_args()
    if options.rounds < 1 or not 0 <= options.max_log2n <= 26:
        parser.error("--rounds starts at 1, and --max-log2n takes 0 to 26")
    return options


def measured(options: argparse.Namespace) -> Figures:
    programs = options.programs.resolve()
    limits = programs / "multiplier_limits"
    with tempfile.TemporaryDirectory(prefix="pointmill-plots-") as data:
        setting = Setting(programs / "pointmill", Path(data), options.max_log2n)
        present = limits if limits.exists() else None
        figures = measure_figures(setting, present, options.peers, options.rounds)
    figures = {**circumstances(), "rounds": options.rounds, **figures}
    (options.output / "figures.json").write_text(json.dumps(figures, indent=1) + "\n")
    return figures


def draw(figures: Figures, folder: Path) -> None:
    draw_throughput(figures, folder / "throughput.svg")
    if not figures["multipliers"]:
        (folder / "limit.svg").unlink(missing_ok=True)
        print("No limit.svg: it needs multiplier_limits, and mulx or IFMA.", file=sys.stderr)
        return
    draw_shares(figures, folder / "limit.svg")
    for multiplier in figures["multipliers"]:
        rows = (
            [row.name, f"{row.ns:.1f}", f"{row.limit_ns:.1f}", f"{row.percent:.0f}%"]
            for row in shares(figures, multiplier)
        )
        print(table([multiplier["name"], "ns", "at the limit", "share"], rows), end="\n\n")


def main() -> int:
    options = parse_options()
    try:
        options.output.mkdir(parents=True, exist_ok=True)
        figures = read_object(options.redraw) if options.redraw else measured(options)
        if "multipliers" not in figures:
            raise SavedFileError(f"{options.redraw}: bench/plots did not write it")
        draw(figures, options.output)
    except (MeasurementError, SavedFileError, OSError) as error:
        print(f"plots: {error}", file=sys.stderr)
        return 2
    print(f"The plots are in {options.output}", file=sys.stderr)
    return 0


if __name__ == "__main__":
    sys.exit(main())
