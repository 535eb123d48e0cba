"""The feature map, the kernels' regions and eigenvalues, and kernel regression."""

import numpy as np
from matplotlib.figure import Figure

from firstfit.figures.style import BLUE, GREEN, GREY, INK, VERMILION
from firstfit.formats import percent, short
from firstfit.textbook.drawing import canvas
from firstfit.textbook.drawing.canvas import BAYES_LINE, boundary, key, legend, panels, title
from firstfit.textbook.topics import Topics

KERNEL_TITLES = {"linear": "Linear", "poly": "Polynomial", "rbf": "Radial", "near": "“Within distance 1”"}
PENALTY_STYLES = ((VERMILION, "-"), (BLUE, "--"), (GREEN, "-."))


def rings(topics: Topics) -> Figure:
    data = topics["rings"].arrays
    figure, (plane, mapped) = panels(1, 2, 2.5, None)
    canvas.regions(plane, np.stack([data["steps"]] * 2), data["in_plane"])
    canvas.points(plane, data["x"], data["y"])
    plane.set(xlabel="x0", ylabel="x1")
    title(plane, "In the plane: a closed curve")
    canvas.regions(mapped, np.stack([data["square_steps"]] * 2), data["in_squares"])
    canvas.points(mapped, data["x"] ** 2, data["y"])
    mapped.set(xlabel="x0²", ylabel="x1²")
    title(mapped, "In two of the four features: a line")
    legend(figure, key("the SVM's boundary"))
    return figure


def kernel_regions(topics: Topics) -> Figure:
    data, kernels = topics["kernel_svms"].arrays, topics["kernel_svms"].numbers["kernels"]
    rows = max(len(kernel["drawn"]) for kernel in kernels.values())
    figure, all_axes = panels(rows, len(kernels), 1.55, title_lines=2)
    for column, (name, kernel) in enumerate(kernels.items()):
        own = all_axes[column :: len(kernels)]
        for axes, row, decisions in zip(own, kernel["drawn"], data[name], strict=False):
            canvas.regions(axes, data["axes"], decisions)
            boundary(axes, data["axes"], data["log_odds"], **BAYES_LINE)
            canvas.points(axes, data["x"], data["y"], 2.8)
            title(
                axes, f"{KERNEL_TITLES[name]}, C = {short(row['C'])}\nvalidation {percent(row['validation_error'], 2)}"
            )
        for axes in own[len(kernel["drawn"]) :]:
            canvas.frame(axes, data["axes"])
            title(axes, "No further C in this grid")
    legend(figure, key("the SVM's boundary"), key("Bayes boundary", **BAYES_LINE))
    return figure


def mercer(topics: Topics) -> Figure:
    spectra = topics["mercer"].arrays
    figure, row = panels(1, len(spectra), 1.7, ("rank", "eigenvalue"))
    reach = 2 * max(values.max() for values in spectra.values())
    for axes, (name, values) in zip(row, spectra.items(), strict=True):
        ranks = np.arange(1, len(values) + 1)
        kinds = (
            ("positive", values > 0, BLUE, "o"),
            ("zero", values == 0, GREY, "."),
            ("negative", values < 0, VERMILION, "v"),
        )
        for label, chosen, colour, marker in kinds:
            axes.plot(ranks[chosen], values[chosen], marker, color=colour, ms=2.8, mew=0, label=label)
        axes.set_yscale("symlog", linthresh=0.01)
        ticks = [-100, -1, 0, 1, 100] if axes is row[0] else []
        axes.set_yticks(ticks, map(short, ticks))
        axes.set_ylim(-reach, reach)
        axes.minorticks_off()
        title(axes, KERNEL_TITLES[name])
    legend(figure)
    return figure


def kernel_regression(topics: Topics) -> Figure:
    fits = topics["kernel_regression"]
    figure, row = panels(1, len(fits.numbers["degrees"]), 1.9, ("x", "y"))
    for axes, degree, curves in zip(row, fits.numbers["degrees"], fits.arrays["fits"], strict=True):
        canvas.curve_with_truth(axes, fits.arrays)
        for alpha, curve, (colour, style) in zip(fits.numbers["alphas"], curves, PENALTY_STYLES, strict=False):
            axes.plot(fits.arrays["along"], curve, color=colour, ls=style, lw=1.2, label=f"α = {short(alpha)}")
        title(axes, f"Degree n = {degree}")
    legend(figure)
    return figure


def minimum_norm(topics: Topics) -> Figure:
    curves, rows = topics["minimum_norm"].arrays, topics["minimum_norm"].numbers["rows"]
    figure, (axes,) = panels(1, 1, 2.1, ("x", "y"))
    axes.plot(curves["along"], curves["minimum_norm"], color="#a8d0e8", linewidth=4.5, label="minimum norm")
    axes.plot(curves["along"], curves["family"], color=INK, linewidth=0.9, label="kernel regression, α = 0")
    axes.plot(curves["along"], curves["lowest_degree"], "--", color=GREEN, lw=1.1, label=f"degree {rows - 1}")
    axes.plot(curves["x"], curves["y"], "o", color=VERMILION, markersize=5, label="training points")
    legend(figure)
    return figure
