"""Reading rows by columns whose types are already decided."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from firstfit.arrays import Array, Floats
from firstfit.errors import InputError
from firstfit.formats import quote_some
from firstfit.reading.conventions import Conventions
from firstfit.reading.dates import PARTS, date_part, parse_dates, part_name
from firstfit.reading.gaps import CATEGORY_GAPS
from firstfit.reading.levels import TRUTHS, encode
from firstfit.reading.names import fold, locate, suggest
from firstfit.reading.numbers import parse_numbers, shared_unit
from firstfit.reading.request import ReadOptions
from firstfit.reading.rows import Cells, Rows
from firstfit.table import Column, Features

STRAY_REMEDY = "Correct it or, if it marks a gap, list it under `read: {missing: [...]}`."


def locate_columns(columns: Sequence[Column], needed: Sequence[str], rows: Rows) -> dict[str, int]:
    """Where these rows have each of the columns. A needed one that is absent is an error."""
    taken = {column.name for column in columns}.difference(needed)
    positions = locate(needed, ["" if name in taken else name for name in rows.names], rows.source)
    absent = [name for name in needed if name not in positions]
    if absent:
        spare = [name for name in rows.names if name not in taken and name not in positions]
        near = suggest(absent[0], spare)
        raise InputError(
            f"{rows.source} lacks the column{'s' * (len(absent) > 1)} {quote_some(absent, 10)}, which the "
            f"training table has. {near + ' ' if near.endswith('?') else ''}"
            "Add what is missing under the same name; its cells may be empty."
        )
    return positions


def later_conventions(columns: Sequence[Column], options: ReadOptions) -> Conventions:
    """For new rows, in which the training file's marks for a gap still hold."""
    missing = {*options.missing, *(mark for column in columns for mark in column.missing)}
    return Conventions(replace(options, missing=tuple(missing)), is_training_file=False)


def used_columns(columns: Sequence[Column]) -> list[Column]:
    return [column for column in columns if column.numbers or column.levels]


def read_features(
    rows: Rows, columns: Sequence[Column], positions: dict[str, int], conventions: Conventions
) -> Features:
    numbers: list[Array] = []
    codes: list[Array] = []
    category_gaps = CATEGORY_GAPS.union(conventions.missing)
    for column in used_columns(columns):
        cells = rows.cells(positions[column.name])
        if column.levels:
            codes.append(encode(cells, column.levels, category_gaps))
        elif column.kind == "date":
            numbers += date_features(column, read_seconds(cells, column, conventions))
        else:
            numbers.append(read_numbers(cells, column, conventions))
    return stack_features(numbers, codes, len(rows))


def stack_features(numbers: Sequence[Array], codes: Sequence[Array], rows: int) -> Features:
    def stack(columns: Sequence[Array], dtype: type) -> Array:
        stacked: Array = np.empty((rows, len(columns)), dtype)
        # A stretch of rows at a time stays in the processor's cache.
        step = max(2**17 // max(len(columns), 1), 1024)
        for start in range(0, rows if columns else 0, step):
            stacked[start : start + step] = np.array([column[start : start + step] for column in columns]).T
        return stacked

    return Features(stack(numbers, np.float64), stack(codes, np.int32))


def date_features(column: Column, seconds: Floats) -> list[Floats]:
    return [date_part(seconds, part) for part in PARTS if part_name(column.name, part) in column.numbers]


def read_seconds(cells: Cells, column: Column, conventions: Conventions) -> Floats:
    parsed = parse_dates(cells, conventions.missing, serials=True)
    if parsed.words.any():
        raise cells.error(parsed.words, f"is not a date, as the training table has here. {STRAY_REMEDY}")
    if parsed.clock_only and part_name(column.name, "days") in column.numbers:
        timed = ~np.isnan(parsed.seconds["day_first"]) & (np.abs(parsed.seconds["day_first"]) < 86_400)
        if timed.any():
            raise cells.error(timed, "is a time without a date. Add the date, as the training table has.")
    return conventions.seconds(cells, parsed, column.spelling)[0]


def read_numbers(cells: Cells, column: Column, conventions: Conventions) -> Floats:
    parsed = parse_numbers(cells, conventions.missing, "" if column.unit in ("%", "share") else column.unit)
    # The column `length (mm)` may have its unit in the cells too.
    if parsed.words.any() and (unit := shared_unit(cells, parsed.words)) in re.split(r"[ _()\[\]]", column.name):
        parsed = parse_numbers(cells, conventions.missing, unit)
    values, _ = conventions.numbers(cells, parsed, column.spelling)
    if parsed.words.any():
        # A spreadsheet may show a column of 0 and 1 as FALSE and TRUE.
        spelled = [fold(value) for value in cells.distinct.values.to_pylist()]
        truths = np.array([TRUTHS[word] if word in ("true", "false") else np.nan for word in spelled])
        values = np.where(parsed.words, truths[cells.distinct.index], values)
        if (stray := parsed.words & np.isnan(values)).any():
            raise cells.error(stray, f"is not a number, as the training table has here. {STRAY_REMEDY}")
    if parsed.percent and column.unit == "share":
        return values / 100
    if column.unit != "%" or parsed.percent or (np.abs(values) > 1).any():
        return values
    if (fractions := (np.abs(values) < 1) & (values != 0)).any():
        raise cells.error(
            fractions,
            "may be a share or a percentage, and the training table has percentages here. "
            "Write it with a percent sign, as text.",
        )
    return values
