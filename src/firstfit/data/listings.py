"""rows.csv and columns.csv: what became of each row and column of the input."""

import csv
from pathlib import Path

import numpy as np

from firstfit.data.dataset import Dataset
from firstfit.files import as_text, write_csv


def write_rows(dataset: Dataset, path: Path) -> None:
    total = sum(file.rows for file in dataset.files)
    splits = np.full(total, "unused", object)
    splits[dataset.train.positions] = "train"
    splits[dataset.validation.positions] = "validation"
    folds = np.full(total, "", object)
    folds[dataset.train.positions] = dataset.folds
    files = [name for file in dataset.files for name in [as_text(file.name)] * file.rows]
    numbers = [number for file in dataset.files for number in range(1, file.rows + 1)]
    # Not `write_csv`, whose look at every cell would take seconds on a million rows.
    with path.open("w", newline="", encoding="utf-8") as output:
        writer = csv.writer(output, lineterminator="\n")
        writer.writerow(["file", "row", "split", "fold"])
        writer.writerows(zip(files, numbers, splits, folds, strict=True))


def write_columns(dataset: Dataset, path: Path) -> None:
    write_csv(
        path,
        ["column", "kind", "fate", "reason", "gaps"],
        ([column.name, column.kind, column.fate, column.reason, column.gaps] for column in dataset.schema.columns),
    )
