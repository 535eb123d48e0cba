"""Predicting a file of any length, a batch at a time, into CSV."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from firstfit.cores import available_cores
from firstfit.files import as_text
from firstfit.models.store import StoredModels
from firstfit.reading.names import name_key
from firstfit.reading.new_rows import stream_rows
from firstfit.reading.request import ReadOptions
from firstfit.scoring.outputs import Outputs
from firstfit.table import Schema

COPIED_FATES = ("identifier", "group")


@dataclass(frozen=True)
class Layout:
    with_input: bool
    """Copy all the input's columns, and not just its identifiers and groups."""
    verbatim: bool
    """Leave text that a spreadsheet would evaluate as it is."""


def write_new_predictions(
    stored: StoredModels, family: str | None, table: Path, read: ReadOptions, layout: Layout, output: BinaryIO
) -> Counter[str]:
    """Returns, by column, how many rows held a category that training did not have."""
    model, schema = stored.model(family), stored.schema
    own_names = ["prediction", *(f"probability_{label}" for label in stored.labels)]
    labels = _guarded(pa.array(stored.labels, pa.string()), layout)
    unseen: Counter[str] = Counter()
    done = 0
    for number, batch in enumerate(stream_rows(table, schema, read)):
        copied = _copied(batch.cells.column_names, schema, layout)
        if not number:
            names = _apart_from([batch.cells.column_names[index] for index in copied], ["row", *own_names])
            _write_header(["row", *names, *own_names], layout, output)
        if not (rows := len(batch.features)):
            continue
        columns = [pa.array(np.arange(done + 1, done + rows + 1))]
        columns += [_guarded(batch.cells.column(index).combine_chunks(), layout) for index in copied]
        _write_rows([*columns, *_answers(model.predict(batch.features, available_cores()), labels)], output)
        for column, levels, codes in zip(schema.categories, model.encoder.levels, batch.features.codes.T, strict=True):
            unseen[column.name] += int((levels.indicator_of(codes) < 0).sum())
        done += rows
    return unseen


def _copied(names: Sequence[str], schema: Schema, layout: Layout) -> list[int]:
    wanted = {name_key(column.name) for column in schema.columns if column.fate in COPIED_FATES}
    return [index for index, name in enumerate(names) if layout.with_input or name_key(name) in wanted]


def _apart_from(names: Sequence[str], taken: list[str]) -> list[str]:
    """An input column may itself be called `row` or `prediction`."""
    apart = []
    for name in names:
        while name in taken or name in apart:
            name = f"input_{name}"
        apart.append(name)
    return apart


def _answers(outputs: Outputs, labels: pa.Array) -> list[pa.Array]:
    if outputs.probabilities is None:
        return [pa.array(outputs.values)]
    return [labels.take(outputs.values), *map(pa.array, np.ascontiguousarray(outputs.probabilities.T))]


def _guarded(cells: pa.Array, layout: Layout) -> pa.Array:
    if layout.verbatim:
        return cells
    # A quick first look, so that a column of negative numbers is not gone through cell by cell.
    suspect = pc.fill_null(pc.match_substring_regex(cells, r"^'*\s*(=|[-+@].*[^\d.])"), False)
    guarded = pa.array([as_text(cell) for cell in cells.filter(suspect).to_pylist()], cells.type)
    return pc.replace_with_mask(cells, suspect, guarded)


def _write_header(names: list[str], layout: Layout, output: BinaryIO) -> None:
    cells = _guarded(pa.array(names), layout)
    _write_rows([cells.slice(index, 1) for index in range(len(names))], output)


def _write_rows(columns: list[pa.Array], output: BinaryIO) -> None:
    # Arrow quotes all text or none.
    text = (column for column in columns if pa.types.is_string(column.type) or pa.types.is_large_string(column.type))
    quote = any(pc.any(pc.match_substring_regex(column, '[",\r\n]')).as_py() for column in text)
    options = pyarrow.csv.WriteOptions(include_header=False, quoting_style="needed" if quote else "none")
    pyarrow.csv.write_csv(pa.table(columns, names=list(map(str, range(len(columns))))), output, options)
