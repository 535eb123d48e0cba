"""Data frames as features."""

from typing import Any

import numpy as np
import pandas as pd

from firstfit.errors import InputError
from firstfit.table import GAP, UNSEEN, Column, Features


def describe_frame(frame: Any) -> tuple[Column, ...]:
    """Every column of a data frame, typed by its dtype."""
    columns = []
    for name, values in frame.items():
        gaps = int(values.isna().sum())
        if pd.api.types.is_numeric_dtype(values):
            columns.append(Column(str(name), "number", "used", "numbers", gaps, numbers=(str(name),)))
        else:
            levels = tuple(sorted(set(map(str, values.dropna()))))
            columns.append(Column(str(name), "category", "used", "categories", gaps, levels=levels))
    return tuple(columns)


def frame_features(frame: Any, columns: tuple[Column, ...]) -> Features:
    """The used columns of a data frame, matched by name."""
    frame = frame.rename(columns=str)
    numbers, codes = [], []
    for column in columns:
        if column.fate != "used":
            continue
        if column.name not in frame:
            raise InputError(f"The column {column.name!r} is missing.")
        values = frame[column.name]
        if column.levels:
            found = pd.Index(column.levels).get_indexer(values.astype(str))
            codes.append(np.where(values.isna(), GAP, np.where(found < 0, UNSEEN, found)))
        else:
            numbers.append(values.to_numpy(dtype=float, na_value=np.nan))
    return Features(
        np.array(numbers, float).reshape(len(numbers), len(frame)).T.copy(),
        np.array(codes, np.int32).reshape(len(codes), len(frame)).T.copy(),
    )
