"""Where a regression misses, and by how much."""

from collections.abc import Iterator

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from firstfit import formats
from firstfit.arrays import Floats
from firstfit.figures.drawing import Drawing, number_axis, sample, sample_note, shortened
from firstfit.figures.style import BLUE, INK, panel

MOST_POINTS = 1000


def draw_residuals(truth: Floats, predicted: Floats, target: str) -> Iterator[Drawing]:
    rows = sample(len(truth), MOST_POINTS)
    note, name = sample_note(len(rows), len(truth)), shortened(target, 30)
    residuals = truth - predicted

    figure, axes = _scatter(predicted[rows], truth[rows], f"Predicted {name}", f"True {name}")
    ends = [min(truth[rows].min(), predicted[rows].min()), max(truth[rows].max(), predicted[rows].max())]
    axes.plot(ends, ends, color=INK, linewidth=0.8)
    yield Drawing("predicted", figure, f"True against predicted {target}, on the validation rows.", note)

    figure, axes = _scatter(predicted[rows], residuals[rows], f"Predicted {name}", "True minus predicted")
    axes.axhline(0, color=INK, linewidth=0.8)
    spread = f"Half of all validation rows are missed by at most {formats.number(np.median(np.abs(residuals)))}."
    yield Drawing("residuals", figure, f"Residuals against the prediction. {spread}", f"{spread} {note}")


def _scatter(xs: Floats, ys: Floats, across: str, up: str) -> tuple[Figure, Axes]:
    figure, axes = panel()
    size, opacity = (3, 0.4) if len(xs) > 200 else (4, 0.7)
    axes.plot(xs, ys, "o", color=BLUE, markersize=size, alpha=opacity, markeredgewidth=0)
    number_axis(axes.xaxis, across)
    number_axis(axes.yaxis, up)
    return figure, axes
