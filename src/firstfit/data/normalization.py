"""The encoder of each fold and of all training rows, and the outline that the sweeps are planned from."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from firstfit.arrays import Floats
from firstfit.data.dataset import Dataset
from firstfit.data.encoder import Encoder, Scaling
from firstfit.errors import InputError
from firstfit.files import read_json, write_json
from firstfit.limits import MAX_CELLS

ENCODERS_FILE = "prepared/normalization.json"
OUTLINE_FILE = "prepared/outline.json"
FINAL = "final"


@dataclass(frozen=True)
class Outline:
    """All that planning needs to know of the data."""

    source: str
    rows: int
    validation_rows: int
    columns: int
    labels: list[str]
    class_counts: list[int]
    folds: int
    fewest_fold_rows: int
    """The fewest rows that any fold fits on."""
    gamma_scale: float

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(**read_json(folder / OUTLINE_FILE))


def fold_name(fold: int) -> str:
    return f"fold{fold}"


def gamma_scale(x: Floats) -> float:
    """scikit-learn's gamma="scale", rounded so that rounding noise never shows in a grid."""
    variance = x.var()
    return float(f"{1 / (x.shape[1] * variance):.12g}") if variance else 1.0


def outline_of(dataset: Dataset, encoder: Encoder) -> Outline:
    source = dataset.files[0].name
    rows = len(dataset.train)
    if (rows + len(dataset.validation)) * encoder.width > MAX_CELLS:
        raise InputError(
            f"{source}: its categories encode to {encoder.width:,} columns, which passes the limit of "
            f"{MAX_CELLS:,} cells. Leave columns out with `drop`, or use fewer rows."
        )
    return Outline(
        source=source,
        rows=rows,
        validation_rows=len(dataset.validation),
        columns=encoder.width,
        labels=list(dataset.schema.labels[: dataset.classes]),
        class_counts=dataset.class_counts.tolist(),
        folds=dataset.fold_count,
        fewest_fold_rows=min(len(dataset.fold_rows(fold)[0]) for fold in range(1, dataset.fold_count + 1)),
        gamma_scale=gamma_scale(encoder.transform(dataset.train.features)),
    )


def write_normalization(dataset: Dataset, scaling: Scaling, path_for: Callable[[str], Path]) -> None:
    features = dataset.train.features
    encoders = {FINAL: Encoder.fit(features, scaling)}
    write_json(path_for(OUTLINE_FILE), asdict(outline_of(dataset, encoders[FINAL])))
    for fold in range(1, dataset.fold_count + 1):
        encoders[fold_name(fold)] = Encoder.fit(features.take(dataset.fold_rows(fold)[0]), scaling)
    stored = {name: asdict(encoder) for name, encoder in encoders.items()}
    write_json(path_for(ENCODERS_FILE), {"numbers": dataset.schema.number_names, "encoders": stored})


def load_encoders(folder: Path) -> dict[str, Encoder]:
    stored = read_json(folder / ENCODERS_FILE)["encoders"]
    return {name: Encoder.from_json(encoder) for name, encoder in stored.items()}
