"""Data frames as features. Their types come from the dtypes, and nothing is guessed."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa

from firstfit.reading.arrow import from_strings, plain
from firstfit.reading.dates import parse_dates, part_name, varying_parts
from firstfit.reading.features import later_conventions, locate_columns, read_features, used_columns
from firstfit.reading.levels import count_values, in_order
from firstfit.reading.names import locate
from firstfit.reading.request import ReadOptions
from firstfit.reading.rows import Block, Cells, Rows
from firstfit.table import Column, Features, Kind

_SOURCE = "The data frame"
_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("integer", "floating", "mixed-integer-float", "decimal", "empty"), "number"),
    **dict.fromkeys(("timedelta", "timedelta64"), "number"),
    **dict.fromkeys(("datetime", "datetime64", "date"), "date"),
    "boolean": "boolean",
}


def describe_frame(frame: pd.DataFrame) -> tuple[Column, ...]:
    """Every column of a data frame, typed by its dtype, or by its values if that is `object`."""
    rows = _as_rows(frame)
    locate(rows.names, rows.names, _SOURCE)  # Refuses a repeated name.
    return tuple(_describe(values, rows.cells(position)) for position, (_, values) in enumerate(frame.items()))


def frame_features(frame: pd.DataFrame, columns: Sequence[Column]) -> Features:
    """The used columns, matched by name. `columns` may describe a frame or a file."""
    rows = _as_rows(frame)
    positions = locate_columns(columns, [column.name for column in used_columns(columns)], rows)
    conventions = later_conventions(columns, ReadOptions())
    conventions.read(rows)
    return read_features(rows, columns, positions, conventions)


def _as_rows(frame: pd.DataFrame) -> Rows:
    block = Block([_as_arrow(values) for _, values in frame.items()], np.arange(1, len(frame) + 1))
    return Rows(_SOURCE, [str(name) for name in frame.columns], block, separator=None)


def _as_arrow(values: pd.Series) -> pa.Array:
    try:
        if not isinstance(values.dtype, pd.PeriodDtype | pd.IntervalDtype):
            return plain(pa.array(values, from_pandas=True))
    except (pa.ArrowException, TypeError, OverflowError):
        pass  # Mixed or unusual values are taken as they print.
    return from_strings("" if gap else str(value) for value, gap in zip(values, values.isna(), strict=True))


def _describe(values: pd.Series, cells: Cells) -> Column:
    name, gaps = cells.name, int(values.isna().sum())
    kind = _KINDS.get(pd.api.types.infer_dtype(values, skipna=True), "category")
    if kind == "number":
        return Column(name, kind, "used", "numbers", gaps, numbers=(name,))
    if kind == "date":
        parts = varying_parts(parse_dates(cells, ()).seconds["day_first"])
        return Column(name, kind, "used", "dates", gaps, numbers=tuple(part_name(name, part) for part in parts))
    reason = "true or false" if kind == "boolean" else "categories"
    return Column(name, kind, "used", reason, gaps, levels=in_order(count_values(cells, [""])))
