"""The column to predict: its task, its labels and its gaps."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from firstfit import limits
from firstfit.arrays import Floats, Ints
from firstfit.errors import InputError
from firstfit.formats import quote, quote_some
from firstfit.reading.conventions import Conventions
from firstfit.reading.features import read_numbers
from firstfit.reading.gaps import CATEGORY_GAPS, LABEL_GAPS
from firstfit.reading.kinds import FEW_VALUES, find_levels, gap_marks, numbers_with_unit, refuse_stray_words
from firstfit.reading.levels import count_values, encode, in_order, is_boolean, merge_spellings, value_of
from firstfit.reading.names import fold
from firstfit.reading.rows import Cells
from firstfit.table import GAP, UNSEEN, Column, Kind, Task


@dataclass(frozen=True)
class Target:
    column: Column
    task: Task
    values: Floats
    """The number or the index of the label. NaN for a gap."""
    gap_marks: tuple[str, ...]
    """The marks that were found in gaps."""
    notes: tuple[str, ...]
    labels: tuple[str, ...] = ()
    label_gaps: frozenset[str] = frozenset()
    """The marks that count as gaps among these labels."""
    spellings: frozenset[str] = frozenset()
    """Every way in which the training file spells a label, in lower case."""


def describe_target(cells: Cells, task: str, conventions: Conventions, keep: bool) -> Target:
    parsed, unit = numbers_with_unit(cells, conventions)
    known = parsed.values[~np.isnan(parsed.values)]
    if parsed.words.any():
        if task == "regression":
            raise cells.error(
                parsed.words,
                "is not a number, and the task is regression. Correct it; or, if it marks a gap, list it "
                "under `read: {missing: [...]}`; or set `task: classification`.",
            )
        if task == "auto" and (len(np.unique(known)) > FEW_VALUES or (known % 1 > 0).any()):
            refuse_stray_words(cells, parsed, "set `task: classification`")
        return _classes(cells, conventions, keep, "it holds text" if task == "auto" else "")
    values, decimal = conventions.numbers(cells, parsed)
    gaps = np.isnan(values)
    different = np.unique(values[~gaps])
    whole = not (different % 1).any()
    if task == "classification":
        return _classes(cells, conventions, keep, "")
    if task == "auto" and whole and len(different) <= FEW_VALUES and 2 * len(different) <= len(known):
        why = "it holds a few whole numbers that repeat; `task: regression` predicts it as a number"
        return _classes(cells, conventions, keep, why)
    if len(different) < 2:
        raise _single_valued(cells, cells.typed(~gaps))
    check_magnitude(different, f"{cells.source}: the target {quote(cells.name)}")
    note = f"Regression: {quote(cells.name)} is predicted as a number"
    if task == "auto":
        note += f", since it has {len(different):,} different values"
        note += "; `task: classification` makes them classes" * (len(different) <= limits.MAX_CLASSES)
    column = Column(
        cells.name, "number", "target", "the number to predict", int(gaps.sum()), spelling=decimal, unit=unit
    )
    return Target(column, "regression", values, gap_marks(cells, gaps), (note + ".",))


def check_magnitude(values: Floats, subject: str) -> None:
    largest = np.abs(values).max()
    if largest > limits.MAX_TARGET or 0 < largest < 1 / limits.MAX_TARGET:
        raise InputError(
            f"{subject} has values of size {largest:.0e}, whose squared errors cannot be computed. "
            "Give it in other units, or take its logarithm."
        )


def _single_valued(cells: Cells, values: Sequence[str]) -> InputError:
    holds = f"only the value {quote(values[0])}" if values else "no values"
    return InputError(
        f"{cells.source}: the target {quote(cells.name)} has {holds}, so there is nothing to learn. "
        "Choose another target, or add rows with other values."
    )


def _label_gaps(cells: Cells, conventions: Conventions) -> frozenset[str]:
    certain = frozenset({"", *conventions.missing})
    others = count_values(cells, certain | CATEGORY_GAPS)
    if all(value_of(label) is not None for label in others) and len(others) != 1:
        return certain | CATEGORY_GAPS if others else certain
    remaining = merge_spellings(count_values(cells, certain | LABEL_GAPS))
    return certain | LABEL_GAPS if len(remaining) >= 2 else certain


def _classes(cells: Cells, conventions: Conventions, keep: bool, why: str) -> Target:
    # Spellings are joined only once there are few enough to look at one by one.
    _refuse_many_classes(cells, len(cells.distinct.values), slack=10)
    marks = _label_gaps(cells, conventions)
    labels, notes = find_levels(cells, marks, merge=not keep)
    if len(labels) < 2:
        raise _single_valued(cells, labels)
    _refuse_many_classes(cells, len(labels))
    codes = encode(cells, labels, marks)
    gaps = codes == GAP
    if len(labels) == (~gaps).sum() > 2:
        raise InputError(
            f"{cells.source}: every value of the target {quote(cells.name)} is different "
            f"({quote_some(labels, 3)}), so no class can be learned. Choose another target."
        )
    note = f"Classification: {quote(cells.name)} has {len(labels)} classes" + (f", since {why}." if why else ".")
    if suspects := [label for label in labels if label in CATEGORY_GAPS]:
        notes += (f"Taken as a class: {quote_some(suspects)}. If it is a gap, list it under `read: missing`.",)
    kind: Kind = "boolean" if is_boolean(labels) else "category"
    column = Column(cells.name, kind, "target", "the class to predict", int(gaps.sum()))
    values = np.where(gaps, np.nan, codes)
    spellings = frozenset(map(fold, cells.distinct.values.to_pylist()))
    found = gap_marks(cells, gaps)
    return Target(column, "classification", values, found, (note, *notes), labels, marks, spellings)


def _refuse_many_classes(cells: Cells, classes: int, slack: int = 1) -> None:
    if classes > limits.MAX_CLASSES * slack:
        raise InputError(
            f"{cells.source}: the target {quote(cells.name)} has {classes:,} different values, past the limit "
            f"of {limits.MAX_CLASSES} classes. Join rare classes, choose another target or, if the values "
            "are amounts, set `task: regression`."
        )


def extend_target(target: Target, cells: Cells, conventions: Conventions) -> Target:
    """The target with the validation file's rows after its own, and any labels that only they have."""
    labels = target.labels
    if target.task == "regression":
        values = read_numbers(cells, target.column, conventions)
    else:
        labels, codes = _extend_labels(target, cells)
        values = np.where(codes == GAP, np.nan, codes)
    if np.isnan(values).all():
        raise InputError(
            f"{cells.source}: the target {quote(cells.name)} has no values, so these rows cannot be scored. "
            "Use a share of the training rows for `validation`, and `firstfit predict` for this file."
        )
    marks = tuple(sorted({*target.gap_marks, *gap_marks(cells, np.isnan(values))}))
    return replace(target, values=np.concatenate([target.values, values]), labels=labels, gap_marks=marks)


