"""Finding the line of names below any titles, and where the data begins."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from firstfit.errors import InputError
from firstfit.formats import count_of, quote_some
from firstfit.reading.gaps import NUMBER_GAPS
from firstfit.reading.names import name_key, numbered_name, unknown_column
from firstfit.reading.request import ReadOptions
from firstfit.reading.rows import SPACES, Grid

_NUMBER = re.compile(r"[-+−(]?[$€£¥]?\s?[.,]?\d[\d.,'\s]*(e[-+]?\d+)?\s?[$€£¥%)]?", re.IGNORECASE)


@dataclass(frozen=True)
class Sought:
    """What is known of a file before it is opened."""

    names: Sequence[str]
    """Columns that it should have. The line of names is the one that holds them."""
    purpose: str
    """Why the first of them is needed, for a message."""
    target: str
    layout: Sequence[str] = ()
    """For a file read after the training file: that one's columns, in order."""
    levels: frozenset[str] = frozenset()
    """Known categories. A last row that begins with one is no footer."""


@dataclass(frozen=True)
class Header:
    names: list[str]
    """As typed, one for each column."""
    skipped: int
    """The number of rows above the data."""
    notes: tuple[str, ...] = ()


def looks_numeric(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def clean_names(typed: Sequence[str]) -> tuple[list[str], frozenset[str]]:
    """The names, and which of them were made up for an empty heading."""
    names = [" ".join(unicodedata.normalize("NFC", name).strip(SPACES).split()) for name in typed]
    unnamed = frozenset(numbered_name(position) for position, name in enumerate(names) if not name)
    return [name or numbered_name(position) for position, name in enumerate(names)], unnamed


def find_header(grid: Grid, options: ReadOptions, sought: Sought) -> Header:
    stated = options.header
    if (number := options.header_line) is not None:
        if not 1 <= number <= len(grid.head) or not any(grid.head[number - 1]):
            raise InputError(f"{grid.source}: `read: header` is {number}, but that line holds no names.")
        return _checked(_named_at(grid, number - 1), grid, sought)
    line = _line_of_names(grid, sought)
    listed = stated if isinstance(stated, Sequence) else ()
    # Names given for one file must not turn the names of another into a row.
    if (stated is False or listed) and (line is None or not (sought.layout or listed)):
        return _checked(_without_names(grid, listed, sought), grid, sought)
    if line is not None and listed and not sought.layout and list(listed) != grid.head[line]:
        raise InputError(
            f"{grid.source} has names of its own on line {line + 1}, and `read: header` lists others. "
            "Remove that key, which is for a file without names."
        )
    if line is not None:
        return _named_at(grid, line)
    first = _first_full_line(grid)
    if stated is not True and _is_data(grid, first):
        if all(re.fullmatch(r"column_\d+", name) for name in sought.layout or [sought.target]):
            return _checked(_without_names(grid, (), sought), grid, sought)
        raise _no_names(grid, first, sought)
    return _checked(_named_at(grid, first), grid, sought)


def _checked(header: Header, grid: Grid, sought: Sought) -> Header:
    names, _ = clean_names(header.names)
    if sought.names and not set(map(name_key, names)) & set(map(name_key, sought.names)):
        raise unknown_column(sought.names[0], sought.purpose, names, grid.source)
    return header


def _filled(row: Sequence[str]) -> int:
    return sum(map(bool, row))


def _usual_width(rows: Sequence[list[str]]) -> int:
    widths = Counter(len(row) for row in rows if any(row))
    return max(widths, key=lambda width: (widths[width], width), default=0)


def _first_full_line(grid: Grid) -> int:
    """The first line that is no title: it has the table's width, and is not nearly empty."""
    width, fullest = _usual_width(grid.head), max(map(_filled, grid.head))
    full = (
        line
        for line, row in enumerate(grid.head)
        if _filled(row) > fullest / 2 or (grid.separator and len(row) == width and _filled(row) > 2)
    )
    return next(full, 0)


def _line_of_names(grid: Grid, sought: Sought) -> int | None:
    wanted, first_full = set(map(name_key, sought.names)), _first_full_line(grid)
    best, most = None, 0.0
    for line, row in enumerate(grid.head):
        # A title may mention a column, so a full line counts for more.
        hits = len(wanted.intersection(map(name_key, row)))
        if hits and hits + (line >= first_full) / 2 > most and not _is_value(grid, line, wanted, first_full):
            best, most = line, hits + (line >= first_full) / 2
        if most > len(wanted):
            break
    return best


def _is_value(grid: Grid, line: int, wanted: set[str], first_full: int) -> bool:
    """Whether the wanted name is really a value here, like `spam` in the column `spam`."""
    row = grid.head[line]
    if all(cell.isdecimal() or not cell for cell in row) and len(set(row)) == len(row) and line == first_full:
        return False  # pandas numbers the columns that have no names.
    if line <= first_full and not any(map(looks_numeric, row)):
        return False
    position = next(position for position, cell in enumerate(row) if name_key(cell) in wanted)
    others = (other for other in grid.head[first_full:] if other != row and len(other) > position)
    return any(other[position] == row[position] for other in others)


def _numeric_columns(rows: Sequence[list[str]], width: int) -> list[int]:
    rows = [row for row in rows if len(row) >= width][:10]
    columns = ([row[position] for row in rows if row[position] not in NUMBER_GAPS] for position in range(width))
    return [position for position, cells in enumerate(columns) if cells and all(map(looks_numeric, cells))]


def _is_data(grid: Grid, line: int) -> bool:
    """Whether the line has numbers wherever the lines below it do or, without numbers, their values."""
    row, below = grid.head[line], grid.head[line + 1 :]
    numeric = _numeric_columns(below or [row], len(row))
    if cells := [row[position] for position in numeric if row[position] not in NUMBER_GAPS]:
        return all(map(looks_numeric, cells))
    below = [other for other in below if len(other) == len(row) and other != row]
    recurring = [cell in column for cell, *column in zip(row, *below, strict=True) if cell]
    return 2 * sum(recurring) > len(recurring)


def _no_names(grid: Grid, line: int, sought: Sought) -> InputError:
    row = grid.head[line]
    last = numbered_name(len(row) - 1)
    remedy = (
        "Add a first line with the names that the training table has."
        if sought.layout
        else f"Name the target by its position (the last column is {last}), add a first line of names, "
        "or list them: `read: {header: [age, height, ...]}`."
    )
    return InputError(
        f"{grid.source} has no column {sought.names[0]!r}, and seems to have no header: line {line + 1} "
        f"holds data ({quote_some(row, 3)}). {remedy}"
    )


def _without_names(grid: Grid, stated: Sequence[str], sought: Sought) -> Header:
    width = _usual_width(grid.head)
    # A first row that is mostly gaps is no title, if it has a number.
    sparse = (line for line, row in enumerate(grid.head) if len(row) == width and any(map(looks_numeric, row)))
    first = min(_first_full_line(grid), next(sparse, len(grid.head)))
    rows = grid.head[first:]
    filled_width = max((position + 1 for row in rows for position, cell in enumerate(row) if cell), default=0)
    names = list(map(str, stated or sought.layout)) or [numbered_name(position) for position in range(width)]
    if sought.layout and width == len(names) - 1:
        names = [name for name in names if name_key(name) != name_key(sought.target)]
    if not min(width, filled_width) <= len(names) <= width:
        raise InputError(
            f"{grid.source}, line {first + 1}: {count_of(width, 'cell')}, but {len(names)} names for them "
            f"({quote_some(names, 3)}). Add a first line of names, or list them all under `read: header`."
        )
    return Header(names + [""] * (width - len(names)), first)


def _named_at(grid: Grid, line: int) -> Header:
    names, below = grid.head[line], grid.head[line + 1 :]
    if _has_row_names(names, below):
        names = ["", *names]
    if below and _is_units(below[0], below[1:]):
        units = quote_some([*filter(None, below[0])], 3)
        note = f"Line {line + 2} of {grid.source} was left out, as it seems to hold units ({units})."
        return Header(names, line + 2, (note,))
    return Header(names, line + 1)


def _has_row_names(names: list[str], below: list[list[str]]) -> bool:
    """R's `write.table` puts a name or a count before each row, and no heading above it."""
    rows = [row for row in below if any(row)]
    if len(names) < 2 or len(rows) < 3 or any(len(row) != len(names) + 1 for row in rows):
        return False
    firsts = [row[0] for row in rows]
    counts = firsts == [str(count + 1) for count in range(len(rows))]
    named = len(set(firsts)) == len(rows) and not any(map(looks_numeric, firsts))
    return (counts or named) and any(row[-1] for row in rows)


def _is_units(row: list[str], below: list[list[str]]) -> bool:
    if any(map(looks_numeric, row)):
        return False
    if len(row) > 1 and any(row) and not "".join(row).strip("-–—=:"):
        return True
    words = [row[position] for position in _numeric_columns(below, len(row)) if row[position] not in NUMBER_GAPS]
    marked = any(word[0] in "([" or word in ("%", "$", "€", "£", "¥") for word in words)
    return marked or (len(words) > 1 and not any(word[0].isdigit() for word in words))
