"""Rows to predict, in batches."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
import pyarrow as pa

from firstfit.reading.frames import frame_features
from firstfit.reading.request import ReadOptions
from firstfit.table import Features, Schema


@dataclass(frozen=True)
class Batch:
    features: Features
    cells: pa.Table


def stream_rows(
    path: Path, schema: Schema, options: ReadOptions, batch_rows: int = 65_536
) -> Iterator[Batch]:
    """The file's rows in order."""
    for frame in pd.read_csv(path, dtype=str, chunksize=batch_rows):
        yield Batch(frame_features(frame, schema.columns), pa.Table.from_pandas(frame, preserve_index=False))
