"""Separating lines, the widest margin and the soft margin."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from firstfit.arrays import Floats
from firstfit.figures.style import GREEN, INK, ORANGE, PURPLE
from firstfit.formats import count_of, number, short
from firstfit.textbook.drawing import canvas
from firstfit.textbook.drawing.canvas import boundary, key, legend, panels, title
from firstfit.textbook.topics import Row, Topic, Topics

MARGIN_LINE: dict[str, Any] = {"linestyle": "--", "linewidth": 0.7}
RING: dict[str, Any] = {"ls": "none", "marker": "o", "ms": 7.5, "mfc": "none", "mec": INK, "mew": 0.7}
EXAMPLE_STYLES = ((INK, "-"), (GREEN, "--"), (PURPLE, "-."), (ORANGE, ":"))
PANEL_HEIGHT = 2.3


def separating_lines(topics: Topics) -> Figure:
    blobs = topics["separating_lines"]
    figure, (axes,) = panels(1, 1, 3.0, _labels(blobs), width=4.8)
    steps = _view(axes, blobs.arrays["x"])
    canvas.points(axes, blobs.arrays["x"], blobs.arrays["y"], 4)
    keys = []
    for row, (colour, style) in zip(blobs.table, EXAMPLE_STYLES, strict=True):
        look: dict[str, Any] = {"color": colour, "linestyle": style, "linewidth": 1.3}
        boundary(axes, steps, _decisions(_line(row), steps), **look)
        keys.append(key(row["line"], **look))
    legend(figure, *keys)
    return figure


def widest_margin(topics: Topics) -> Figure:
    blobs, fits = topics["separating_lines"], topics["widest_margin"]
    figure, all_axes = panels(len(fits.table), 2, PANEL_HEIGHT, _labels(blobs))
    for row, whole, alone in zip(fits.table, all_axes[::2], all_axes[1::2], strict=True):
        x, y, refit = (fits.arrays[f"{row['margin']}_{name}"] for name in ("x", "y", "refit"))
        _margin(whole, _line(row), blobs.arrays["x"], x)
        # Of a large dataset only a sample is drawn, and it may lack the support vectors.
        canvas.points(whole, np.vstack([blobs.arrays["x"], x]), np.append(blobs.arrays["y"], y))
        _margin(alone, refit, blobs.arrays["x"], x)
        canvas.points(alone, x, y)
        name = "Maximal margin" if row["margin"] == "hard" else f"Soft margin, C = {short(row['C'])}"
        title(whole, f"{name}: width {number(row['width'])}")
        title(alone, f"Refitted on its {count_of(row['support_vectors'], 'support vector')}")
    legend(figure, *_margin_keys())
    return figure


def soft_margins(topics: Topics) -> Figure:
    blobs = topics["soft_margins"]
    rows = blobs.numbers["shown"]
    shape = (2, 2) if len(rows) == 4 else (1, len(rows))
    figure, all_axes = panels(*shape, PANEL_HEIGHT, _labels(blobs), title_lines=1 + (len(rows) == 3))
    x, separator = blobs.arrays["x"], "\n" if len(rows) == 3 else ", "
    for axes, row, support in zip(all_axes, rows, blobs.arrays["support"], strict=True):
        _margin(axes, _line(row), x, x[support])
        canvas.points(axes, x, blobs.arrays["y"], 4)
        vectors = count_of(row["support_vectors"], "support vector")
        title(axes, f"C = {short(row['C'])}: width {number(row['width'])}{separator}{vectors}")
    legend(figure, *_margin_keys())
    return figure


def _labels(blobs: Topic) -> tuple[str, str]:
    return ("x1", "x2") if blobs.numbers["scaling"] == "none" else ("x1, scaled", "x2, scaled")


def _line(row: Row) -> Floats:
    return np.array([row["b"], row["w1"], row["w2"]])


def _view(axes: Axes, x: Floats) -> Floats:
    """Limits that hold the points and give both axes one scale, so that distances are true to the eye."""
    box = np.array(axes.bbox.size)
    half = 0.55 * box * np.max(np.ptp(x, axis=0) / box)
    steps = (x.min(axis=0) + x.max(axis=0))[:, None] / 2 + half[:, None] * np.array([-1, 1])
    axes.set(xlim=steps[0], ylim=steps[1])
    return steps


def _decisions(line: Floats, steps: Floats) -> Floats:
    return line[0] + line[1] * steps[0] + line[2] * steps[1][:, None]


def _margin(axes: Axes, line: Floats, all_points: Floats, support: Floats) -> None:
    steps = _view(axes, all_points)
    decisions = _decisions(line, steps)
    canvas.regions(axes, steps, decisions)
    for level in (-1, 1):
        boundary(axes, steps, decisions, level, **MARGIN_LINE)
    axes.plot(*support.T, zorder=3, **RING)


def _margin_keys() -> list[Any]:
    return [key("f = 0"), key("f = ±1", **MARGIN_LINE), key("support vector", **RING)]
