"""Parquet files, whose columns come with names."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet

from firstfit.errors import InputError
from firstfit.reading.arrow import plain
from firstfit.reading.header import clean_names
from firstfit.reading.rows import Block, Rows
from firstfit.reading.size import check_bytes, check_shape

_BLOCK_CELLS = 2**21


def parquet_rows(path: Path, limited: bool) -> Iterator[Rows]:
    """The rows in blocks, of which there is at least one."""
    try:
        with pyarrow.parquet.ParquetFile(path, buffer_size=2**16, pre_buffer=False) as file:
            names, unnamed = clean_names(file.schema_arrow.names)
            stored = file.metadata
            check_shape(str(path), stored.num_rows if limited else 0, len(names))
            if limited:
                groups = map(stored.row_group, range(stored.num_row_groups))
                check_bytes(str(path), sum(group.total_byte_size for group in groups))
            if not stored.num_rows:
                columns = [plain(pa.nulls(0, field.type)) for field in file.schema_arrow]
                yield Rows(str(path), names, Block(columns, np.arange(0)), None, unnamed)
            line = size = 0
            for batch in file.iter_batches(max(_BLOCK_CELLS // max(len(names), 32), 200)):
                block = Block(list(map(plain, batch.columns)), np.arange(len(batch)) + line + 1)
                line += len(batch)
                if limited:
                    # Repeated values are stored once, so the file's own count can fall far short.
                    size += sum(column.get_total_buffer_size() for column in block.columns)
                    check_bytes(str(path), size)
                yield Rows(str(path), names, block, None, unnamed)
    except pa.ArrowException as error:
        raise InputError(f"{path} cannot be read as Parquet ({error}). Save or copy it again.") from error
