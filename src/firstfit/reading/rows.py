"""A file's cells, before they have types."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from firstfit.arrays import Bools, Ints
from firstfit.errors import InputError
from firstfit.formats import quote
from firstfit.reading.arrow import from_numpy, holds, plain, to_numpy, to_text
from firstfit.reading.request import ReadOptions

HEAD_LINES = 100
"""How far down a file the names are looked for."""

_HEAD_CELLS = 20_000

SPACES = " \t\r\n\v\f\0\xa0\u2002\u2003\u2007\u2009\u200b\u200e\u200f\u202f\u3000\ufeff"


def trim(text: pa.Array) -> pa.Array:
    return pc.utf8_trim(text, SPACES)


@dataclass(frozen=True)
class Block:
    """Consecutive rows of a file."""

    columns: list[pa.Array]
    lines: Ints
    """The 1-based line of each row."""
    ragged: dict[int, int] = field(default_factory=dict)
    """The number of cells on each line that has too few or too many."""

    def __len__(self) -> int:
        return len(self.lines)

    def take(self, rows: Ints) -> "Block":
        indices = from_numpy(rows)
        return Block([column.take(indices) for column in self.columns], self.lines[rows], self.ragged)

    def row(self, row: int) -> list[str]:
        return [column[row].as_py().strip(SPACES) for column in self.columns]


def join_blocks(blocks: Sequence[Block], join: Callable[..., pa.Array] = pa.concat_arrays) -> Block:
    """`join` makes one column of its parts."""
    if len(blocks) == 1:
        return blocks[0]
    columns = [join(parts) for parts in zip(*(block.columns for block in blocks), strict=True)]
    ragged = {line: cells for block in blocks for line, cells in block.ragged.items()}
    return Block(columns, np.concatenate([block.lines for block in blocks]), ragged)


@dataclass(frozen=True)
class Grid:
    """A text file or a sheet whose names have yet to be found."""

    source: str
    """How messages name it."""
    head: list[list[str]]
    """Its first lines, trimmed."""
    separator: str | None
    """None if the format stores numbers as numbers."""
    blocks: Callable[[int], Iterator[Block]]
    """Reads every line, cut or padded to the given number of columns."""
    notes: tuple[str, ...] = ()


def read_head(lines: Iterable[list[str]], options: ReadOptions) -> list[list[str]]:
    """The first lines, trimmed: fewer of a wide table, and more if the names are said to be further down."""
    head, cells = [], 0
    for line in islice(lines, (options.header_line or 0) + HEAD_LINES):
        head.append([cell.strip(SPACES) for cell in line])
        cells += len(line)
        if cells > _HEAD_CELLS and len(head) > (options.header_line or 0) + 5:
            break
    return head


@dataclass(frozen=True)
class Distinct:
    """A column's different values, trimmed. Values that differed only in spaces appear once."""

    values: pa.Array
    index: Ints
    """Each row's position in `values`."""

    @cached_property
    def counts(self) -> Ints:
        return np.bincount(self.index, minlength=len(self.values))


@dataclass(frozen=True)
class Cells:
    """One column of some rows."""

    source: str
    name: str
    values: pa.Array
    """Text without nulls, or numbers if the format stores them."""
    lines: Ints
    line_word: str

    @cached_property
    def distinct(self) -> Distinct:
        typed = to_text(self.values).dictionary_encode()
        values = typed.dictionary
        if holds(values, '"'):
            # Arrow takes a quotation mark literally if a space stands between it and the separator.
            values = pc.replace_substring_regex(values, r'^ +"(.*)" *$', r"\1")
        trimmed = trim(values).dictionary_encode()
        return Distinct(trimmed.dictionary, to_numpy(trimmed.indices)[to_numpy(typed.indices)])

    def typed(self, rows: Bools) -> list[str]:
        """The different values in these rows, sorted."""
        if not rows.any():
            return []
        chosen = to_text(self.values.take(from_numpy(np.flatnonzero(rows)))).unique()
        return sorted(trim(chosen).unique().to_pylist())

    def error(self, rows: Bools, problem: str) -> InputError:
        """An error about the first of these rows. `problem` continues a sentence that its value begins."""
        row = int(np.argmax(rows))
        value = to_text(self.values.slice(row, 1))[0].as_py().strip(SPACES)
        place = f"{self.source}, {self.line_word} {self.lines[row]}, column {quote(self.name)}"
        return InputError(f"{place}: {quote(value) if value else 'the empty cell'} {problem}")


@dataclass(frozen=True)
class Rows:
    """Data rows under their names."""

    source: str
    names: Sequence[str]
    block: Block
    separator: str | None
    unnamed: frozenset[str] = frozenset()
    """The names given to columns whose heading is empty."""
    notes: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.block)

    def cells(self, position: int) -> Cells:
        line_word = "row" if self.separator is None else "line"
        values = plain(self.block.columns[position])
        return Cells(self.source, self.names[position], values, self.block.lines, line_word)
