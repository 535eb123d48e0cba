"""Rows to predict, in batches, read by the training table's columns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pyarrow as pa

from firstfit.reading.arrow import to_text
from firstfit.reading.features import later_conventions, locate_columns, read_features, used_columns
from firstfit.reading.files import read_blocks
from firstfit.reading.header import Sought
from firstfit.reading.request import ReadOptions
from firstfit.reading.rows import Rows
from firstfit.table import Features, Schema


@dataclass(frozen=True)
class Batch:
    features: Features
    _rows: Rows
    _start: int

    @cached_property
    def cells(self) -> pa.Table:
        """All the input's columns as typed text, under the file's own names."""
        columns = (column.slice(self._start, len(self.features)) for column in self._rows.block.columns)
        text = [to_text(column).cast(pa.string()) for column in columns]
        return pa.Table.from_arrays(text, names=list(self._rows.names))


def sought_after(schema: Schema, needed: Sequence[str]) -> Sought:
    """What the training table tells of a later file."""
    layout = [column.name for column in schema.columns]
    levels = frozenset(schema.labels).union(*(column.levels for column in schema.columns))
    return Sought(needed, "the training table has it", schema.target, layout, levels)


def stream_rows(path: Path, schema: Schema, options: ReadOptions, batch_rows: int = 65_536) -> Iterator[Batch]:
    """The file's rows in order, at most `batch_rows` at a time. A file without rows gives one empty batch."""
    needed = [column.name for column in used_columns(schema.columns)]
    conventions = later_conventions(schema.columns, options)
    positions = None
    for rows in read_blocks(Path(path), options, sought_after(schema, needed)):
        positions = positions or locate_columns(schema.columns, needed, rows)
        conventions.read(rows)
        features = read_features(rows, schema.columns, positions, conventions)
        for start in range(0, max(len(rows), 1), batch_rows):
            yield Batch(features.take(slice(start, start + batch_rows)), rows, start)
