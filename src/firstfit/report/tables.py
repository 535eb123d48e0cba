"""The report's tables about the recommended model and the columns. Each is cut to a length that can be read."""

import csv
import heapq
import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, groupby
from operator import itemgetter
from pathlib import Path

import numpy as np

from firstfit import formats
from firstfit.data.dataset import Dataset
from firstfit.files import as_typed
from firstfit.models.weights import INTERCEPT
from firstfit.scoring.outputs import Outputs
from firstfit.table import GAP, UNSEEN, Column, Schema

MOST_CLASSES = 30
MOST_WORST_ROWS = 8
MOST_WEIGHTS = 10


@dataclass(frozen=True)
class ClassScores:
    label: str
    rows: int
    recall: float
    precision: float
    f1: float


def scores_by_class(dataset: Dataset, outputs: Outputs) -> list[ClassScores]:
    """In the labels' order. Of too many classes, those with most mistakes."""
    labels, truth = dataset.schema.labels, dataset.validation.y
    rows, called, hits = (
        np.bincount(values, minlength=len(labels)) for values in (truth, outputs.values, truth[truth == outputs.values])
    )
    with np.errstate(invalid="ignore"):
        shares = np.transpose([hits / rows, hits / called, 2 * hits / (rows + called)])
    shown = np.sort(np.argsort(hits - rows, kind="stable")[:MOST_CLASSES])
    return [ClassScores(labels[one], int(rows[one]), *shares[one]) for one in shown]


@dataclass(frozen=True)
class Miss:
    row: int
    truth: str
    prediction: str
    size: str
    """True minus predicted, or the probability given to the true class."""
    values: list[str]


def worst_rows(dataset: Dataset, outputs: Outputs, columns: Sequence[Column]) -> list[Miss]:
    """The largest misses, or the wrong labels with least probability on the truth, with these columns' values."""
    truth, predicted, labels = dataset.validation.y, outputs.values, dataset.schema.labels
    if outputs.probabilities is None:
        sizes = truth - predicted
        order = -np.abs(sizes)
    else:
        known = truth < dataset.classes
        order = sizes = outputs.probabilities[np.arange(len(truth)), truth * known] * known
    wrong = np.flatnonzero(truth != predicted)
    rows = wrong[np.argsort(order[wrong], kind="stable")[:MOST_WORST_ROWS]]

    def miss(row: int, number: int) -> Miss:
        if labels:
            cells = [labels[truth[row]], labels[predicted[row]], _probability(sizes[row])]
        else:
            cells = [_to_the_scale_of(sizes[rows[0]], one[row]) for one in (truth, predicted, sizes)]
        return Miss(number, cells[0], cells[1], cells[2], [_value(dataset, one, row) for one in columns])

    return list(map(miss, rows, dataset.validation_row_numbers[rows].tolist()))


def _to_the_scale_of(largest_miss: float, value: float) -> str:
    """With enough decimals to show the misses, however large the target is beside them."""
    decimals = 2 - math.floor(math.log10(abs(largest_miss)))
    return formats.fixed(value, max(decimals, 0)) if abs(decimals) <= 9 else formats.number(value, 4)


def telling_columns(schema: Schema, by_importance: Sequence[str], most: int = 2) -> list[Column]:
    """The most important columns whose values are stored as they were typed, which a date's are not."""
    plain = {one.name: one for one in schema.columns if one.levels or one.numbers == (one.name,)}
    return [plain[name] for name in by_importance if name in plain][:most]


def _probability(value: float) -> str:
    return "< 0.1%" if 0 < value < 0.001 else formats.percent(value)


def _value(dataset: Dataset, column: Column, row: int) -> str:
    features, schema = dataset.validation.features, dataset.schema
    if column.levels:
        code = features.codes[row, schema.categories.index(column)]
        return "(gap)" if code == GAP else "(new)" if code == UNSEEN else column.levels[code]
    value = features.numbers[row, schema.number_names.index(column.name)]
    return "(gap)" if np.isnan(value) else formats.short(value, 6)


@dataclass(frozen=True)
class LargestWeights:
    family: str
    rows: list[dict[str, str]]
    """Of weights.csv."""
    total: int


def largest_weights(folder: Path, preferred: Sequence[str]) -> LargestWeights | None:
    """Of the first of these families that is linear. The file is streamed: it can have millions of rows."""
    with (folder / "weights.csv").open(newline="", encoding="utf-8") as file:
        rows = csv.reader(file)
        header = next(rows)
        column, scaled = header.index("column"), header.index("scaled_weight")
        found = {}
        for family, own in groupby(rows, itemgetter(header.index("family"))):
            counter = count()
            terms = (row for row in own if row[column] != INTERCEPT)
            counted = (row for row, _ in zip(terms, counter, strict=False))
            largest = heapq.nlargest(MOST_WEIGHTS, counted, key=lambda row: abs(float(row[scaled] or 0)))
            typed = [dict(zip(header, map(as_typed, row), strict=True)) for row in largest]
            found[family] = LargestWeights(family, typed, next(counter))
    return next((found[family] for family in preferred if family in found), None)


def columns_by_fate(schema: Schema) -> dict[tuple[str, str], list[Column]]:
    """Columns that share a fate and its reason, so that hundreds take a few lines. The used ones come last."""
    groups: dict[tuple[str, str], list[Column]] = {}
    for column in sorted(schema.columns, key=lambda one: (one.fate != "target", one.fate == "used")):
        groups.setdefault((column.fate, column.kind if column.fate == "used" else column.reason), []).append(column)
    return groups
