"""Breaches of `group` and `time` by a validation file, whose rows the split cannot move."""

from collections.abc import Iterator

import numpy as np

from firstfit.data.dataset import Dataset
from firstfit.formats import quote
from firstfit.table import Finding


def overlaps(dataset: Dataset) -> Iterator[Finding]:
    if len(dataset.files) == 1:
        return
    train, validation = dataset.train, dataset.validation
    names = {column.fate: column.name for column in dataset.schema.columns}
    breaches = []
    if train.groups is not None and validation.groups is not None:
        shared = np.isin(validation.groups, train.groups)
        breaches.append((names["group"], shared, "belong to a group that training rows have too", "new groups"))
    if train.times is not None and validation.times is not None:
        early = validation.times < train.times.max()
        breaches.append((names["time"], early, "are earlier than the last training row", "the future"))
    for column, rows, breach, wanted in breaches:
        if rows.any():
            message = (
                f"{rows.sum():,} of the {len(rows):,} validation rows {breach}, by {quote(column)}. So the validation "
                f"scores may be too good for {wanted}. Remove those rows, or join the files and give `validation` "
                "a share."
            )
            yield Finding("overlap", column, message)