def _extend_labels(target: Target, cells: Cells) -> tuple[tuple[str, ...], Ints]:
    _refuse_many_classes(cells, len(cells.distinct.values), slack=10)
    _refuse_respelled(cells, target)
    codes = encode(cells, target.labels, target.label_gaps)
    unseen = codes == UNSEEN
    if not unseen.any():
        return target.labels, codes
    if not (codes >= 0).any():
        raise cells.error(
            unseen,
            f"is none of the training table's labels ({quote_some(target.labels)}), and nor is any other in "
            "this file. Spell the labels alike in both files, or set `validation` to a share of the rows.",
        )
    others = count_values(cells, frozenset(cells.typed(~unseen)))
    labels = target.labels + in_order(merge_spellings(others))
    _refuse_many_classes(cells, len(labels))
    return labels, np.where(unseen, encode(cells, labels, target.label_gaps), codes)


def _refuse_respelled(cells: Cells, target: Target) -> None:
    def skeleton(label: str) -> str:
        # Signs such as + and < tell labels apart; full stops, quotes and joining marks do not.
        return re.sub(r"""[\s_'"]|(?<=[^\W\d])-(?=\w)|[.,;!]+$""", "", fold(label))

    known = {skeleton(label): label for label in target.labels}
    values = cells.distinct.values.to_pylist()
    respelled = sorted(value for value in values if fold(value) not in target.spellings and skeleton(value) in known)
    if respelled:
        pairs = [f"{quote(value)} with {quote(known[skeleton(value)])}" for value in respelled[:5]]
        raise cells.error(
            np.isin(values, respelled)[cells.distinct.index],
            "is not a label of the training table, but seems to be one spelled differently. "
            f"In this file, replace {' and '.join(pairs)}; or set `validation` to a share of the rows.",
        )
