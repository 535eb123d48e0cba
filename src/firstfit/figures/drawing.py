"""A finished figure with what the page needs to present it, and the text that figures hold."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from firstfit import formats
from firstfit.arrays import Ints
from firstfit.figures.style import FONT_POINTS
from firstfit.scoring.metrics import METRIC_TITLES

# The viewer picks the font, so room is reckoned from a generous letter.
LETTER_INCHES = 0.56 * FONT_POINTS / 72
SHORT_TICK = 5
"""So many letters fit in a panel's margins."""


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


def shortened(text: str, room: int, start: int = 0, ending: float = 0) -> str:
    """One printable line. Too long a one is shown from `start`, with the share `ending` taken from its end."""
    text = " ".join("".join(one if one.isprintable() else " " for one in text).split())
    if letters(text) <= room:
        return text
    text = f"…{text[start:]}" if start else text
    tails = ((kept, int(kept * ending)) for kept in range(room, 0, -1))
    cuts = (f"{text[: kept - tail].rstrip(' (')}…{text[len(text) - tail :]}" for kept, tail in tails)
    return next(cut for cut in chain([text], cuts) if letters(cut) <= room)


def distinct(names: Sequence[str], room: int) -> list[str]:
    """The names shortened so that they still differ: at the end, in the middle, or past what they share."""
    shared = next((place for place, ones in enumerate(zip(*names, strict=False)) if len(set(ones)) > 1), 0)
    for start, ending in ((0, 0), (max(shared - room // 3, 0), 0), (0, 0.6)):
        short = [shortened(name, room, start, ending) for name in names]
        if len(set(short)) == len(short):
            return short
    return [f"{index}: {text}" for index, text in enumerate(short, 1)]


def sample(rows: int, most: int) -> Ints:
    """The same random rows each time, in their order."""
    return np.sort(np.random.default_rng(0).choice(rows, min(rows, most), replace=False))


def sample_note(shown: int, rows: int, kind: str = "validation") -> str:
    return f"Drawn from a random {shown:,} of the {rows:,} {kind} rows." if shown < rows else ""


def number_axis(axis: Axis, label: str, *, percent: bool = False) -> None:
    """Call it once the data are drawn: long numbers get fewer ticks along the bottom, and more room at the left."""
    locator = MaxNLocator(6, steps=[1, 2, 5, 10])
    axis.set_major_locator(locator)
    axis.set_label_text(label)
    low, high = axis.get_view_interval()
    ticks = [tick for tick in locator() if low <= tick <= high] or [low]
    compact, plain = (max(len(write(tick, 12)) for tick in ticks) for write in (formats.compact, formats.short))

    def written(value: float, _: int | None = None) -> str:
        if percent:
            return f"{formats.short(100 * value, 6)}%"
        return formats.compact(value, 12) if compact < plain else formats.short(value, 12)

    axis.set_major_formatter(FuncFormatter(written))
    longest = max(len(written(tick)) for tick in ticks)
    if longest > SHORT_TICK and axis is axis.axes.xaxis:
        locator.set_params(nbins=3)
    elif longest > SHORT_TICK and axis.get_label_position() == "left":
        _indent(axis.axes, LETTER_INCHES * (longest - SHORT_TICK))


def _indent(axes: Axes, amount: float) -> None:
    left, bottom, width, height = axes.get_position().bounds
    share = amount * axes.figure.dpi / axes.figure.bbox.width
    axes.set_position((left + share, bottom, width - share, height))


def score_axis(axis: Axis, metric: str) -> None:
    number_axis(axis, formats.capital(METRIC_TITLES[metric]), percent=metric in formats.RATES)


def legend_above(axes: Axes) -> None:
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=3, borderaxespad=0.2, borderpad=0)
