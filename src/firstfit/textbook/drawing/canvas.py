"""What the chapters' figures share: rows of panels, the plane with its points, and saving."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from firstfit.arrays import Array, Floats
from firstfit.figures.regions import draw_points, draw_regions
from firstfit.figures.style import GREY, INK, save
from firstfit.formats import percent
from firstfit.textbook.contents import FIGURE_FORMATS
from firstfit.textbook.topics import Row, Topics

# Inches. A figure fills the text width of a printed page.
WIDTH = 6.4
LEFT, RIGHT, BOTTOM, TOP = 0.55, 0.1, 0.42, 0.24
LEGEND_HEIGHT = 0.26
TITLE_LINE = 0.15
CLASS_LABELS = ("class 0", "class 1")
THIN_LINE: dict[str, Any] = {"color": INK, "linewidth": 0.9}
BAYES_LINE: dict[str, Any] = {"color": "#7b3294", "linestyle": "--", "linewidth": 1.0}

Drawing = Callable[[Topics], Figure]


def panels(
    rows: int,
    columns: int,
    height: float,
    labels: tuple[str, str] | None = ("x1", "x2"),
    *,
    width: float = WIDTH,
    right: float = RIGHT,
    title_lines: int = 1,
) -> tuple[Figure, list[Axes]]:
    """Panels of one height, with room below for a legend. With `labels` they share their axes.

    The margins are fixed, because a fitted layout would draw every figure twice.
    """
    top = TOP + TITLE_LINE * (title_lines - 1)
    across, down = (0.12, top + 0.06) if labels else (LEFT + 0.12, top + BOTTOM)
    total = top + rows * height + (rows - 1) * down + BOTTOM + LEGEND_HEIGHT
    each = (width - LEFT - right - (columns - 1) * across) / columns
    figure, all_axes = Figure((width, total)), []
    for row in range(rows):
        for column in range(columns):
            corner = (LEFT + column * (each + across)) / width, 1 - (top + height + row * (height + down)) / total
            axes = figure.add_axes((*corner, each / width, height / total))
            for axis in (axes.xaxis, axes.yaxis):
                axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
            if labels:
                _label(axes, labels, bottom=row == rows - 1, left=column == 0)
            all_axes.append(axes)
    return figure, all_axes


def _label(axes: Axes, labels: tuple[str, str], bottom: bool, left: bool) -> None:
    for axis, label, outer in zip((axes.xaxis, axes.yaxis), labels, (bottom, left), strict=True):
        if outer:
            axis.set_label_text(label)
        else:
            axis.set_ticks([])


def legend(figure: Figure, *further: Artist) -> None:
    """One line under the figure, naming each labelled thing once."""
    handles = [handle for axes in figure.axes for handle in axes.get_legend_handles_labels()[0]]
    named = {str(handle.get_label()): handle for handle in (*handles, *further)}
    figure.legend(named.values(), named.keys(), loc="lower center", ncols=len(named), borderaxespad=0.1)


def key(label: str, **style: Any) -> Line2D:
    """A legend's entry for a contour."""
    return Line2D([], [], label=label, **(THIN_LINE | style))


def points(axes: Axes, x: Floats, y: Array, size: float = 3.6) -> None:
    draw_points(axes, x, y, CLASS_LABELS, size)


def regions(axes: Axes, steps: Floats, decisions: Array) -> None:
    """`steps` is (2, n). `decisions` holds classes, or numbers that are positive for class 1."""
    margin = decisions if decisions.dtype.kind == "f" else None
    draw_regions(axes, steps[0], steps[1], (decisions > 0).astype(int), margin)
    frame(axes, steps)


def frame(axes: Axes, steps: Floats) -> None:
    """Show just the part of the plane that was predicted."""
    axes.set(xlim=steps[0, [0, -1]], ylim=steps[1, [0, -1]])
    axes.spines[:].set_visible(True)


def boundary(axes: Axes, steps: Floats, decisions: Array, level: float = 0, **style: Any) -> None:
    """Styled like a line, so that one style serves the contour and its key."""
    look = THIN_LINE | {"linestyle": "-"} | style
    axes.contour(
        *steps,
        decisions,
        levels=[level],
        colors=look["color"],
        linewidths=look["linewidth"],
        linestyles=look["linestyle"],
    )


def curve_with_truth(axes: Axes, arrays: Mapping[str, Array]) -> None:
    """The training points of `curve` and the function behind them."""
    x, y = arrays["x"][:, 0], arrays["y"]
    axes.plot(x, y, "o", color=GREY, alpha=0.6, markersize=2.6, markeredgewidth=0, label="training points")
    axes.plot(arrays["along"], arrays["truth"], color=INK, linestyle=":", linewidth=1, label="true function")
    low, high = min(y.min(), arrays["truth"].min()), max(y.max(), arrays["truth"].max())
    axes.set(xlim=arrays["along"][[0, -1]], ylim=(low - 0.12 * (high - low), high + 0.12 * (high - low)))


def title(axes: Axes, text: str) -> None:
    axes.set_title(text, fontsize=8.5, pad=4)


def errors(row: Row) -> str:
    return f"train {percent(row['train_error'], 2)}, validation {percent(row['validation_error'], 2)}"


def save_figures(drawings: Iterable[Drawing], topics: Topics, path_for: Callable[[str], Path]) -> None:
    """Each figure's file is named after the function that draws it."""
    for draw in drawings:
        figure = draw(topics)
        for suffix in FIGURE_FORMATS:
            save(figure, path_for(f"figures/{draw.__name__}.{suffix}"))
