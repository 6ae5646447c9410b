"""The plots."""

# mypy: disable-error-code="import-not-found"

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, LogLocator, NullFormatter, PercentFormatter

from .curves import SWEPT, Figures, shares

TITLES = {
    "hash": "Hash to the curve",
    "validate": "Validate compressed points",
    "subgroup": "Validate uncompressed points",
    "msm": "Multi-scalar multiplication",
}
# From Okabe and Ito's palette, which survives colour blindness.
OURS = "#d55e00"
PEERS = {"blst": "#0072b2", "mcl": "#009e73", "gnark": "#cc79a7", "arkworks": "#777777"}


def save(figure: Figure, path: Path) -> None:
    """The same figures give the same file, whose text stays text."""
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "pointmill"}):
        figure.savefig(path, metadata={"Date": None})


def draw_series(axes: Any, name: str, points: Sequence[Mapping[str, Any]]) -> None:
    rates = [1e9 / point["ns_per_item_min"] for point in points]
    sizes = [point["n"] for point in points]
    if not points[0].get("peer"):
        axes.plot(
            sizes, rates, "o-", color=OURS, linewidth=2.5, label=f"pointmill, {name}", zorder=3
        )
    elif points[0]["point_by_point"]:
        axes.axhline(rates[0], color=PEERS[name.split()[0]], linestyle="--", linewidth=1.2)
    else:
        label = name.removesuffix(" batch").replace("gnark", "gnark-crypto")
        label = label.replace("mcl", "mcl, as mcl_rust")  # the version is the crate's
        axes.plot(sizes, rates, "o-", color=PEERS[name.split()[0]], markersize=3.5, label=label)


def draw_throughput(figures: Figures, path: Path) -> None:
    figure = Figure(figsize=(9, 7), layout="constrained")
    ours = figures.get("cpu_backend", "cpu-avx512ifma" if figures["avx512ifma"] else "scalar")
    legend: dict[str, Any] = {}
    for number, operation in enumerate(SWEPT, 1):
        axes = figure.add_subplot(2, 2, number, title=TITLES[operation])
        series: dict[str, list[Mapping[str, Any]]] = {}
        for result in figures["results"]:
            if result["op"] == operation and (result.get("peer") or result["backend"] == ours):
                series.setdefault(result["backend"], []).append(result)
        axes.set_xscale("log", base=2)
        axes.set(yscale="log", xlabel="batch size", ylabel="items a second")
        for name, points in series.items():
            draw_series(axes, name, points)
        axes.set_xticks([point["n"] for point in series[ours]])
        low, high = axes.get_ylim()
        narrow = high < 3 * low
        axes.yaxis.set_major_locator(LogLocator(subs=range(1, 10) if narrow else (1, 2, 5)))
        axes.yaxis.set_major_formatter(EngFormatter(sep=""))
        axes.yaxis.set_minor_formatter(NullFormatter())
        axes.grid(alpha=0.25)
        legend |= {line.get_label(): line for line in axes.get_legend_handles_labels()[0]}
    figure.legend(legend.values(), legend, loc="outside lower center", ncols=5, frameon=False)
    figure.suptitle(
        f"BLS12-381 G1 on one core of {figures['processor']}\n"
        "Dashed: point by point, timed at one size. "
        "Batch tests err at $2^{-128}$ in pointmill and $2^{-64}$ in gnark-crypto.",
        fontsize=10,
    )
    save(figure, path)


def draw_shares(figures: Figures, path: Path) -> None:
    multipliers = figures["multipliers"]
    figure = Figure(figsize=(3 + 4.5 * len(multipliers), 4.5), layout="constrained")
    for number, multiplier in enumerate(multipliers, 1):
        title = f"{multiplier['name']}: {multiplier['instruction_ns']:.3f} ns an instruction"
        axes = figure.add_subplot(1, len(multipliers), number, title=title)
        rows = shares(figures, multiplier)
        chains = len(multiplier["chains"])
        colors = [PEERS["blst"]] * chains + [OURS] * (len(rows) - chains)
        bars = axes.barh([row.name for row in rows], [row.percent for row in rows], color=colors)
        axes.bar_label(bars, fmt="%.0f%%", padding=3)
        axes.set(xlim=(0, 110), xlabel="share of the multiplier's limit")
        axes.axvline(100, color="black", linewidth=0.8)
        axes.xaxis.set_major_formatter(PercentFormatter())
        axes.invert_yaxis()
    figure.suptitle(f"BLS12-381 G1 on one core of {figures['processor']}", fontsize=10)
    save(figure, path)
