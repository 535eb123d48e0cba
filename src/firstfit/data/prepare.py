"""From a dataset's configuration to its rows, read and split."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from firstfit.arrays import Array, Ints
from firstfit.data.dataset import Dataset, InputFile, Rows
from firstfit.data.order import columns_by_name, seeded_order
from firstfit.data.split import Units, assign_folds, hold_out, line_up
from firstfit.errors import InputError
from firstfit.files import digest_of
from firstfit.limits import MIN_TRAINING_ROWS
from firstfit.reading.labelled import read_table
from firstfit.reading.request import ReadOptions, Request
from firstfit.table import Table


def prepare(settings: Mapping[str, Any], folder: Path) -> Dataset:
    """Read and split. `settings` holds the dataset's keys and `seed`; relative paths start at `folder`."""
    validation = settings["validation"]
    paths = [folder / path for path in (settings["table"], validation) if isinstance(path, str)]
    # Taken first, so that a file that changes while it is read looks changed to the next run.
    digests = [_digest(path) for path in paths]
    request = Request(
        table=paths[0],
        validation=paths[1] if len(paths) == 2 else None,
        read=ReadOptions(**settings["read"]),
        **{key: settings[key] for key in ("target", "task", "drop", "keep", "categorical", "group", "time")},
    )
    table = read_table(request)
    counts = (table.first_file_rows, len(table.target) - table.first_file_rows)
    files = tuple(map(InputFile, _distinct_names(paths), counts, digests))
    share = None if request.validation else validation
    return split_table(table, files, share, settings["folds"], settings["seed"])


def split_table(table: Table, files: tuple[InputFile, ...], share: float | None, folds: int, seed: int) -> Dataset:
    """Hold out `share` of the rows or, if it is None, take the second file's."""
    source = files[0].name
    labelled = np.flatnonzero(~np.isnan(table.target))
    first_file, validation = np.split(labelled, [np.searchsorted(labelled, table.first_file_rows)])
    _require_training_rows(len(first_file), source)
    others = [key for key in (table.target, table.groups, table.times) if key is not None]
    keys = columns_by_name(table.features, table.schema) + others
    train = seeded_order(keys, first_file, np.random.default_rng(seed))
    if share is not None:
        held = hold_out(_units(table, train, source), share, _classes(table, train))
        train, validation = train[~held], np.sort(train[held])
        _require_training_rows(len(train), source)
    if not len(validation):
        raise InputError(
            f"{files[-1].name}: no row with a value of {table.schema.target!r} is left for validation. "
            "Give `validation` a larger share, or a file that has such rows."
        )
    if np.ptp(table.target[train]) == 0:
        raise InputError(
            f"{source}: the training rows hold only one value of {table.schema.target!r}, so there is nothing "
            "to learn. Add rows, or hold fewer out with `validation`."
        )

    row_folds = assign_folds(_units(table, train, source), folds)
    notes = table.notes
    if row_folds.max() < folds:
        notes += (f"The training rows allow only {row_folds.max()} folds, not {folds}.",)
    table, classes = _trained_labels_first(table, train)
    return Dataset(
        table.schema,
        classes,
        _rows(table, train),
        _rows(table, validation),
        row_folds,
        files,
        table.findings,
        notes,
    )


def _digest(path: Path) -> str:
    try:
        return digest_of(path)
    except OSError:
        # Reading names the cause.
        return ""


def _distinct_names(paths: list[Path]) -> list[str]:
    names = [path.name for path in paths]
    return names if len(set(names)) == len(set(paths)) else [str(path) for path in paths]


def _require_training_rows(count: int, source: str) -> None:
    if count < MIN_TRAINING_ROWS:
        raise InputError(
            f"{source}: too few rows: {count} would be left for training, and at least {MIN_TRAINING_ROWS} are "
            "needed. Add rows, or hold fewer out with `validation`."
        )


def _classes(table: Table, rows: Ints) -> Ints | None:
    return table.target[rows].astype(int) if table.schema.task == "classification" else None


def _units(table: Table, rows: Ints, source: str) -> Units:
    units = line_up(_classes(table, rows), _at(table.groups, rows), _at(table.times, rows), len(rows))
    if units.count < 2:
        key = "group" if table.times is None else "time"
        raise InputError(
            f"{source}: the `{key}` column has too few different values to make training rows, folds and "
            f"validation rows from. Name another column, or leave `{key}` out."
        )
    return units


def _trained_labels_first(table: Table, train: Ints) -> tuple[Table, int]:
    """Move labels that only validation rows have to the end, where they change nothing that is fitted."""
    if table.schema.task == "regression":
        return table, 0
    trained = np.unique(table.target[train]).astype(int)
    order = np.concatenate([trained, np.setdiff1d(np.arange(len(table.schema.labels)), trained)])
    schema = replace(table.schema, labels=tuple(table.schema.labels[index] for index in order))
    target = np.argsort(order)[np.nan_to_num(table.target).astype(int)]
    return replace(table, schema=schema, target=target), len(trained)


def _rows(table: Table, rows: Ints) -> Rows:
    return Rows(table.features.take(rows), table.target[rows], rows, _at(table.groups, rows), _at(table.times, rows))


def _at(column: Array | None, rows: Ints) -> Array | None:
    return None if column is None else column[rows]
