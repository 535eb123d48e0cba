"""CSV and its kin, as blocks of text cells."""

import codecs
import csv
import io
import weakref
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from firstfit.arrays import Ints
from firstfit.errors import InputError
from firstfit.reading.arrow import TEXT, from_strings, holds, matches, to_numpy
from firstfit.reading.request import ReadOptions
from firstfit.reading.rows import HEAD_LINES, SPACES, Block, Grid, join_blocks, read_head
from firstfit.reading.text_file import find_encoding, find_separator, open_bytes, read_start

_START_CHARACTERS = 2**17
_WIDE_START_CHARACTERS = 2**23
_BLOCK_BYTES = 2**21
_MAX_BLOCK_BYTES = 2**25
_SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}


def open_delimited(path: Path, options: ReadOptions) -> Grid:
    encoding = find_encoding(path, options.encoding)
    start = _whole_lines(path, encoding)
    if not start.strip(SPACES):
        raise InputError(f"{path} is empty. Save the table again, with a line of names and then its rows.")
    if start[:1000].count("\0") > 100 or any(character in start[:1000] for character in "\1\2\3\4\5"):
        raise InputError(
            f"{path} is not a table in a known format. Save it as CSV, Excel or Parquet. "
            "If it is text, name its encoding: `read: {encoding: utf-16-le}`."
        )
    separator = _SEPARATOR_NAMES.get(options.separator or "", options.separator) or find_separator(start)
    if len(separator) != 1 or not separator.isascii() or separator in '"\r\n':
        raise InputError(f"{path}: `read: separator` is {separator!r}. Give one character, such as ';'.")
    head = read_head(_split(start, separator), options)
    # A block costs a call per column, so a wide file gets larger ones.
    line_length = len(start) // (max(start.count("\n"), start.count("\r")) + 1)
    block_bytes = min(max(_BLOCK_BYTES, 256 * line_length), _MAX_BLOCK_BYTES)
    note = f"{path.name} was read as {encoding}. If its letters look wrong, set `read: encoding`."
    guessed = not encoding.startswith("utf") and not options.encoding
    blocks = partial(_blocks, path, encoding, separator, block_bytes)
    return Grid(str(path), head, separator, blocks, (note,) if guessed else ())


def _whole_lines(path: Path, encoding: str) -> str:
    """The start of the file, without a line cut short."""
    for characters in (_START_CHARACTERS, _WIDE_START_CHARACTERS):
        start = read_start(path, encoding, characters)
        if len(start) < characters - 1:
            return start
        if max(start.count("\n"), start.count("\r")) > HEAD_LINES:
            break
    return start[: max(start.rfind("\n"), start.rfind("\r")) + 1] or start


def _split(text: str, separator: str) -> Iterator[list[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), _MAX_BLOCK_BYTES))
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def _blocks(path: Path, encoding: str, separator: str, block_bytes: int, width: int) -> Iterator[Block]:
    """Arrow sets aside each line that has another number of cells. They are put back in their places."""
    aside: deque[tuple[int, str]] = deque()
    last_line = broken_lines = 0
    for columns in _regular_rows(path, encoding, separator, width, block_bytes, aside):
        end, irregular = last_line + len(columns[0]), []
        while aside and aside[0][0] <= end + 1:
            irregular.append(aside.popleft())
            end += 1
        block = Block(columns, np.arange(last_line + 1, end + 1))
        if irregular:
            block = _with_irregular(block, irregular, separator)
        last_line = end
        breaks = _line_breaks(block, broken_lines, str(path), separator)
        lines = block.lines + broken_lines + np.cumsum(breaks) - breaks
        broken_lines += int(breaks.sum())
        ragged = {int(lines[line - block.lines[0]]): cells for line, cells in block.ragged.items()}
        yield replace(block, lines=lines, ragged=ragged)


