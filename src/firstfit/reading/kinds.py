"""Giving a column of the training file its type and its fate."""

import re
from dataclasses import dataclass, replace

import numpy as np
import pyarrow.compute as pc

from firstfit.arrays import Array, Bools
from firstfit.formats import count_of, quote, quote_some
from firstfit.reading.arrow import DIGITS, among, holds, is_numeric, matches, to_bools
from firstfit.reading.conventions import Conventions
from firstfit.reading.dates import Dates, are_timestamps, date_share, parse_dates, part_name, varying_parts
from firstfit.reading.features import date_features
from firstfit.reading.gaps import CATEGORY_GAPS, NUMBER_GAPS
from firstfit.reading.identifiers import is_free_text, named_as_identifier, numeric_identifier, text_identifier
from firstfit.reading.levels import count_values, encode, in_order, is_boolean, merge_spellings
from firstfit.reading.numbers import Numbers, parse_numbers, shared_unit
from firstfit.reading.rows import Cells, trim
from firstfit.table import GAP, Column, Fate, Finding, Kind

FEW_VALUES = 15


@dataclass(frozen=True)
class Described:
    """A column with what it gives to the features, and what there is to say about it."""

    column: Column
    values: tuple[Array, ...] = ()
    gap_marks: tuple[str, ...] = ()
    findings: tuple[Finding, ...] = ()
    notes: tuple[str, ...] = ()


def describe_column(
    cells: Cells, conventions: Conventions, *, keep: bool, categorical: bool, unnamed: bool
) -> Described:
    if categorical:
        return _describe_text(cells, conventions, keep=True, merge=not keep)
    parsed, unit = numbers_with_unit(cells, conventions)
    if not parsed.words.any():
        if _is_padded_code(cells, parsed):
            return _describe_text(cells, conventions, keep=keep, merge=False)
        return _describe_numbers(cells, parsed, unit, conventions, keep, unnamed)
    if (dates := as_dates(cells, conventions, keep)) is not None:
        return _describe_dates(cells, dates, conventions)
    if keep or not named_as_identifier(cells.name, len(cells.distinct.values), len(cells.values)):
        refuse_stray_words(cells, parsed, "list the column under `categorical` or `drop`")
    described = _describe_text(cells, conventions, keep=keep, merge=not keep)
    if described.column.fate == "used" and np.isfinite(parsed.values).sum() >= parsed.words.sum():
        message = (
            f"{quote(cells.name)} holds numbers but also {quote_some(cells.typed(parsed.words), 3)}, "
            "so its values were taken as categories, without their order. If those words mark gaps, list "
            "them under `read: missing`; if categories are right, list the column under `categorical`."
        )
        return replace(described, findings=(Finding("mixed_column", cells.name, message),))
    return described


def numbers_with_unit(cells: Cells, conventions: Conventions) -> tuple[Numbers, str]:
    """The column as numbers, without the unit if one follows them."""
    parsed = parse_numbers(cells, conventions.missing)
    if parsed.words.any() and len(cells.distinct.values) > FEW_VALUES and (unit := shared_unit(cells, parsed.words)):
        bare = parse_numbers(cells, conventions.missing, unit)
        if not bare.words.any() and parsed.words.sum() > np.isfinite(parsed.values).sum():
            return bare, unit
    return parsed, "%" if parsed.percent else ""


