"""Classes with too few rows to learn, and too few validation rows to conclude anything."""

from collections.abc import Iterator

import numpy as np

from firstfit.data.dataset import Dataset
from firstfit.formats import count_of, quote, quote_some
from firstfit.inference.independence import Clusters
from firstfit.table import Finding

LEAST_CLASS_ROWS = 10
LEAST_VALIDATION_ROWS = 30
LEAST_CLUSTERS = {"group": 10, "block": 5}
MOST_NAMED = 5


def rare_classes(dataset: Dataset) -> Iterator[Finding]:
    counts, labels = dataset.class_counts, dataset.schema.labels
    rare = np.argsort(counts, kind="stable")[: np.count_nonzero(counts < LEAST_CLASS_ROWS)]
    if len(rare):
        named = ", ".join(f"{quote(labels[one])} ({count_of(counts[one], 'row')})" for one in rare[:MOST_NAMED])
        rest = f" and {len(rare) - MOST_NAMED} more" if len(rare) > MOST_NAMED else ""
        message = (
            f"Too few training rows to learn a class from: {named}{rest}. The models will seldom predict such a "
            "class, and its scores are mostly chance. Collect more rows of it, or merge it with a similar class."
        )
        yield Finding("rare_class", dataset.schema.target, message)


def one_sided_classes(dataset: Dataset) -> Iterator[Finding]:
    """Classes that the split left on one side only. Reading has reported those that only a second file has."""
    if not dataset.classes:
        return
    labels, target = dataset.schema.labels, dataset.schema.target
    scored = np.bincount(dataset.validation.y, minlength=len(labels)) > 0
    unseen = [labels[one] for one in np.flatnonzero(scored) if one >= dataset.classes]
    if unseen and not any(finding.check == "unseen_label" for finding in dataset.findings):
        message = (
            f"Only validation rows have {quote_some(unseen)}. No model can predict a class that it never saw, so "
            "those rows count as wrong. Hold fewer rows out with `validation`, or merge it with a similar class."
        )
        yield Finding("unseen_label", target, message)
    unscored = np.flatnonzero(~scored[: dataset.classes] & (dataset.class_counts >= LEAST_CLASS_ROWS))
    if len(unscored):
        message = (
            f"No validation row has {quote_some([labels[one] for one in unscored])}, so the validation scores say "
            "nothing about such rows. Add some to the validation rows, or hold more out with `validation`."
        )
        yield Finding("unscored_class", target, message)


def few_validation_rows(dataset: Dataset, metric: str) -> Iterator[Finding]:
    if shortage := _shortage(dataset, metric):
        message = (
            f"{shortage}, which is too few to conclude much: the intervals are wide and only approximate, and real "
            "differences between families will go unnoticed. Lean on the cross-validation scores, and collect "
            "more rows or hold more out with `validation`."
        )
        yield Finding("few_validation_rows", "", message)


def _shortage(dataset: Dataset, metric: str) -> str | None:
    rows, clusters = dataset.validation, Clusters.of(dataset.validation)
    if len(rows) < LEAST_VALIDATION_ROWS:
        return f"Validation has only {count_of(len(rows), 'row')}"
    if clusters.count < LEAST_CLUSTERS.get(clusters.kind, 0):
        of_time = " of time" if clusters.kind == "block" else ""
        return f"The validation rows form only {count_of(clusters.count, clusters.kind)}{of_time}"
    if dataset.classes == 2 and metric in ("balanced_error", "auc"):
        counts = np.bincount(rows.y, minlength=2)[:2]
        if counts.min() < LEAST_CLASS_ROWS:
            label = quote(dataset.schema.labels[counts.argmin()])
            return f"Half of the score rests on {label}, and validation has {count_of(counts.min(), 'row')} of it"
    return None
