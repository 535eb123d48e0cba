"""Generated and bundled data, written as CSV so that it is read like any other table."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from firstfit.data.generators import GENERATORS, Draw
from firstfit.files import write_csv

BUILTIN_TABLES = ("breast_cancer", "diabetes", "digits", "iris", "wine")
BUILTIN_TARGET = "target"
TRAIN_FILE = "data/train.csv"
VALIDATION_FILE = "data/validation.csv"
BUILTIN_FILE = "data/table.csv"


def write_generated(name: str, draw: Draw, path_for: Callable[[str], Path]) -> None:
    generator = GENERATORS[name]
    as_target = int if generator.task == "classification" else float
    for file, rows in zip((TRAIN_FILE, VALIDATION_FILE), generator.rows(draw), strict=True):
        write_csv(path_for(file), generator.columns, ([*row[:-1], as_target(row[-1])] for row in rows.tolist()))


def write_builtin(name: str, path: Path) -> None:
    from sklearn import datasets

    options: dict[str, Any] = {"scaled": False} if name == "diabetes" else {}
    bundle = getattr(datasets, f"load_{name}")(**options)
    target = bundle.target_names[bundle.target] if "target_names" in bundle else bundle.target
    rows = ([*row, value] for row, value in zip(bundle.data.tolist(), target.tolist(), strict=True))
    write_csv(path, [*map(str, bundle.feature_names), BUILTIN_TARGET], rows)
