"""The column to predict: its task, its labels and its gaps."""

import re
from dataclasses import dataclass, replace

import numpy as np

from firstfit import limits
from firstfit.arrays import Floats
from firstfit.errors import InputError
from firstfit.reading.conventions import Conventions
from firstfit.reading.features import read_numbers
from firstfit.reading.gaps import CATEGORY_GAPS, LABEL_GAPS
from firstfit.reading.kinds import FEW_VALUES, find_levels, gap_marks, numbers_with_unit, refuse_stray_words
from firstfit.reading.levels import count_values, encode, in_order, is_boolean, merge_spellings, value_of
from firstfit.reading.names import fold
from firstfit.reading.rows import Cells, quote, quote_some
from firstfit.table import GAP, UNSEEN, Column, Task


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
    _refuse_single_value(cells, cells.typed(~gaps)[:1] if len(different) < 2 else ["", ""])
    note = f"Regression: {quote(cells.name)} is predicted as a number"
    if task == "auto":
        note += f", since it has {len(different):,} different numeric values. `task: classification` makes them classes"
    column = Column(
        cells.name, "number", "target", "the number to predict", int(gaps.sum()), spelling=decimal, unit=unit
    )
    return Target(column, "regression", values, gap_marks(cells, gaps), (note + ".",))


def _refuse_single_value(cells: Cells, values: list[str]) -> None:
    if len(values) < 2:
        holds = f"only the value {quote(values[0])}" if values else "no values"
        raise InputError(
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
    _refuse_single_value(cells, list(labels))
    _refuse_many_classes(cells, len(labels))
    codes = encode(cells, labels, marks)
    gaps = codes == GAP
    if len(labels) == (~gaps).sum() > 2:
        raise InputError(
            f"{cells.source}: every value of the target {quote(cells.name)} is different "
            f"({quote_some(labels, 3)}), so no class can be learned. Choose another target."
        )
    note = f"Classification: {quote(cells.name)} has {len(labels)} classes" + (
        f", since {why}." if why else "."
    )
    if suspects := [label for label in labels if label in CATEGORY_GAPS]:
        notes += (
            f"Taken as a class: {quote_some(suspects)}. If that marks a gap, list it under `read: missing`.",
        )
    kind = "boolean" if is_boolean(labels) else "category"
    column = Column(cells.name, kind, "target", "the class to predict", int(gaps.sum()))
    values = np.where(gaps, np.nan, codes)
    return Target(column, "classification", values, gap_marks(cells, gaps), (note, *notes), labels, marks)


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
        codes = encode(cells, labels, target.label_gaps)
        if (codes == UNSEEN).any():
            _refuse_respelled(cells, codes, labels)
            unseen = set(cells.typed(codes == UNSEEN))
            known = frozenset(cells.distinct.values.to_pylist()) - unseen
            labels += in_order(merge_spellings(count_values(cells, known)))
            _refuse_many_classes(cells, len(labels))
            codes = np.where(codes == UNSEEN, encode(cells, labels, target.label_gaps), codes)
        values = np.where(codes == GAP, np.nan, codes)
    if np.isnan(values).all():
        raise InputError(
            f"{cells.source}: the target {quote(cells.name)} has no values, so these rows cannot be scored. "
            "Use a share of the training rows for `validation`, and `firstfit predict` for this file."
        )
    marks = tuple(sorted({*target.gap_marks, *gap_marks(cells, np.isnan(values))}))
    return replace(target, values=np.concatenate([target.values, values]), labels=labels, gap_marks=marks)


def _refuse_respelled(cells: Cells, codes: np.ndarray, labels: tuple[str, ...]) -> None:
    def skeleton(label: str) -> str:
        # Signs such as + and < tell labels apart; full stops, quotes and joining marks do not.
        return re.sub(r"""[\s_'"]|(?<=\w)-(?=\w)|[.,;!]+$""", "", fold(label))

    known = {skeleton(label): label for label in labels}
    unseen = cells.typed(codes == UNSEEN)
    pairs = [
        f"{quote(label)} with {quote(known[skeleton(label)])}" for label in unseen if skeleton(label) in known
    ]
    if pairs:
        first = next(label for label in unseen if skeleton(label) in known)
        raise cells.error(
            cells.distinct.index == cells.distinct.values.to_pylist().index(first),
            "is a label of the training table spelled differently, so every prediction for it would count "
            f"as wrong. In this file, replace {' and '.join(pairs[:5])}; or set `validation` to a share.",
        )
    if not (codes >= 0).any():
        raise cells.error(
            codes == UNSEEN,
            f"is none of the training table's labels ({quote_some(labels)}), and nor is any other in this "
            "file. Spell the labels alike in both files, or set `validation` to a share.",
        )