def refuse_stray_words(cells: Cells, parsed: Numbers, otherwise: str) -> None:
    """Stop at a column of numbers with a few words, which as categories would lose its meaning."""
    numbers = parsed.values[~np.isnan(parsed.values)]
    if not len(numbers):
        return
    words = int(parsed.words.sum())
    different_words = len(np.unique(cells.distinct.index[parsed.words]))
    if len(np.unique(numbers)) > FEW_VALUES:
        measured = (numbers != np.floor(numbers)).any()
        stray = words <= (1 if measured else 0.2) * len(numbers) or different_words <= 3
    else:
        stray = words <= max(0.01 * len(numbers), min(2, len(numbers) // 4))
    if stray:
        others = f" (nor {'is' if words == 2 else 'are'} {words - 1:,} more)" if words > 1 else ""
        raise cells.error(
            parsed.words,
            f"is not a number{others}, but {len(numbers):,} cells of the column are. Correct it; or, if it "
            f"marks a gap, list it under `read: {{missing: [...]}}`; or {otherwise}.",
        )


def as_dates(cells: Cells, conventions: Conventions, keep: bool) -> Dates | None:
    """The column as dates, if that is what it holds."""
    if not holds(cells.distinct.values, DIGITS):
        return None
    filled = int(cells.distinct.counts[~among(cells.distinct.values, NUMBER_GAPS.union(conventions.missing))].sum())
    if date_share(cells) * len(cells.values) < 0.5 * filled:
        return None
    parsed = parse_dates(cells, conventions.missing)
    if parsed.words.sum() > 0.2 * filled or (parsed.words.any() and parsed.clock_only):
        stamps = are_timestamps(cells)
        if not keep and stamps.sum() >= 0.8 * filled and (stamps & parsed.words).any():
            raise cells.error(
                stamps & parsed.words,
                "looks like a date and time, but its spelling is unknown, or its zone's name can mean several. "
                "Write it like 2024-01-31 09:30+01:00, or list the column under `categorical` or `drop`.",
            )
        return None
    if parsed.words.any():
        parsed = parse_dates(cells, conventions.missing, serials=True)
    if parsed.words.any():
        raise cells.error(
            parsed.words,
            "is not a date, but most cells of the column are. Correct it; or, if it marks a gap, list it "
            "under `read: {missing: [...]}`; or list the column under `categorical` or `drop`.",
        )
    return parsed


def gap_marks(cells: Cells, gaps: Bools) -> tuple[str, ...]:
    return tuple(filter(None, cells.typed(gaps)))


def _left_out(name: str, kind: Kind, fate: Fate, reason: str, gaps: Bools) -> Described:
    return Described(Column(name, kind, fate, reason, int(gaps.sum())))


def _constant(name: str, kind: Kind, different: int, gaps: Bools) -> Described | None:
    """A column of one value and gaps is not constant: a tick box is saved that way."""
    if different == 0:
        return _left_out(name, kind, "constant", "it has no values", gaps)
    if different == 1 and not gaps.any():
        return _left_out(name, kind, "constant", "every row has the same value", gaps)
    return None


def _is_padded_code(cells: Cells, parsed: Numbers) -> bool:
    """Whether the values are codes such as 01 or 02134, which repeat, and not amounts."""
    if is_numeric(cells.values) or parsed.shown or parsed.doubtful or not holds(cells.values, "0"):
        return False
    zeros = to_bools(pc.starts_with(trim(cells.values), "0")) & (parsed.values >= 1)
    if not zeros.any():
        return False
    text, known = cells.distinct.values, ~np.isnan(parsed.values)
    return bool(matches(text, r"\d+")[cells.distinct.index][known].all() and 2 * len(text) <= known.sum())


def _describe_numbers(
    cells: Cells, parsed: Numbers, unit: str, conventions: Conventions, keep: bool, unnamed: bool
) -> Described:
    name = cells.name
    values, decimal = conventions.numbers(cells, parsed)
    gaps = np.isnan(values)
    known = values[~gaps]
    different = np.unique(known)
    if constant := _constant(name, "number", len(different), gaps):
        return constant
    if not keep and (reason := numeric_identifier(name, different, len(known), unnamed)):
        return _left_out(name, "number", "identifier", reason, gaps)
    if not unit and different[0] >= -1 and different[-1] <= 1:
        unit = "share"
    column = Column(name, "number", "used", "numbers", int(gaps.sum()), (name,), spelling=decimal, unit=unit)
    notes = []
    if different[0] > 20_000 and different[-1] < 60_000 and re.search(r"(?i)(\b|_)date(\b|_)", name):
        notes.append(
            f"{quote(name)} was read as numbers. If they are a spreadsheet's serial numbers for dates, "
            "format them as dates to have the month and weekday used too."
        )
    return Described(column, (values,), gap_marks(cells, gaps), notes=tuple(notes))


def _describe_dates(cells: Cells, parsed: Dates, conventions: Conventions) -> Described:
    seconds, order = conventions.seconds(cells, parsed)
    gaps = np.isnan(seconds)
    if constant := _constant(cells.name, "date", len(np.unique(seconds[~gaps])), gaps):
        return constant
    parts = ["hour"] if parsed.clock_only else varying_parts(seconds)
    names = tuple(part_name(cells.name, part) for part in parts)
    reason = "times of day, as hours" if parsed.clock_only else f"dates, as {', '.join(parts)}"
    column = Column(cells.name, "date", "used", reason, int(gaps.sum()), names, spelling=order)
    return Described(column, tuple(date_features(column, seconds)), gap_marks(cells, gaps))


def _describe_text(cells: Cells, conventions: Conventions, *, keep: bool, merge: bool) -> Described:
    name, marks = cells.name, CATEGORY_GAPS.union(conventions.missing)
    filled = ~among(cells.distinct.values, marks)
    gaps = ~filled[cells.distinct.index]
    if not keep and is_free_text(cells.distinct, filled):
        return _left_out(name, "text", "free_text", "it holds phrases that seldom repeat", gaps)
    if not keep and (reason := text_identifier(name, cells.distinct, filled)):
        return _left_out(name, "text", "identifier", reason, gaps)
    levels, notes = find_levels(cells, marks, merge)
    codes = encode(cells, levels, marks)
    gaps = codes == GAP
    if constant := _constant(name, "category", len(levels), gaps):
        return constant
    kind: Kind = "boolean" if is_boolean(levels) else "category"
    reason = "true or false" if kind == "boolean" else f"categories, {count_of(len(levels), 'level')}"
    column = Column(name, kind, "used", reason, int(gaps.sum()), levels=levels)
    return Described(column, (codes,), gap_marks(cells, gaps), notes=notes)


def find_levels(cells: Cells, gaps: frozenset[str], merge: bool) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The column's levels in order, and a note if some had several spellings."""
    counts = count_values(cells, gaps)
    if not merge:
        return in_order(counts), ()
    spellings = merge_spellings(counts)
    levels = in_order(spellings)
    merged = [f"{quote_some(spellings[level], 2)} as {quote(level)}" for level in levels if spellings[level]]
    note = (
        f"In {quote(cells.name)}, spellings of one value were joined: {'; '.join(merged[:3])}. "
        "List the column under `keep` to hold them apart."
    )
    return levels, (note,) if merged else ()
