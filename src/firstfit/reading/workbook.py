"""Excel and OpenDocument sheets, as blocks of text cells."""

import re
import zipfile
from collections.abc import Callable, Iterator
from datetime import timedelta
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from firstfit import limits
from firstfit.errors import InputError
from firstfit.formats import quote
from firstfit.reading.arrow import from_strings
from firstfit.reading.names import fold, suggest
from firstfit.reading.request import ReadOptions
from firstfit.reading.rows import Block, Grid, read_head
from firstfit.reading.size import check_bytes

_FILLED_CELL = re.compile(rb'<c r="([A-Z]+)(\d+)"[^>/]*>')
_CONTINENTAL = re.compile(r"^\W*\d[\d. \xa0]*(,\d+|\.\d{3}\.\d{3})\D{0,4}$")
_BLOCK_CELLS = 2**20
# A sheet is loaded whole, empty cells included, at some ten times the cost of a cell of text.
_SHEET_SHARE = 10


def open_sheets(path: Path, options: ReadOptions) -> Iterator[Grid]:
    """The stated sheet, or else each sheet that holds something, loaded as it is asked for."""
    try:
        if zipfile.is_zipfile(path):
            _check_archive(path)
        with path.open("rb") as file:
            workbook = CalamineWorkbook.from_filelike(file)
        names = workbook.sheet_names
        for name in names if options.sheet is None else [_stated_sheet(path, names, options.sheet)]:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
            if sheet.start is None:
                continue
            source, notes = str(path), []
            if len(names) > 1:
                source = f"{path}, sheet {quote(name)}"
                notes.append(f"Read the sheet {quote(name)} of {path.name}. `read: sheet` chooses another.")
            lines = partial(_lines, sheet, options.decimal == "," or _has_commas_in_numbers(sheet))
            yield Grid(source, read_head(lines(), options), None, partial(_blocks, lines), tuple(notes))
    except (CalamineError, zipfile.BadZipFile) as error:
        raise InputError(
            f"{path} cannot be opened as a workbook ({error}). Save it again without a password or, "
            "if it is an archive, unpack it."
        ) from error


def _stated_sheet(path: Path, names: list[str], stated: str | int) -> str:
    for name in names:
        if fold(name) == fold(str(stated)):
            return name
    if str(stated).isdecimal() and 1 <= int(stated) <= len(names):
        return names[int(stated) - 1]
    raise InputError(f"{path} has no sheet {stated!r} (`read: sheet`). {suggest(str(stated), names, 'sheets')}")


def _check_archive(path: Path) -> None:
    with zipfile.ZipFile(path) as archive:
        check_bytes(str(path), sum(member.file_size for member in archive.infolist()))
        for member in archive.namelist():
            if member.startswith("xl/worksheets/") and member.endswith(".xml"):
                _check_extent(path, archive, member)


def _check_extent(path: Path, archive: zipfile.ZipFile, member: str) -> None:
    """One stray cell in a far corner would make the library allocate every cell up to it."""
    limit, last_column = limits.MAX_CELLS // _SHEET_SHARE, b"A"
    with archive.open(member) as sheet:
        while chunk := sheet.read(2**20):
            if cells := _FILLED_CELL.findall(chunk):
                letters = {last_column, *(column for column, _ in cells)}
                last_column = max(letters, key=lambda column: (len(column), column))
                columns = sum((letter - 64) * 26**power for power, letter in enumerate(last_column[::-1]))
                if columns * int(cells[-1][1]) > limit:
                    raise InputError(
                        f"{path} has a sheet that reaches {(last_column + cells[-1][1]).decode()}, past the "
                        f"limit of {limit:,} cells for a workbook. Delete stray cells, or save it as CSV."
                    )


def _has_commas_in_numbers(sheet: CalamineSheet) -> bool:
    """Whether some number is stored as text in the continental way, so that 1.234 as text may be 1234."""
    texts = (cell for row in sheet.iter_rows() for cell in row if type(cell) is str)
    return any(map(_CONTINENTAL.search, texts))


def _lines(sheet: CalamineSheet, continental: bool) -> Iterator[list[str]]:
    def as_typed(cell: object) -> str:
        if isinstance(cell, timedelta):
            cell = cell.total_seconds()
        if isinstance(cell, float):
            text = repr(cell).removesuffix(".0")
            # A fourth decimal keeps a true number from looking like text with a thousands point.
            return text + "0" if continental and text[-4:-3] == "." and "e" not in text else text
        return str(cell).upper() if isinstance(cell, bool) else str(cell)

    return (list(map(as_typed, row)) for row in sheet.iter_rows())


def _blocks(lines: Callable[[], Iterator[list[str]]], width: int) -> Iterator[Block]:
    rows, line = lines(), 1
    while some := list(islice(rows, _BLOCK_CELLS // width + 1)):
        columns = [from_strings(column) for column in zip(*some, strict=True)]
        yield Block(columns, np.arange(line, line + len(some)))
        line += len(some)
