"""Decision regions in the plane, with the points that they were learned from."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb

from firstfit.arrays import Floats, Ints
from firstfit.figures.style import INK, class_colour, class_marker

TINT = 0.16


def draw_regions(axes: Axes, xs: Floats, ys: Floats, classes: Ints, margin: Floats | None = None) -> None:
    """Tint the plane by `classes`, which is (len(ys), len(xs)), and outline the regions.

    With two classes, a `margin` of the same shape that is positive for the second gives a smooth boundary.
    """
    for index in np.unique(classes):
        inside = (classes == index) - 0.5 if margin is None else margin if index else -margin
        tint = 1 - TINT * (1 - np.array(to_rgb(class_colour(index))))
        axes.contourf(xs, ys, inside, levels=[0, np.inf], colors=[tuple(tint)], zorder=0)
        # Every boundary has two sides, so one class needs no outline of its own.
        if index != classes.min():
            axes.contour(xs, ys, inside, levels=[0], colors=INK, linewidths=0.7, zorder=1)
    axes.set(xlim=(xs[0], xs[-1]), ylim=(ys[0], ys[-1]))


def draw_points(axes: Axes, points: Floats, classes: Ints, labels: Sequence[str], size: float = 3.6) -> None:
    """Points, (rows, 2), in their class's colour and shape. `axes.legend()` then names the classes."""
    for index in np.unique(classes):
        axes.plot(
            *points[classes == index].T,
            linestyle="none",
            marker=class_marker(index),
            markersize=size,
            color=class_colour(index),
            markeredgecolor="white",
            markeredgewidth=0.3,
            label=labels[index],
        )
