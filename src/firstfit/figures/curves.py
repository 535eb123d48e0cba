"""How well a classifier orders the rows, and whether its probabilities mean what they say."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Self

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from firstfit import formats
from firstfit.arrays import Bools, Floats, Ints
from firstfit.figures.drawing import Drawing, distinct, number_axis, sample, sample_note, shortened
from firstfit.figures.style import BLUE, GREY, class_colour, panel
from firstfit.scoring.outputs import Outputs

MOST_SCORES = 400_000
MOST_NAMED = 4
LINE_STYLES = ("-", "--", "-.", ":")
LEAST_IN_BIN = 5


@dataclass(frozen=True)
class Thresholds:
    """How many rows of a class, and of the others, score at least each distinct score, from the highest down."""

    hits: Ints
    false_alarms: Ints

    @classmethod
    def of(cls, scores: Floats, positive: Bools) -> Self:
        order = np.argsort(-scores)
        last_of_ties = np.flatnonzero(np.append(scores[order][1:] != scores[order][:-1], True))
        hits = np.cumsum(positive[order].astype(int))[last_of_ties]
        return cls(hits, last_of_ties + 1 - hits)

    @property
    def recall(self) -> Floats:
        return np.append(0, self.hits / self.hits[-1])

    @property
    def false_alarm_rate(self) -> Floats:
        return np.append(0, self.false_alarms / self.false_alarms[-1])

    @property
    def precision(self) -> Floats:
        precision = self.hits / (self.hits + self.false_alarms)
        return np.append(precision[0], precision)

    @property
    def area(self) -> float:
        return float(np.trapezoid(self.recall, self.false_alarm_rate))


def draw_curves(truth: Ints, outputs: Outputs, labels: Sequence[str], positive: int | None) -> Iterator[Drawing]:
    """Of the class of interest if there is one, or else of each class against the rest."""
    assert outputs.ranking is not None
    classes = outputs.ranking.shape[1]
    candidates = range(classes) if positive is None else [positive]
    rows = sample(len(truth), MOST_SCORES // len(candidates))
    counts = np.bincount(truth[rows], minlength=classes)
    names = distinct(labels, 24)
    curves = {
        names[one]: Thresholds.of(outputs.ranking[rows, one], truth[rows] == one)
        for one in candidates
        if 0 < counts[one] < len(rows)
    }
    if not curves:
        return
    named = list(curves)
    note = sample_note(len(rows), len(truth))
    if len(curves) > MOST_NAMED:
        named = sorted(curves, key=lambda name: curves[name].area)[: MOST_NAMED - 1]
        note = f"The {len(named)} classes with the lowest AUC are in colour. {note}"
    yield _roc(curves, named, note)
    yield _precision_recall(curves, named, note)


def _roc(curves: dict[str, Thresholds], named: list[str], note: str) -> Drawing:
    figure, axes = _unit_square("False alarms, as a share of the other rows", "Share of the class found")
    axes.plot([0, 1], [0, 1], ":", color=GREY, linewidth=0.9)
    areas = {name: f"{name}, AUC {formats.fixed(curves[name].area)}" for name in named}
    for name, curve in curves.items():
        axes.plot(curve.false_alarm_rate, curve.recall, label=areas.get(name), **_line(name, named))
    _legend(axes, "lower right")
    return Drawing("roc", figure, f"ROC curve of {'; '.join(areas.values())}.", note)


def _precision_recall(curves: dict[str, Thresholds], named: list[str], note: str) -> Drawing:
    figure, axes = _unit_square("Share of the class found (recall)", "Share of alarms that are right (precision)")
    for name, curve in curves.items():
        label = name if name in named else None
        axes.plot(curve.recall, curve.precision, drawstyle="steps-pre", label=label, **_line(name, named))
        if len(curves) == 1:
            axes.axhline(curve.precision[-1], linestyle=":", color=GREY, linewidth=0.9, label="Guessing")
    _legend(axes, "best")
    return Drawing("precision_recall", figure, f"Precision against recall for {formats.listed(named)}.", note)


def calibration_bins(stated: Floats, happened: Bools) -> tuple[Floats, Floats, Ints]:
    """The mean probability, the observed share and the rows, in each bin of equal width that has enough rows."""
    bins = 10 if len(stated) >= 500 else 5
    places = np.searchsorted(np.linspace(0, 1, bins + 1)[1:-1], stated)
    counts = np.bincount(places)
    full = counts >= LEAST_IN_BIN
    means, shares = (np.bincount(places, values)[full] / counts[full] for values in (stated, happened))
    return means, shares, counts[full]


def draw_calibration(truth: Ints, outputs: Outputs, labels: Sequence[str], positive: int | None) -> Iterator[Drawing]:
    assert outputs.probabilities is not None
    judged = outputs.values if positive is None else np.full(len(truth), positive)
    subject = "the predicted class" if positive is None else f"“{shortened(labels[positive], 24)}”"
    means, shares, counts = calibration_bins(outputs.probabilities[np.arange(len(truth)), judged], truth == judged)
    if not len(counts):
        return
    figure, axes = _unit_square(f"Probability given to {subject}", "How often it was the true class")
    axes.plot([0, 1], [0, 1], ":", color=GREY, linewidth=0.9)
    axes.plot(means, shares, color=BLUE, linewidth=1)
    axes.scatter(means, shares, 10 + 110 * counts / counts.max(), BLUE, edgecolors="white", zorder=3, clip_on=False)
    gap = formats.fixed(100 * np.average(np.abs(means - shares), weights=counts), 1)
    yield Drawing("calibration", figure, f"Calibration curve: on average it is {gap} points from the diagonal.")


def _unit_square(across: str, up: str) -> tuple[Figure, Axes]:
    figure, axes = panel()
    axes.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))
    number_axis(axes.xaxis, across, percent=True)
    number_axis(axes.yaxis, up, percent=True)
    return figure, axes


def _line(name: str, named: list[str]) -> dict[str, Any]:
    if name not in named:
        return {"color": "#c4cbd2", "linewidth": 0.6, "zorder": 1}
    return {"color": class_colour(named.index(name)), "linestyle": LINE_STYLES[named.index(name)]}


def _legend(axes: Axes, place: Literal["lower right", "best"]) -> None:
    # Given outright, since Matplotlib passes over a label that starts with an underscore.
    lines = [line for line in axes.lines if not str(line.get_label()).startswith("_child")]
    labels = [str(line.get_label()) for line in lines]
    axes.legend(lines, labels, loc=place, frameon=True, edgecolor="none", framealpha=0.85)
