"""From a path to data rows under their names, whatever the format."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import pyarrow as pa

from firstfit.errors import InputError
from firstfit.reading.body import data_rows
from firstfit.reading.header import Header, Sought, clean_names, find_header
from firstfit.reading.names import name_key
from firstfit.reading.request import ReadOptions
from firstfit.reading.rows import Grid, Rows, join_blocks
from firstfit.reading.size import check_shape

_PARQUET = b"PAR1"
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_whole(path: Path, options: ReadOptions, sought: Sought) -> Rows:
    """All the rows of a file that is within the limits."""
    parts = list(read_blocks(path, options, sought, limited=True))
    # Left in chunks, the text is copied one column at a time, as each is read.
    rows = replace(parts[-1], block=join_blocks([part.block for part in parts], pa.chunked_array))
    if not len(rows):
        raise InputError(f"{rows.source} has names but no rows. Save the table again with its data.")
    return rows


def read_blocks(path: Path, options: ReadOptions, sought: Sought, limited: bool = False) -> Iterator[Rows]:
    """The rows in blocks of bounded size, of which there is at least one."""
    # Each format's libraries are imported only for a file of that format.
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"{path} is a folder or a pipe. Give the path of a CSV, Excel or Parquet file.")
        with path.open("rb") as file:
            magic = file.read(4)
        if magic == _PARQUET:
            from firstfit.reading.parquet import parquet_rows

            yield from parquet_rows(path, limited)
            return
        grid, header = _find_table(path, magic in _WORKBOOKS, options, sought)
        check_shape(grid.source, 0, len(header.names))
        if limited and grid.separator:
            from firstfit.reading.text_file import check_size

            check_size(path, len(header.names))
        yield from data_rows(grid, header, sought)
    except FileNotFoundError:
        raise InputError(f"{path} does not exist. Check the path and its spelling.") from None
    except OSError as error:
        raise InputError(
            f"{path} cannot be read ({error.strerror or error}). Check its permissions, or copy it again."
        ) from error


def _find_table(path: Path, is_workbook: bool, options: ReadOptions, sought: Sought) -> tuple[Grid, Header]:
    """The first sheet, or the first way to read the file, that has the sought names; failing that, most."""
    attempts = [options]
    if sought.layout:
        # The options were written for the training file, and this one may be saved otherwise.
        names = None if options.header_line else options.header
        attempts = [options, replace(options, header=names), ReadOptions(header=names)]
    wanted = set(map(name_key, sought.names))
    found: list[tuple[int, Grid, Header]] = []
    errors: list[InputError] = []
    for attempt in (attempt for step, attempt in enumerate(attempts) if attempt not in attempts[:step]):
        for grid in _grids(path, is_workbook, attempt, errors):
            try:
                header = find_header(grid, attempt, sought)
            except InputError as error:
                errors.append(error)
                continue
            missing = len(wanted - set(map(name_key, clean_names(header.names)[0])))
            if not missing:
                return grid, header
            found.append((missing, grid, header))
    if found:
        return min(found, key=lambda candidate: candidate[0])[1:]
    raise (errors[-1 if sought.layout else 0] if errors else InputError(f"{path} is empty. Save the table again."))


def _grids(path: Path, is_workbook: bool, options: ReadOptions, errors: list[InputError]) -> Iterator[Grid]:
    try:
        if is_workbook:
            from firstfit.reading.workbook import open_sheets

            yield from open_sheets(path, options)
        else:
            from firstfit.reading.delimited import open_delimited

            yield (grid := open_delimited(path, options))
            # Spaces come last, since a lone column may hold them too.
            if not options.separator and 2 * sum(len(row) <= 1 for row in grid.head) >= len(grid.head):
                spaced = open_delimited(path, replace(options, separator=" "))
                if 2 * sum(len(row) > 1 for row in spaced.head) >= len(spaced.head):
                    yield spaced
    except InputError as error:
        errors.append(error)
