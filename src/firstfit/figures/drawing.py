"""A finished figure with what the page needs to present it, and the text that figures hold."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from firstfit.arrays import Ints
from firstfit.figures.style import FONT_POINTS
from firstfit.report import formats
from firstfit.scoring.metrics import METRIC_TITLES

# The viewer picks the font, so room is reckoned from a generous letter.
LETTER_INCHES = 0.56 * FONT_POINTS / 72
PREFIXES = ((1e12, "T"), (1e9, "bn"), (1e6, "M"), (1e3, "k"))


@dataclass(frozen=True)
class Drawing:
    name: str
    figure: Figure
    alt: str
    note: str = ""
    """For the caption: what was sampled or left out."""


def letters(text: str) -> float:
    """The width of the text, in ordinary letters."""
    return sum(
        1.8 if unicodedata.east_asian_width(one) in "WF" else 1.6 if one in "MWm@%" else 1.25 if one.isupper() else 1
        for one in text
    )


def inches(texts: Sequence[str]) -> float:
    return LETTER_INCHES * max(map(letters, texts))


def shortened(text: str, room: int) -> str:
    """One printable line. Long names often differ at their ends, so the middle goes."""
    text = " ".join("".join(one if one.isprintable() else " " for one in text).split())
    if letters(text) <= room:
        return text
    candidates = (f"{text[: kept - kept // 3]}…{text[len(text) - kept // 3 :]}" for kept in range(room, 0, -1))
    return next(candidate for candidate in candidates if letters(candidate) <= room)


def distinct(names: Sequence[str], room: int) -> list[str]:
    """The names shortened, and numbered where that makes them alike."""
    short = [shortened(name, room) for name in names]
    counts = Counter(short)
    return [text if counts[text] == 1 else f"{text} ({index})" for index, text in enumerate(short, 1)]


def sample(rows: int, most: int) -> Ints:
    """The same random rows each time, in their order."""
    return np.sort(np.random.default_rng(0).choice(rows, min(rows, most), replace=False))


def sample_note(shown: int, rows: int, kind: str = "validation") -> str:
    return f"Drawn from a random {shown:,} of the {rows:,} {kind} rows." if shown < rows else ""


def compact(value: float, digits: int = 3) -> str:
    """A number in few letters: 0.25, 1,500, 250k, 4.5bn."""
    if 1e4 <= abs(value) < 1e15:
        size, prefix = next(pair for pair in PREFIXES if abs(value) >= pair[0])
        return formats.short(value / size, digits) + prefix
    return formats.short(value, digits)


def number_axis(axis: Axis, label: str, *, percent: bool = False) -> None:
    def written(value: float, _: int) -> str:
        return f"{formats.short(100 * value, 6)}%" if percent else compact(value, 10)

    axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(FuncFormatter(written))
    axis.set_label_text(label)


def score_axis(axis: Axis, metric: str) -> None:
    number_axis(axis, formats.capital(METRIC_TITLES[metric]), percent=metric in formats.RATES)


def legend_above(axes: Axes, columns: int = 3) -> None:
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=columns, borderaxespad=0.2, borderpad=0)
