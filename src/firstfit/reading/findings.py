"""What reading has to tell the user about the table."""

from collections.abc import Iterator, Sequence

import numpy as np

from firstfit.arrays import Floats
from firstfit.formats import count_of, quote, quote_some
from firstfit.reading.rows import Rows
from firstfit.table import UNSEEN, Column, Features, Finding

_ADVICE = {
    "identifier": (
        "A column that names rows says nothing about new ones, and can give the target away if the file was "
        "sorted. List it under `keep` if it is a real feature, or name it as `group` if rows that share it "
        "belong together."
    ),
    "free_text": "These models cannot read prose. List it under `keep` to use each phrase as a category.",
    "constant": "It cannot tell rows apart. If it should vary, check how the file was exported.",
}


def left_out(columns: Sequence[Column]) -> Iterator[Finding]:
    for column in columns:
        if column.fate in _ADVICE:
            message = f"{quote(column.name)} was left out: {column.reason}. {_ADVICE[column.fate]}"
            yield Finding(column.fate, column.name, message)


def missing_target(name: str, values: Floats) -> Iterator[Finding]:
    if gaps := int(np.isnan(values).sum()):
        message = (
            f"{quote(name)} is missing in {count_of(gaps, 'row')} of {len(values):,}. Such rows are "
            "set aside, neither fitted nor scored. If they differ from the rest, the scores do not speak for "
            "them. `firstfit predict` can fill them in."
        )
        yield Finding("missing_target", name, message)


def unseen_categories(
    categories: Sequence[Column], features: Features, rows: Rows, positions: dict[str, int]
) -> Iterator[Finding]:
    for column, unseen in zip(categories, features.codes.T == UNSEEN, strict=True):
        if unseen.any():
            values = rows.cells(positions[column.name]).typed(unseen)
            message = (
                f"In {count_of(int(unseen.sum()), 'validation row')}, {quote(column.name)} has a value "
                f"that the training file lacks ({quote_some(values, 3)}). It counts as none of the known "
                "categories. If it is another spelling of one, spell them alike."
            )
            yield Finding("unseen_category", column.name, message)


def unseen_labels(name: str, labels: Sequence[str]) -> Iterator[Finding]:
    if labels:
        message = (
            f"Only the validation file has {quote_some(labels)} for {quote(name)}. No model can predict a "
            "class that it never saw, so those rows count as wrong. Add such rows to the training file, or "
            "correct the label."
        )
        yield Finding("unseen_label", name, message)


def gap_note(marks: dict[str, tuple[str, ...]]) -> Iterator[str]:
    """`marks` has, for each column, what was found in its gaps."""
    names = [name for name, found in marks.items() if found]
    if names:
        found = sorted({mark for name in names for mark in marks[name]})
        yield f"Taken for gaps: {quote_some(found, 10)}, in {quote_some(names)}. `read: missing` adds others."


def shortened(notes: Sequence[str], most: int = 8) -> list[str]:
    """Notes on single columns, cut off so that a wide table does not flood the terminal."""
    rest = [f"There are {len(notes) - most:,} more such notes on other columns."] if len(notes) > most else []
    return [*notes[:most], *rest]
