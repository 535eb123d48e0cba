"""Telling data rows from blank rows, repeated names and footers."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from firstfit.arrays import Bools
from firstfit.errors import InputError
from firstfit.formats import count_of, quote
from firstfit.reading.arrow import among, from_numpy, from_strings
from firstfit.reading.gaps import NUMBER_GAPS
from firstfit.reading.header import Header, Sought, clean_names, looks_numeric
from firstfit.reading.rows import Block, Grid, Rows, join_blocks, trim

_FOOTER_LINES = 20
_TOTAL = re.compile(r"(grand |sub)?(totals?|totale|sum|summe|gesamt|合计|合計|итого)( ?[:(].*)?", re.IGNORECASE)
_SUMMARY = re.compile(r"(total|mean|average|avg|median|std|sd)\b.*", re.IGNORECASE)
_REMARK = re.compile(r"(```|[#*©]|\(\d+ rows|(source|note|generated|exported|printed)s?\b).*", re.IGNORECASE)


def data_rows(grid: Grid, header: Header, sought: Sought) -> Iterator[Rows]:
    """The data rows in blocks, of which there is at least one. The last carries the notes."""
    names, unnamed = clean_names(header.names)
    held = Block([from_strings([])] * len(names), np.arange(0))
    rows = Rows(grid.source, names, held, grid.separator, unnamed)
    for block in _below_header(grid, header):
        # The end of the file is held back until it is known to be the end.
        if len(held) and (len(block) > _FOOTER_LINES or (len(block) and len(held) > 50 * _FOOTER_LINES)):
            yield replace(rows, block=_complete(held, header, grid))
            held = block
        elif len(block):
            held = join_blocks([held, block]) if len(held) else block
    end, notes = _footer_start(held, sought), grid.notes + header.notes
    if end < len(held):
        first = next(filter(None, held.row(end)), "")
        if first:
            notes += (f"{grid.source} ends in a footer, left out from line {held.lines[end]} ({quote(first)}).",)
        held = held.take(np.arange(end))
    yield replace(rows, block=_complete(held, header, grid), notes=notes)


def _below_header(grid: Grid, header: Header) -> Iterator[Block]:
    to_skip, width = header.skipped, len(header.names)
    for block in grid.blocks(width):
        skipped = min(to_skip, len(block))
        to_skip -= skipped
        if skipped:
            block = Block([column.slice(skipped) for column in block.columns], block.lines[skipped:], block.ragged)
        # In a lone column an empty line is a gap, and leaving it out would shift the rows below.
        unwanted = _rows_equal_to(block, [""] * width) if width > 1 else np.zeros(len(block), bool)
        if width > 1 and not all(map(looks_numeric, header.names)):
            unwanted |= _rows_equal_to(block, header.names)
        yield block.take(np.flatnonzero(~unwanted)) if unwanted.any() else block


def _rows_equal_to(block: Block, cells: list[str]) -> Bools:
    rows = np.arange(len(block))
    for column, cell in zip(block.columns, cells, strict=True):
        if not len(rows):
            break
        rows = rows[among(trim(column if len(rows) == len(block) else column.take(from_numpy(rows))), [cell])]
    equal = np.zeros(len(block), bool)
    equal[rows] = True
    return equal


def _complete(block: Block, header: Header, grid: Grid) -> Block:
    """The block, unless one of its rows has cells that cannot be matched with the names."""
    named = max(position + 1 for position, name in enumerate(header.names) if name)
    faults = [line for line, cells in block.ragged.items() if not named <= cells <= len(header.names)]
    for line in np.intersect1d(faults, block.lines)[:1] if faults else ():
        cells = block.ragged[line]
        remedy = (
            f"Put quotes around a value that holds {grid.separator!r}, or set `read: separator`."
            if cells > named
            else f"Write each gap as an empty cell between two {grid.separator!r}, or remove the line."
        )
        raise InputError(f"{grid.source}, line {line}: {count_of(cells, 'cell')} under {named} names. {remedy}")
    return block


def _footer_start(block: Block, sought: Sought) -> int:
    end = len(block)
    while end > 1 and _is_footer(block, end - 1, sought):
        end -= 1
    return end


def _is_footer(block: Block, row: int, sought: Sought) -> bool:
    cells = block.row(row)
    filled = [position for position, cell in enumerate(cells) if cell]
    if not filled:
        return True
    first, column = cells[filled[0]], block.columns[filled[0]]
    if len(block) - row > _FOOTER_LINES or first in NUMBER_GAPS or first in sought.levels or looks_numeric(first):
        return False
    if among(trim(column), [first]).sum() > 1:
        return False
    numbers = [cells[position] for position in filled[1:] if looks_numeric(cells[position])]
    under_numbers = looks_numeric(column[0].as_py().strip())
    if _TOTAL.fullmatch(first) or (
        _SUMMARY.fullmatch(first) and len(numbers) == len(filled) - 1 and (under_numbers or _loses_text(block, cells))
    ):
        return True
    cut_short = block.ragged.get(int(block.lines[row]), len(cells)) < len(cells)
    tail = block.lines[max(row - _FOOTER_LINES // 4, 0) : row + 1]
    after_blank = bool((np.diff(tail) > 1).any())
    if len(filled) == 1 and len(cells) > 1:
        return cut_short or after_blank or bool(_REMARK.match(first)) or (under_numbers and len(cells) > 2)
    sparse = cut_short or 2 * len(filled) <= len(cells)
    return first == "```" or (sparse and (bool(_REMARK.match(first)) or (after_blank and cut_short)))


def _loses_text(block: Block, cells: list[str]) -> bool:
    """Whether the row is empty under a column of words, as a row of means would be."""
    return any(above and not cell and not looks_numeric(above) for above, cell in zip(block.row(0), cells, strict=True))
