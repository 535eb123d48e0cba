"""Nearest neighbours, and exercises 23.3 to 23.5."""

import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from firstfit.figures.style import BLUE, GREEN, GREY, INK, PALETTE, VERMILION
from firstfit.formats import fixed, number
from firstfit.textbook.drawing import canvas
from firstfit.textbook.drawing.canvas import BAYES_LINE, boundary, errors, key, legend, panels, title
from firstfit.textbook.topics import Topics

SCALINGS = {"none": "No scaling", "minmax": "Min-max scaling", "standard": "Standardization"}
SPLIT_COLOURS = {"training": BLUE, "validation": VERMILION}


def knn_regions(topics: Topics) -> Figure:
    data, fits = topics["mixture"].arrays, topics["knn_regions"]
    figure, row = panels(1, 3, 1.9, title_lines=2)
    for axes, scores, classes in zip(row, fits.table, fits.arrays["regions"], strict=True):
        canvas.regions(axes, data["axes"], classes)
        canvas.points(axes, data["x"], data["y"], 3.1)
        title(axes, f"k = {scores['k']}\n{errors(scores)}")
    legend(figure)
    return figure


def scaling(topics: Topics) -> Figure:
    fits = topics["scaling"]
    figure, row = panels(1, 3, 1.9, ("x1, stretched", "x2, squeezed"), title_lines=2)
    for axes, scores, classes in zip(row, fits.table, fits.arrays["regions"], strict=True):
        canvas.regions(axes, fits.arrays["axes"], classes)
        canvas.points(axes, fits.arrays["x"], topics["mixture"].arrays["y"], 3.1)
        title(axes, f"{SCALINGS[scores['scaling']]}\n{errors(scores)}")
    legend(figure)
    return figure


def fresh_boundaries(topics: Topics) -> Figure:
    data, fits = topics["mixture"].arrays, topics["fresh_sets"]
    figure, row = panels(1, 3, 1.9)
    for axes, model, sets in zip(row, fits.numbers["models"], fits.arrays["regions"], strict=True):
        # Tinted where all the fits agree, white where they differ.
        axes.contourf(
            *data["axes"], sets.mean(axis=0), levels=[-1, 0.01, 0.99, 2], colors=["#d6e8f3", "white", "#f8e5d6"]
        )
        for classes, colour in zip(sets, PALETTE, strict=False):
            boundary(axes, data["axes"], classes, 0.5, color=colour, linewidth=0.7)
        canvas.frame(axes, data["axes"])
        title(axes, model["model"])
    legend(figure, *(key(f"set {place + 1}", color=PALETTE[place]) for place in range(fits.numbers["drawn_sets"])))
    return figure


def fresh_errors(topics: Topics) -> Figure:
    frame = pd.DataFrame(topics["fresh_sets"].table)
    frame = frame.rename(columns={"train_error": "training", "validation_error": "validation"})
    frame = frame.melt(["set", "model"], var_name="points", value_name="error")
    figure, (axes,) = panels(1, 1, 2.2, None, width=5.2)
    look = {"cut": 0, "inner": "quart", "density_norm": "width", "fill": False, "gap": 0.2, "linewidth": 1}
    sns.violinplot(frame, x="model", y="error", hue="points", palette=SPLIT_COLOURS, legend=False, ax=axes, **look)
    axes.set(xticks=range(3), xlim=(-0.5, 2.5))
    _error_axis(axes, topics)
    legend(figure, *(key(name, color=colour, linewidth=1.4) for name, colour in SPLIT_COLOURS.items()))
    return figure


def errors_by_k(topics: Topics) -> Figure:
    exercise = topics["23.3"]
    ks, linear = exercise.column("k"), exercise.numbers["linear"]
    figure, (axes,) = panels(1, 1, 2.6, None)
    for (name, colour), split, marker in zip(SPLIT_COLOURS.items(), ("train", "validation"), "o^", strict=True):
        axes.plot(ks, exercise.column(f"{split}_error"), marker=marker, color=colour, label=f"kNN, {name}")
        style = ":" if split == "train" else "-."
        axes.axhline(linear[f"{split}_error"], color=colour, linestyle=style, linewidth=1, label=f"linear, {name}")
    axes.set_xlabel("number of neighbours k")
    axes.xaxis.set_major_locator(MaxNLocator(20 if ks.max() <= 20 else 10, integer=True, min_n_ticks=1))
    axes.margins(x=0.025)
    _error_axis(axes, topics)
    legend(figure)
    return figure


def _error_axis(axes: Axes, topics: Topics) -> None:
    axes.axhline(topics["mixture"].numbers["bayes_error"], label="Bayes error", **BAYES_LINE)
    axes.set_ylabel("error rate")
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=None if axes.get_ylim()[1] < 0.05 else 0))
    axes.grid(axis="y")


def knn_regression(topics: Topics) -> Figure:
    exercise = topics["23.4"]
    figure, row = panels(1, len(exercise.numbers["drawn"]), 1.8, ("x", "y"))
    for axes, scores, fit in zip(row, exercise.numbers["drawn"], exercise.arrays["fits"], strict=True):
        canvas.curve_with_truth(axes, exercise.arrays)
        axes.plot(exercise.arrays["along"], fit, color=VERMILION, linewidth=1.1, label="mean of the k nearest")
        title(axes, f"k = {scores['k']}: validation MSE {number(scores['validation_mse'])}")
    legend(figure)
    return figure


def r_squared(topics: Topics) -> Figure:
    exercise, data = topics["23.5"], topics["23.4"].arrays
    scores = {row["model"]: row["train_r2"] for row in exercise.table}
    names = {
        "knn": f"{exercise.numbers['k']}-NN",
        "least_squares": "Least squares",
        "mean": "Training mean",
        "mirrored": "Mirrored line",
    }
    x, y = data["x"][:, 0], data["y"]
    figure, all_axes = panels(2, 2, 1.4, ("x", "y"))
    for axes, (model, name) in zip(all_axes, names.items(), strict=True):
        fitted = exercise.arrays[f"{model}_at_points"]
        axes.vlines(x, fitted, y, color=GREY, linewidth=0.5, label="residuals")
        axes.plot(x, y, "o", color=INK, markersize=2.2, markeredgewidth=0, label="training points")
        axes.plot(data["along"], exercise.arrays[model], color=GREEN, label="prediction")
        title(axes, f"{name}: R² = {fixed(scores[model])}")
    limits = [limit for axes in all_axes for limit in axes.get_ylim()]
    for axes in all_axes:
        axes.set_ylim(min(limits), max(limits))
    legend(figure)
    return figure
