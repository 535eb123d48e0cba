"""The report's tables about the recommended model and the columns. Each is cut to a length that can be read."""

import csv
import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from firstfit.data.dataset import Dataset
from firstfit.files import as_typed
from firstfit.models.weights import INTERCEPT
from firstfit.report import formats
from firstfit.scoring.outputs import Outputs
from firstfit.table import GAP, UNSEEN, Column, Schema

MOST_CLASSES = 30
MOST_WORST_ROWS = 8
MOST_WEIGHTS = 10


def read_rows(path: Path) -> Iterator[dict[str, str]]:
    """The rows of a file that `write_csv` wrote, with text as it was typed."""
    with path.open(newline="", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            yield {key: as_typed(cell) if cell.startswith("'") else cell for key, cell in row.items()}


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
    numbers = dataset.validation_row_numbers

    def miss(row: int) -> Miss:
        pair = (truth[row], predicted[row])
        true, called = (labels[one] if labels else formats.short(one, 4) for one in pair)
        size = _probability(sizes[row]) if labels else formats.short(sizes[row], 4)
        return Miss(int(numbers[row]), true, called, size, [_value(dataset, one, row) for one in columns])

    return [miss(row) for row in wrong[np.argsort(order[wrong], kind="stable")[:MOST_WORST_ROWS]]]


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
    heaps: dict[str, list[tuple[float, int, dict[str, str]]]] = {}
    totals: dict[str, int] = {}
    for index, row in enumerate(read_rows(folder / "weights.csv")):
        if row["column"] != INTERCEPT:
            heap = heaps.setdefault(row["family"], [])
            push = heapq.heappush if len(heap) < MOST_WEIGHTS else heapq.heappushpop
            push(heap, (abs(float(row["scaled_weight"] or 0)), -index, row))
            totals[row["family"]] = totals.get(row["family"], 0) + 1
    family = next((name for name in preferred if name in heaps), None)
    if family is None:
        return None
    return LargestWeights(family, [row for *_, row in sorted(heaps[family], reverse=True)], totals[family])


def columns_by_fate(schema: Schema) -> dict[tuple[str, str], list[Column]]:
    """Columns that share a fate and its reason, so that hundreds take a few lines. The used ones come last."""
    groups: dict[tuple[str, str], list[Column]] = {}
    for column in sorted(schema.columns, key=lambda one: (one.fate != "target", one.fate == "used")):
        groups.setdefault((column.fate, column.kind if column.fate == "used" else column.reason), []).append(column)
    return groups
