"""The data, the linear classifiers, and exercises 23.1 and 23.2."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.contour import ContourSet
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from firstfit.arrays import Floats
from firstfit.figures.style import BLUE, GREEN, GREY, INK, VERMILION, class_colour, class_marker
from firstfit.textbook.drawing import canvas
from firstfit.textbook.drawing.canvas import BAYES_LINE, CLASS_LABELS, boundary, key, legend, panels, title
from firstfit.textbook.topics import Topics

PROBABILITIES = LinearSegmentedColormap.from_list("probabilities", ["#7fb8d8", "#ffffff", "#eaae80"])
COLOUR_BAR_ROOM = 0.75
SINGLE_WIDTH = 4.4


def training_points(topics: Topics) -> Figure:
    data = topics["mixture"].arrays
    figure, (axes,) = panels(1, 1, 3.0, width=SINGLE_WIDTH)
    boundary(axes, data["axes"], data["log_odds"], **BAYES_LINE)
    canvas.points(axes, data["x"], data["y"], 4.4)
    legend(figure, key("Bayes boundary", **BAYES_LINE))
    return figure


def least_squares_plane(topics: Topics) -> Figure:
    data, z = topics["mixture"].arrays, topics["linear_models"].arrays["least_squares"]
    figure = Figure((5.4, 3.7))
    # Matplotlib's type hints know only flat axes.
    axes: Any = figure.add_axes((0.02, 0.02, 0.96, 1.12), projection="3d", computed_zorder=False)
    mesh = np.meshgrid(*data["axes"])
    axes.plot_surface(*mesh, z, rcount=8, ccount=8, color=GREEN, alpha=0.2, shade=False, edgecolor="white", lw=0.4)
    axes.contour(*mesh, z, levels=[0], colors=INK, linewidths=1.6, zorder=3)
    for index, label in enumerate(CLASS_LABELS):
        x = data["x"][data["y"] == index]
        look = {"color": class_colour(index), "marker": class_marker(index), "mec": "white", "mew": 0.3}
        axes.plot(*x.T, np.full(len(x), 2 * index - 1), ls="none", ms=4, label=label, **look)
    axes.set(xlabel="x1", ylabel="x2", zlabel="activation z")
    for axis in (axes.xaxis, axes.yaxis, axes.zaxis):
        axis.set_major_locator(MaxNLocator(5, integer=True))
        axis.set_pane_color("white")
    # Look nearly along the line z = 0, so that the plane's slope shows.
    uphill = np.degrees(np.arctan2(z[-1, 0] - z[0, 0], z[0, -1] - z[0, 0]))
    axes.view_init(elev=17, azim=uphill + 95)
    axes.set_box_aspect((5, 5, 3))
    axes.zaxis.set_rotate_label(False)
    axes.zaxis.label.set_rotation(90)
    legend(figure, key("fitted plane", color=GREEN, alpha=0.3, linewidth=6), key("z = 0", linewidth=1.6))
    return figure


def hard_and_soft(topics: Topics) -> Figure:
    data, fits = topics["mixture"].arrays, topics["linear_models"].arrays
    figure, (hard, soft) = panels(1, 2, 2.4, right=COLOUR_BAR_ROOM)
    canvas.regions(hard, data["axes"], fits["least_squares"])
    _colour_bar(soft, _probabilities(soft, data["axes"], fits["soft"]))
    for axes, text in ((hard, "Hard: the sign of z"), (soft, "Soft: the sigmoid of z")):
        canvas.points(axes, data["x"], data["y"])
        title(axes, text)
    legend(figure, key("z = 0, probability 0.5"))
    return figure


def logistic_regression(topics: Topics) -> Figure:
    data, fits = topics["mixture"].arrays, topics["linear_models"].arrays
    figure, (check, plane) = panels(1, 2, 2.2, None, right=COLOUR_BAR_ROOM)
    check.plot([0, 1], [0, 1], color=GREY, linestyle=":", linewidth=1)
    check.plot(*fits["least_squares_calibration"], "s-", color=GREEN, label="sigmoid of least squares")
    check.plot(*fits["logistic_calibration"], "D-", color=INK, label="logistic regression")
    check.set(xlabel="predicted probability of class 1", ylabel="observed share of class 1")
    title(check, "Calibration on the validation points")
    _colour_bar(plane, _probabilities(plane, data["axes"], fits["logistic_probability"]))
    canvas.points(plane, data["x"], data["y"], 3.2)
    plane.set(xlabel="x1", ylabel="x2")
    title(plane, "Logistic regression")
    legend(figure)
    return figure


def _probabilities(axes: Axes, steps: Floats, probabilities: Floats) -> ContourSet:
    levels = np.linspace(0, 1, 11)
    filled = axes.contourf(*steps, probabilities.clip(1e-9, 1 - 1e-9), levels=levels, cmap=PROBABILITIES)
    boundary(axes, steps, probabilities, 0.5)
    canvas.frame(axes, steps)
    return filled


def _colour_bar(axes: Axes, filled: ContourSet) -> None:
    bar = axes.inset_axes((1.04, 0, 0.05, 1))
    axes.figure.colorbar(filled, cax=bar, ticks=[0, 0.5, 1], label="probability of class 1")


def sigmoid_slices(topics: Topics) -> Figure:
    slices = topics["23.1"]
    figure, (weight, across) = panels(1, 2, 1.9, None)
    weight.plot(*slices.arrays["against_weight"], color=BLUE, label="soft classifier")
    weight.plot(slices.numbers["fitted_w1"], slices.numbers["fitted_probability"], "o", color=INK, label="fitted w1")
    weight.set_xlabel("weight w1")
    title(weight, "At one point, as a weight changes")
    distances = slices.arrays["across"][0]
    across.plot(*slices.arrays["across"], color=BLUE)
    steps = [distances[0], 0, 0, distances[-1]], [0, 0, 1, 1]
    across.plot(*steps, color=VERMILION, linestyle="--", linewidth=1, label="hard classifier")
    across.set_xlabel("distance from z = 0 (standardized units)")
    title(across, "With the fitted weights, across the boundary")
    for axes in (weight, across):
        axes.set(ylabel="probability of class 1", ylim=(-0.04, 1.04), yticks=[0, 0.5, 1])
        axes.grid(axis="y")
    legend(figure)
    return figure


def counting_cost(topics: Topics) -> Figure:
    exercise = topics["23.2"]
    figure, (smooth, steps) = panels(1, 2, 1.9, None)
    for axes, costs in zip((smooth, steps), exercise.arrays["turned"], strict=True):
        axes.plot(exercise.arrays["turns"], costs, color=BLUE, linewidth=1.1)
        axes.axvline(0, color=GREY, linestyle=":", linewidth=1, label="the least-squares line")
        axes.set_xlabel("turn of the weights (degrees)")
    fewest = exercise.table[1]["train_mistakes"]
    steps.axhline(fewest, color=VERMILION, linestyle="--", linewidth=1, label="fewest mistakes, with the bias free too")
    smooth.set_ylabel("mean squared error")
    steps.set_ylabel("misclassified training points")
    steps.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10], integer=True))
    title(smooth, "Squared error")
    title(steps, "Count of mistakes")
    legend(figure)
    return figure


def counting_line(topics: Topics) -> Figure:
    data = topics["mixture"].arrays
    figure, (axes,) = panels(1, 1, 3.0, width=SINGLE_WIDTH)
    canvas.regions(axes, data["axes"], topics["23.2"].arrays["activation"])
    boundary(axes, data["axes"], topics["linear_models"].arrays["least_squares"], linestyle="--")
    canvas.points(axes, data["x"], data["y"], 4)
    legend(figure, key("fewest mistakes"), key("least squares", linestyle="--"))
    return figure
