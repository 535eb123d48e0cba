"""Recognizing columns that name rows or hold prose. No test depends on row order, units or offset."""

import re

import numpy as np
import pyarrow.compute as pc

from firstfit.arrays import Bools, Floats
from firstfit.reading.arrow import to_numpy
from firstfit.reading.rows import Distinct

_THING = (
    "row|line|record|case|sample|subject|patient|participant|respondent|customer|client|student|employee"
    "|user|account|order|invoice|ticket|serial|obs|observation|entry|item"
)
_NUMBERING = "id|number|num|no|nr|index|key|code"
_IDENTIFIER_NAME = re.compile(
    rf"(.* )?(id|uuid|guid|identifier)( \d+)?|id (?!of ).*|({_THING}) ?({_NUMBERING})?"
    r"|index|idx|key|no|nr|s no|sl no|sr no|row ?names?|unnamed \d+|(index )?level \d+"
)
_MEASURE_NAME = re.compile(
    r"(^| )(year|month|week|day|date|hour|minute|second|time|timestamp|age|dose|temp|temperature|depth|height"
    r"|length|size|weight|distance|speed|angle|price|pressure|frequency|wavelength|concentration)s?( |$)"
)
_FEW = 15
COUNTS_ROWS = "its values are evenly spaced and all different, like a count of the rows"


def _words(name: str) -> str:
    """A name such as PassengerId or patient_no as plain words."""
    return " ".join(re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()))


def named_as_identifier(name: str, different: int, rows: int) -> bool:
    varied = different == rows or (different > _FEW and 5 * different >= rows)
    return varied and (name == "#" or _IDENTIFIER_NAME.fullmatch(_words(name)) is not None)


def _named_as_measure(name: str) -> bool:
    # A capital X is what R calls a saved row index.
    return bool(_MEASURE_NAME.search(_words(name)) or re.fullmatch(r"[xt]_?\d*|X_?\d+", name))


def numeric_identifier(name: str, different: Floats, rows: int, unnamed: bool) -> str:
    """Why a column with these sorted, different values in so many rows is an identifier, or ""."""
    if len(different) < 5:
        return ""
    if named_as_identifier(name, len(different), rows):
        return "it is named like an identifier and has many different values"
    if len(different) < 0.95 * rows:
        return ""
    if unnamed:
        return "it has no name and its values are all different, like a saved row index"
    if _counts_rows(different) and not _named_as_measure(name):
        return COUNTS_ROWS
    return ""


def _counts_rows(different: Floats) -> bool:
    """Whether the values fill most of an evenly spaced run. Measurements that dense would repeat."""
    steps = np.diff(different)
    step = steps.min()
    # In a short column, a run with holes can arise by chance.
    if different[-1] - different[0] > step * (len(steps) * (2 if len(steps) >= 50 else 1) + 0.5):
        return False
    return bool(np.abs(steps / step - np.round(steps / step)).max() < 0.01)


def text_identifier(name: str, distinct: Distinct, filled: Bools) -> str:
    """Why a column of text is an identifier, or "". `filled` marks the different values that are no gaps."""
    different, rows = int(filled.sum()), int(distinct.counts[filled].sum())
    if different == rows and rows >= 5:
        return "every value is different"
    if different > 20 and 2 * different > rows:
        return f"it has {different:,} different values in {rows:,} rows"
    if different >= 5 and named_as_identifier(name, different, rows):
        return "it is named like an identifier and has many different values"
    return ""


def is_free_text(distinct: Distinct, filled: Bools) -> bool:
    """Whether the values are phrases, of which many were written only once."""
    counts = distinct.counts[filled]
    if len(counts) < 5 or 2 * (counts == 1).sum() < len(counts):
        return False
    return bool(to_numpy(pc.count_substring_regex(distinct.values, r"[\s\pZ]+"))[filled].mean() >= 3)
