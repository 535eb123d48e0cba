"""Which classes are taken for which."""

from collections.abc import Sequence

import numpy as np

from firstfit import formats
from firstfit.arrays import Ints
from firstfit.figures.drawing import Drawing, distinct, inches
from firstfit.figures.style import GREY, PANEL, SHADES, panel

MOST_CLASSES = 30
SLANT = 45


def confusion_counts(truth: Ints, predicted: Ints, labels: Sequence[str]) -> tuple[Ints, list[str]]:
    """(true, predicted) counts. Past `MOST_CLASSES`, the classes with fewest mistakes share one row and column."""
    names, places = list(labels), np.arange(len(labels))
    if len(labels) > MOST_CLASSES:
        mistakes = np.bincount(truth, truth != predicted, len(labels))
        kept = np.sort(np.argsort(-mistakes, kind="stable")[: MOST_CLASSES - 1])
        places = np.full(len(labels), len(kept))
        places[kept] = np.arange(len(kept))
        names = [*(labels[index] for index in kept), "(all others)"]
    size = len(names)
    return np.bincount(places[truth] * size + places[predicted], minlength=size**2).reshape(size, size), names


def draw_confusion(truth: Ints, predicted: Ints, labels: Sequence[str]) -> Drawing:
    counts, names = confusion_counts(truth, predicted, labels)
    names, size = distinct(names, 18), len(names)
    left = inches(names) + 0.34
    font = 8.5 if size <= 8 else 7
    least_cell = max(inches([formats.compact(counts.max())]) * font / 8.5 + 0.04, 0.19)
    cell = max(min((PANEL[0] - left - 0.14) / size, 1.1), least_cell)
    slanted = inches(names) > cell - 0.03
    bottom = 0.46 + slanted * 0.6 * inches(names)
    width, height = left + cell * size + 0.14, bottom + min(cell * size, max(2.2, 0.19 * size)) + 0.14
    figure, axes = panel((width, height), left=left, bottom=bottom)

    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    edges = np.arange(size + 1) - 0.5
    # The shades start above white, so that a single mistake shows.
    shown = np.ma.masked_equal(shares, 0)
    axes.pcolor(edges, edges, shown, cmap=SHADES, vmin=-0.15, vmax=2.1, edgecolors="white", linewidth=0.8)
    for row, column in zip(*np.nonzero(counts), strict=True):
        axes.text(column, row, formats.compact(counts[row, column]), ha="center", va="center", fontsize=font)
    for style in ("steps-pre", "steps-post"):
        axes.plot(edges, edges, drawstyle=style, color=GREY, linewidth=0.6)
    slant, anchor = (SLANT, "right") if slanted else (0, "center")
    axes.set_xticks(range(size), names, rotation=slant, ha=anchor, rotation_mode="anchor")
    axes.set_yticks(range(size), names)
    axes.set(xlabel="Predicted class", ylabel="True class", xlim=edges[[0, -1]], ylim=edges[[-1, 0]])
    axes.spines[:].set(visible=True, color="#c4cbd2")
    axes.tick_params(length=0)
    alt = f"Confusion matrix: {(truth == predicted).sum():,} of {len(truth):,} validation rows are predicted rightly."
    note = (
        f"The {size - 1} classes with most mistakes are shown apart; the last cell includes mistakes among the others."
    )
    return Drawing("confusion", figure, alt, note if size < len(labels) else "")
