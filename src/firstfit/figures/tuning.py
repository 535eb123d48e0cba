"""How each family's score changes over its grid: a curve for one tuned parameter, a map for more."""

import csv
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from firstfit import formats
from firstfit.families.table import family_named
from firstfit.figures.drawing import Drawing, inches, legend_above, score_axis, shortened
from firstfit.figures.style import BLUE, GREY, INK, PANEL, SHADES, VERMILION, panel
from firstfit.fitting.objective import Objective
from firstfit.scoring.metrics import METRIC_TITLES
from firstfit.scoring.tuning import Tuned, Tuning

SIZE = (PANEL[0], 2.35)
MOST_TICKS = 7
MOST_WRITTEN_ROWS = 8


@dataclass(frozen=True)
class Sweep:
    family: str
    tuned: Tuned
    objective: Objective

    def values(self, parameter: str) -> list[float]:
        return sorted({setting[parameter] for setting in self.tuned.settings})

    @property
    def varied(self) -> list[str]:
        names = (parameter.name for parameter in family_named(self.family).parameters)
        return [name for name in names if len(self.values(name)) > 1]

    def drawing(self, figure: Figure) -> Drawing:
        title = formats.capital(family_named(self.family).title)
        if self.tuned.approximation:
            title += f" ({self.tuned.approximation})"
        figure.text(0.01, 0.985, shortened(title, 54), va="top", fontweight="bold")
        outcome = "None converged" if self.tuned.chosen is None else f"Chosen: {formats.setting(self.tuned.setting)}"
        alt = f"{title}: {METRIC_TITLES[self.objective.metric]} against {formats.listed(self.varied)}. {outcome}."
        return Drawing(f"tuning-{self.family}", figure, alt)


def draw_tuning(tuning: Tuning, scores_path: Path) -> Iterator[Drawing]:
    with scores_path.open(newline="", encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["metric"] == tuning.objective.metric]
    sweeps = [Sweep(name, tuned, tuning.objective) for name, tuned in tuning.families.items()]
    for sweep in sorted(sweeps, key=lambda sweep: len(sweep.varied) > 1):
        if len(sweep.varied) == 1:
            yield sweep.drawing(_curve(sweep, [row for row in rows if row["family"] == sweep.family]))
        elif sweep.varied:
            yield sweep.drawing(_map(sweep))


def _curve(sweep: Sweep, rows: list[dict[str, str]]) -> Figure:
    """The values stand at equal steps, which suits decades, counts, zero and infinity alike."""
    (parameter,), tuned = sweep.varied, sweep.tuned
    values = sweep.values(parameter)
    figure, axes = panel(SIZE, top=0.42, bottom=0.42)
    for split, label, colour, style in (
        ("cv", "Cross-validation", BLUE, "-"),
        ("validation", "Validation", VERMILION, "--"),
        ("train", "Training", GREY, ":"),
    ):
        scores = {float(row[parameter]): float(row["value"] or "nan") for row in rows if row["split"] == split}
        width, layer = (1.8, 3) if split == "cv" else (1.1, 2)
        axes.plot([scores[value] for value in values], style, color=colour, label=label, linewidth=width, zorder=layer)
    places = np.array([values.index(setting[parameter]) for setting in tuned.settings])
    failed = ~np.array(tuned.converged)
    axes.plot(places[failed], np.array(tuned.cv)[failed], "x", color=INK, markersize=6, zorder=4)
    if tuned.chosen is not None:
        axes.plot(places[tuned.chosen], tuned.cv[tuned.chosen], "o", color=BLUE, markersize=6.5, zorder=4)
    _ticks(axes.xaxis, [formats.compact(value) for value in values], parameter)
    score_axis(axes.yaxis, sweep.objective.metric)
    axes.grid(axis="y")
    legend_above(axes)
    return figure


def _map(sweep: Sweep) -> Figure:
    """The parameter with most values runs across; each row is a combination of the others."""
    across, *others = sorted(sweep.varied, key=lambda name: -len(sweep.values(name)))
    tuned, metric, columns = sweep.tuned, sweep.objective.metric, sweep.values(across)
    keys = [tuple(setting[name] for name in others) for setting in tuned.settings]
    rows = sorted(set(keys))
    cells = [(columns.index(one[across]), rows.index(key)) for one, key in zip(tuned.settings, keys, strict=True)]
    labels = [", ".join(map(formats.compact, row)) for row in rows]
    figure, axes = panel(SIZE, left=max(inches(labels) + 0.3, 0.62), top=0.42, bottom=0.42)

    merits = _merits(tuned, sweep.objective.sign)
    shades = np.full((len(rows), len(columns)), np.nan)
    shades[tuple(np.transpose(cells)[::-1])] = merits
    edges = (np.arange(len(columns) + 1) - 0.5, np.arange(len(rows) + 1) - 0.5)
    axes.pcolormesh(*edges, shades, cmap=SHADES, vmin=-0.05, vmax=2.1, edgecolors="white", linewidth=0.6)
    written = len(columns) <= MOST_TICKS and len(rows) <= MOST_WRITTEN_ROWS
    for cell, cv, converged in zip(cells, tuned.cv, tuned.converged, strict=True):
        if written or not converged:
            text = _cell_text(cv, metric) if converged else "×"
            axes.text(*cell, text, ha="center", va="center", fontsize=7.5)
    if tuned.chosen is not None:
        _outline(axes, cells[tuned.chosen])
    subtitle = f"Cross-validated {METRIC_TITLES[metric]}" + ("" if written else _range(tuned, metric))
    axes.set_title(subtitle, fontsize=8, pad=4)
    _ticks(axes.xaxis, [formats.compact(value) for value in columns], across)
    _ticks(axes.yaxis, labels, ", ".join(others))
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0)
    return figure


def _merits(tuned: Tuned, sign: int) -> list[float]:
    """From 0 for the worst to 1 for the best, by rank: one hopeless corner would leave the rest one shade."""
    losses = np.where(tuned.converged, sign * np.array(tuned.cv), np.nan)
    levels = np.unique(losses[~np.isnan(losses)])
    merits = 1 - np.searchsorted(levels, losses) / max(len(levels) - 1, 1)
    return np.where(np.isnan(losses), np.nan, merits).tolist()


def _cell_text(value: float, metric: str) -> str:
    return formats.compact(value) if abs(value) >= 1e4 else formats.score(value, metric)


def _range(tuned: Tuned, metric: str) -> str:
    scores = [cv for cv, converged in zip(tuned.cv, tuned.converged, strict=True) if converged and np.isfinite(cv)]
    return f", {_cell_text(min(scores), metric)} to {_cell_text(max(scores), metric)}" if scores else ""


def _outline(axes: Axes, cell: tuple[int, int]) -> None:
    corner = (cell[0] - 0.5, cell[1] - 0.5)
    axes.add_patch(Rectangle(corner, 1, 1, fill=False, edgecolor=INK, linewidth=1.8, clip_on=False))


def _ticks(axis: Axis, labels: Sequence[str], name: str) -> None:
    step = -(-len(labels) // MOST_TICKS)
    axis.set_ticks(range(0, len(labels), step), labels[::step])
    axis.set_label_text(name)