def _regular_rows(
    path: Path, encoding: str, separator: str, width: int, block_bytes: int, aside: deque[tuple[int, str]]
) -> Iterator[list[pa.Array]]:
    released: SimpleQueue[object] = SimpleQueue()
    watched: list[weakref.ref[Any]] = []

    def lend(callback: Callable[..., object]) -> Callable[..., object]:
        watched.append(weakref.ref(callback, released.put))
        return callback

    try:
        for batch in _open_reader(path, encoding, separator, width, block_bytes, aside, lend):
            yield batch.columns
    except (pa.ArrowInvalid, UnicodeError) as error:
        if "straddl" in str(error):
            raise InputError(
                f"{path} has a row of over {block_bytes // 2**20} MiB. Look for a quotation mark that is "
                "never closed, or save the table as Parquet."
            ) from error
        raise InputError(
            f"{path} is not all text in {encoding} ({str(error)[:200]}). Save it again as UTF-8, "
            "or name its encoding: `read: {encoding: cp1252}`."
        ) from error
    finally:
        # Arrow may let go of a callback on a thread of its own, which aborts the process if Python is exiting.
        with suppress(Empty):
            for _ in watched:
                released.get(timeout=1)
    # Lines set aside after the last regular one still need a block to join.
    yield [from_strings([])] * width


def _open_reader(
    path: Path,
    encoding: str,
    separator: str,
    width: int,
    block_bytes: int,
    aside: deque[tuple[int, str]],
    lend: Callable[[Callable[..., object]], Callable[..., object]],
) -> pyarrow.csv.CSVStreamingReader:
    """`lend` is shown each callback that Arrow is given."""

    def set_aside(row: pyarrow.csv.InvalidRow) -> str:
        aside.append((row.number, row.text))
        return "skip"

    stream, names = open_bytes(path), [str(position) for position in range(width)]
    if encoding != "utf-8":
        decoder = codecs.getincrementaldecoder(encoding)()
        stream = pa.TransformInputStream(stream, lend(lambda data: decoder.decode(bytes(data), not data).encode()))
    return pyarrow.csv.open_csv(
        stream,
        pyarrow.csv.ReadOptions(use_threads=False, block_size=block_bytes, column_names=names),
        pyarrow.csv.ParseOptions(
            delimiter=separator, newlines_in_values=True, ignore_empty_lines=False, invalid_row_handler=lend(set_aside)
        ),
        pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, TEXT)),
    )


def _with_irregular(block: Block, irregular: list[tuple[int, str]], separator: str) -> Block:
    width = len(block.columns)
    rows, ragged = [], {}
    for line, text in irregular:
        cells = [cell.strip(SPACES) for cell in next(_split(text.strip(" "), separator), [])]
        if width == 1 and any(cells[1:]):
            cells = [text]  # A lone column needs no quotes around a decimal comma.
        elif len(cells) < width and text.startswith("#"):
            cells = []
        elif any(cells[width:]) or len(cells) < width:
            ragged[line] = len(cells)
        rows.append((cells + [""] * width)[:width])
    lines = np.array([line for line, _ in irregular])
    both = join_blocks(
        [
            Block(block.columns, np.setdiff1d(block.lines, lines, assume_unique=True)),
            Block([from_strings(column) for column in zip(*rows, strict=True)], lines, ragged),
        ]
    )
    return both.take(np.argsort(both.lines))


def _line_breaks(block: Block, earlier: int, source: str, separator: str) -> Ints:
    """The line breaks inside each row's cells. Refuses a cell that has swallowed the rows below it."""
    breaks = np.zeros(len(block), np.int64)
    width = len(block.columns)
    other = f"[^\\n\\x{ord(separator):02x}]*"
    whole_row = f"\\n(?:{other}\\x{ord(separator):02x}){{{min(width - 1, 100)}}}[^\\n]*"
    # With few columns, prose can look like rows. An open quote then shows by running to the file's end.
    swallowed_rows = f"[^\\n]*(?:{whole_row})+" + ("\\s*" if width > 4 else "\\n\\s*")
    for column in block.columns:
        if holds(column, "\n"):
            swallowed = matches(column, swallowed_rows)
            if swallowed.any():
                row = int(np.argmax(swallowed))
                raise InputError(
                    f"{source}, line {block.lines[row] + earlier + breaks[:row].sum()}: a quotation mark "
                    "opens a cell that runs on over the rows below. Close it or remove it."
                )
            breaks += to_numpy(pc.count_substring(column, "\n"))
    return breaks
