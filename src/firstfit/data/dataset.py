"""A table with its split: what every later stage starts from."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

import numpy as np

from firstfit.arrays import Array, Floats, Ints
from firstfit.files import read_json, write_json
from firstfit.table import Features, Finding, Schema

DESCRIPTION_FILE = "prepared/dataset.json"
ARRAYS_FILE = "prepared/rows.npz"


@dataclass(frozen=True)
class Rows:
    """The training rows, in a seeded order that owes nothing to the file's, or the validation rows, in file order."""

    features: Features
    y: Array
    """The number to predict, or an index into `Schema.labels`."""
    positions: Ints
    """Each row's 0-based place among all data rows, the first file's before the validation file's."""
    groups: Ints | None
    times: Floats | None

    def __len__(self) -> int:
        return len(self.y)


@dataclass(frozen=True)
class InputFile:
    name: str
    rows: int
    sha256: str


@dataclass(frozen=True)
class Dataset:
    schema: Schema
    classes: int
    """The first so many labels occur in training and can be predicted. 0 for regression."""
    train: Rows
    validation: Rows
    folds: Ints
    """For each training row, the fold (from 1) in which it is scored; 0 for the first block of a split by time."""
    files: tuple[InputFile, ...]
    """The table, then the validation file if there is one."""
    findings: tuple[Finding, ...]
    notes: tuple[str, ...]

    @property
    def fold_count(self) -> int:
        return int(self.folds.max())

    @property
    def class_counts(self) -> Ints:
        return np.bincount(self.train.y, minlength=self.classes) if self.classes else np.zeros(0, int)

    @property
    def validation_row_numbers(self) -> Ints:
        """1-based among the data rows of the file that the validation rows come from."""
        return self.validation.positions + 1 - sum(file.rows for file in self.files[:-1])

    def fold_rows(self, fold: int, among_first: int | None = None) -> tuple[Ints, Ints]:
        """The indices of the training rows that a fold fits on, and of those that it scores."""
        folds = self.folds[:among_first]
        fitted = folds != fold if self.train.times is None else folds < fold
        return np.flatnonzero(fitted), np.flatnonzero(folds == fold)

    def save(self, description_path: Path, arrays_path: Path) -> None:
        description = {
            "schema": asdict(self.schema),
            "classes": self.classes,
            "files": [asdict(file) for file in self.files],
            "findings": [asdict(finding) for finding in self.findings],
            "notes": self.notes,
        }
        write_json(description_path, description)
        arrays = {"folds": self.folds}
        for split, rows in (("train", self.train), ("validation", self.validation)):
            parts = vars(rows) | vars(rows.features)
            arrays |= {f"{split}.{name}": part for name, part in parts.items() if isinstance(part, np.ndarray)}
        np.savez(arrays_path, allow_pickle=False, **arrays)

    @classmethod
    def load(cls, folder: Path) -> Self:
        description = read_json(folder / DESCRIPTION_FILE)
        with np.load(folder / ARRAYS_FILE) as arrays:
            train, validation = (
                Rows(
                    Features(arrays[f"{split}.numbers"], arrays[f"{split}.codes"]),
                    arrays[f"{split}.y"],
                    arrays[f"{split}.positions"],
                    arrays.get(f"{split}.groups"),
                    arrays.get(f"{split}.times"),
                )
                for split in ("train", "validation")
            )
            folds = arrays["folds"]
        return cls(
            Schema.from_json(description["schema"]),
            description["classes"],
            train,
            validation,
            folds,
            tuple(InputFile(**file) for file in description["files"]),
            tuple(Finding(**finding) for finding in description["findings"]),
            tuple(description["notes"]),
        )
