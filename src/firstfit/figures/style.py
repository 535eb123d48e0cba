"""One look for every figure, and how a figure is made and saved.

A figure is saved as SVG with real text. That one file prints at any size, is what the page embeds, and shows any
script for which the viewer has a font. Text is never read as mathematics unless it is given `parse_math=True`.
"""

import warnings
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure

# Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
BLUE, VERMILION, GREEN, ORANGE, PURPLE, SKY = "#0072b2", "#d55e00", "#009e73", "#e69f00", "#cc79a7", "#56b4e9"
INK, GREY, FAINT = "#1f2933", "#6b7580", "#e3e7eb"
PALETTE = (BLUE, VERMILION, GREEN, ORANGE, PURPLE, SKY, INK)
MARKERS = ("o", "^", "s", "D", "v", "P", "X", "*")
SHADES = LinearSegmentedColormap.from_list("shades", ["#f7fafc", "#8fc3e3", BLUE, "#06304d"])

FONT_POINTS = 8.5
# Inches. A panel fills a phone's screen, and two stand side by side on a page.
PANEL = (3.6, 2.8)

STYLE: dict[Any, Any] = {
    "font.size": FONT_POINTS,
    "font.family": "sans-serif",
    "font.sans-serif": ["Helvetica Neue", "Arial", "Liberation Sans", "DejaVu Sans"],
    "text.color": INK,
    "text.parse_math": False,
    "axes.prop_cycle": f"cycler(color={list(PALETTE)})",
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.titlesize": 9.5,
    "axes.titlelocation": "left",
    "axes.titley": 1.0,
    "axes.formatter.useoffset": False,
    "grid.color": FAINT,
    "grid.linewidth": 0.6,
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "xtick.major.size": 2.5,
    "ytick.major.size": 2.5,
    "xtick.major.width": 0.6,
    "ytick.major.width": 0.6,
    "lines.linewidth": 1.4,
    "lines.markersize": 3.5,
    "legend.frameon": False,
    "legend.fontsize": 8,
    "legend.handlelength": 1.6,
    "legend.handletextpad": 0.5,
    "legend.columnspacing": 1.2,
    "savefig.dpi": 200,
    "svg.fonttype": "none",
    "svg.hashsalt": "firstfit",
    "pdf.fonttype": 42,
}
matplotlib.rcdefaults()
matplotlib.rcParams.update(STYLE)

UNDATED: dict[str, dict[str, Any]] = {".svg": {"Date": None}, ".pdf": {"CreationDate": None}}


def class_colour(index: int) -> str:
    return PALETTE[index % len(PALETTE)]


def class_marker(index: int) -> str:
    return MARKERS[index % len(MARKERS)]


def panel(
    size: tuple[float, float] = PANEL,
    *,
    left: float = 0.62,
    right: float = 0.14,
    bottom: float = 0.46,
    top: float = 0.14,
) -> tuple[Figure, Axes]:
    """One axis within fixed margins, in inches. A fitted layout would draw it twice."""
    width, height = size
    figure = Figure(size)
    inner = (left / width, bottom / height, 1 - (left + right) / width, 1 - (bottom + top) / height)
    return figure, figure.add_axes(inner)


def save(figure: Figure, path: Path) -> None:
    """The suffix gives the format. The same figure always gives the same bytes."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not support")
        figure.savefig(path, metadata=UNDATED.get(path.suffix))
