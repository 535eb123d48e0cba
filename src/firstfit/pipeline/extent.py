"""How much a table's file holds, judged from its start or its index. Jobs declare their memory before they read it."""

import zipfile
from dataclasses import dataclass
from pathlib import Path

from firstfit.reading.compression import compression_of

SAMPLE_BYTES = 2**22
# The least that a cell takes in a workbook's XML, and in the older binary format.
XLSX_CELL_BYTES = 24
XLS_CELL_BYTES = 6


@dataclass(frozen=True)
class Extent:
    size: float
    """In bytes, once decompressed."""
    rows: float
    columns: float


def extent_of(path: Path) -> Extent:
    """Nothing for a file that cannot be read: the job that reads it will say why."""
    try:
        if not path.is_file():
            return Extent(0, 0, 0)
        with path.open("rb") as file:
            start = file.read(SAMPLE_BYTES)
        size = path.stat().st_size
        if start.startswith(b"PAR1"):
            return _of_parquet(path)
        if start.startswith(b"PK\x03\x04"):
            with zipfile.ZipFile(path) as workbook:
                return _of_workbook(sum(member.file_size for member in workbook.infolist()), XLSX_CELL_BYTES)
        if start.startswith(b"\xd0\xcf\x11\xe0"):
            return _of_workbook(size, XLS_CELL_BYTES)
        if compression := compression_of(start):
            return _of_compressed(path, compression)
        return _of_text(start, size)
    except (OSError, ValueError, zipfile.BadZipFile):
        return Extent(0, 0, 0)


def _of_text(sample: bytes, size: float) -> Extent:
    lines = max(sample.count(b"\n"), sample.count(b"\r"), 1)
    separators = max(map(sample.count, (b",", b";", b"\t", b"|")))
    if separators < lines / 2:
        separators = sample.count(b" ")
    return Extent(size, lines * size / max(len(sample), 1), separators / lines + 1)


def _of_compressed(path: Path, compression: str) -> Extent:
    import pyarrow as pa

    with pa.OSFile(str(path)) as file, pa.CompressedInputStream(file, compression) as stream:
        sample = stream.read(4 * SAMPLE_BYTES)
        return _of_text(sample, len(sample) * file.size() / file.tell())


def _of_parquet(path: Path) -> Extent:
    from pyarrow.parquet import read_metadata

    stored = read_metadata(path)
    size = sum(stored.row_group(group).total_byte_size for group in range(stored.num_row_groups))
    # Repeated values are stored once, and take their full size when read.
    return Extent(max(size, 16 * stored.num_rows * stored.num_columns), stored.num_rows, stored.num_columns)


def _of_workbook(size: int, cell_bytes: int) -> Extent:
    """A workbook's index tells no shape, so this takes it for a narrow table, which costs most per cell."""
    return Extent(size, size / cell_bytes / 2, 2)
