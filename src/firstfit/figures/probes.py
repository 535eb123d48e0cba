"""What the recommended model rests on: the amount of data, the columns, and its shape in the plane."""

import numpy as np
from matplotlib.axes import Axes

from firstfit import formats
from firstfit.arrays import Array, Floats
from firstfit.data.dataset import Dataset
from firstfit.diagnostics.probes import Importance, LearningCurve, Surface
from firstfit.figures.drawing import (
    Drawing,
    distinct,
    inches,
    legend_above,
    number_axis,
    sample,
    sample_note,
    score_axis,
    shortened,
)
from firstfit.figures.regions import draw_points, draw_regions
from firstfit.figures.style import BLUE, GREY, INK, PANEL, SHADES, SKY, VERMILION, panel
from firstfit.fitting.objective import LARGER_IS_BETTER
from firstfit.scoring.metrics import METRIC_TITLES

MOST_COLUMNS = 12
MOST_POINTS = 600
MOST_IN_LEGEND = 16


def draw_learning_curve(curve: LearningCurve, metric: str, validation_rows: int) -> Drawing:
    figure, axes = panel(top=0.26, right=0.2)
    places = np.log(curve.sizes)
    axes.plot(places, curve.validation, "o-", color=VERMILION, label="Validation")
    axes.plot(places, curve.train, "o:", color=GREY, linewidth=1.1, label="Training")
    axes.set_xticks(places, [formats.compact(size) for size in curve.sizes])
    axes.set_xlabel("Training rows (logarithmic scale)")
    score_axis(axes.yaxis, metric)
    axes.grid(axis="y")
    legend_above(axes)
    first, last = (f"{formats.score(curve.validation[end], metric)} with {curve.sizes[end]:,}" for end in (0, -1))
    alt = f"Learning curve: the validation {METRIC_TITLES[metric]} goes from {first} training rows to {last}."
    return Drawing("learning_curve", figure, alt, sample_note(curve.validation_rows, validation_rows))


def draw_importance(importance: Importance, metric: str, validation_rows: int) -> Drawing:
    names = distinct(importance.columns[:MOST_COLUMNS], 22)
    losses, spreads = (np.array(values[: len(names)]) for values in (importance.losses, importance.spreads))
    height = min(PANEL[1], 0.75 + 0.3 * len(names))
    figure, axes = panel((PANEL[0], height), left=max(inches(names) + 0.12, 0.5), right=0.2)
    axes.barh(range(len(names)), losses, 0.68, color=SKY)
    axes.hlines(range(len(names)), losses - spreads, losses + spreads, color=INK, linewidth=0.8)
    axes.axvline(0, color=GREY, linewidth=0.6)
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(len(names) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    change = "Fall" if metric in LARGER_IS_BETTER else "Rise"
    number_axis(axes.xaxis, f"{change} in {METRIC_TITLES[metric]}", percent=metric in formats.RATES)
    axes.locator_params(axis="x", nbins=4)
    tested = len(importance.columns)
    notes = (
        f"These are the top {len(names)} of {tested:,} columns." if tested > len(names) else "",
        f"Another {importance.untested:,} were not tested, to save time." if importance.untested else "",
        sample_note(importance.rows, validation_rows),
    )
    alt = f"Permutation importance by column, largest first: {', '.join(names)}."
    return Drawing("importance", figure, alt, " ".join(filter(None, notes)))


def draw_surface(surface: Surface, dataset: Dataset) -> Drawing:
    rows = sample(len(dataset.train), MOST_POINTS)
    points, y = dataset.train.features.numbers[rows], dataset.train.y[rows]
    grid, values = [np.array(axis) for axis in surface.axes], np.array(surface.values)
    labels = distinct(dataset.schema.labels[: dataset.classes], 16)
    names = [shortened(name, 40) for name in (*surface.names, dataset.schema.target)]
    if len(grid) == 1:
        figure, axes = panel(left=max(inches(labels or [""]) + 0.34, 0.62))
        _draw_line(axes, grid[0], values, points, y, labels, names[1])
    elif labels:
        figure, axes = panel((4.1 + inches(labels), 3.4), right=0.5 + inches(labels))
        draw_regions(axes, grid[0], grid[1], values)
        draw_points(axes, points, y, labels)
        if len(labels) <= MOST_IN_LEGEND:
            present = [labels[index] for index in np.unique(y)]
            axes.legend(axes.lines, present, loc="upper left", bbox_to_anchor=(1, 1), handlelength=1)
    else:
        figure, axes = panel((4.9, 3.4), right=1.2)
        _draw_heights(axes, grid, values, points, y, names[2])
    for axis, name in zip((axes.xaxis, axes.yaxis), names[:-1], strict=False):
        number_axis(axis, name)
    alt = f"What the model predicts across {formats.listed(surface.names)}, with the training rows."
    unnamed = " There are too many classes to name them all." if len(labels) > MOST_IN_LEGEND else ""
    return Drawing("regions", figure, alt, sample_note(len(rows), len(dataset.train), "training") + unnamed)


def _draw_line(axes: Axes, xs: Floats, values: Array, points: Floats, y: Array, labels: list[str], target: str) -> None:
    axes.plot(points[:, 0], y, "o", color=GREY, alpha=0.6, markeredgewidth=0)
    axes.plot(xs, values, color=BLUE, linewidth=1.8, drawstyle="steps-mid" if labels else "default")
    number_axis(axes.yaxis, target)
    if labels:
        step = -(-len(labels) // MOST_IN_LEGEND)
        axes.set_yticks(range(0, len(labels), step), labels[::step])


def _draw_heights(axes: Axes, grid: list[Floats], values: Floats, points: Floats, y: Floats, target: str) -> None:
    dots = axes.scatter(points[:, 0], points[:, 1], 12, y, cmap=SHADES, edgecolors=INK, linewidths=0.3, zorder=2)
    axes.contourf(*grid, values, 12, cmap=SHADES, norm=dots.norm, zorder=0)
    bar = axes.figure.colorbar(dots, axes.inset_axes((1.04, 0, 0.045, 1)))
    number_axis(bar.ax.yaxis, target)
