"""One of the chapters' datasets, with the fits that the workflow made on it.

The sweeps are found by their plan and not through tuning.json, which changes with any family's grid.
So a new k leaves the second chapter's computations cached.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from firstfit.arrays import Array, Floats
from firstfit.data.dataset import Dataset
from firstfit.data.encoder import Encoder
from firstfit.data.normalization import FINAL, fold_name, load_encoders
from firstfit.families.family import Options, Setting, Shape
from firstfit.families.table import family_named
from firstfit.fitting.plan import Part
from firstfit.fitting.sweep import Fitted, Sweep
from firstfit.scoring.metrics import score
from firstfit.scoring.outputs import Outputs
from firstfit.scoring.sweep_files import SweepFiles
from firstfit.table import Features

SPLITS = ("train", "validation")
# More points would hide each other and swell the page. Training rows are in random order, so the first are a sample.
DRAWN_POINTS = 500
GRID_STEPS = np.linspace(-3, 3, 121)


def as_features(x: Floats) -> Features:
    return Features(x, np.zeros((len(x), 0), np.int32))


def grid_points(axes: Floats) -> Floats:
    """(steps², 2) from (2, steps), in the order that reshapes to an image whose rows run along the first axis."""
    return np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, 2)


def as_images(values: Array) -> Array:
    return values.reshape(*values.shape[:-1], len(GRID_STEPS), len(GRID_STEPS))


def fit_classes(
    family: str, settings: Sequence[Setting], x: Floats, y: Array, options: Options | None = None
) -> Fitted:
    """Fit two classes of points other than a dataset's training rows."""
    sweep = Sweep(family_named(family), settings, options or {}, Shape(len(x), x.shape[1], classes=2), weighted=False)
    return sweep.fit(np.ascontiguousarray(x), y)


@dataclass(frozen=True)
class Study:
    folder: Path
    plan: Mapping[str, Any]
    """The `generator`, the `scaling`, and for each family in `sweeps` its settings, options and parts."""

    @cached_property
    def dataset(self) -> Dataset:
        return Dataset.load(self.folder)

    @cached_property
    def encoder(self) -> Encoder:
        return load_encoders(self.folder)[FINAL]

    def x(self, split: str = "train") -> Floats:
        """In the original units."""
        return getattr(self.dataset, split).features.numbers

    def y(self, split: str = "train") -> Array:
        return getattr(self.dataset, split).y

    def encode(self, x: Floats) -> Floats:
        return self.encoder.transform(as_features(x))

    def standardize(self, x: Floats) -> Floats:
        """Whatever scaling the dataset is fitted with."""
        return (x - self.x().mean(axis=0)) / self.x().std(axis=0)

    @cached_property
    def axes(self) -> Floats:
        """(2, steps): three standard deviations to either side of the training mean, in the original units."""
        return self.x().mean(axis=0)[:, None] + self.x().std(axis=0)[:, None] * GRID_STEPS

    @property
    def drawn(self) -> dict[str, Array]:
        return {"x": self.x()[:DRAWN_POINTS], "y": self.y()[:DRAWN_POINTS]}

    @property
    def facts(self) -> dict[str, Any]:
        """What the page says about the data."""
        return self.plan["generator"] | {"scaling": self.plan["scaling"], "drawn": len(self.drawn["y"])}

    def sweep(self, family: str) -> "StoredSweep":
        plan = self.plan["sweeps"][family]
        files = SweepFiles(self.folder, family, [Part(**part) for part in plan["parts"]])
        return StoredSweep(self, files, plan["settings"], plan["options"], plan["approximation"])


@dataclass(frozen=True)
class StoredSweep:
    study: Study
    files: SweepFiles
    settings: list[dict[str, float]]
    """Simplest first."""
    options: Options
    approximation: str | None

    def model(self, index: int) -> Fitted:
        fit, place = self.files.fit(index)
        classes = self.study.dataset.classes
        return Fitted(family_named(self.files.family), fit, classes, np.arange(classes)).keep(place)

    def predict(self, index: int, x: Floats) -> Array:
        """One setting's predictions for points in the original units."""
        return self.model(index).predict(self.study.encode(x)).values[0]

    def scores(self, metric: str, split: str) -> list[float]:
        """For each setting. `split` is `train`, `validation` or `cv`."""
        if split != "cv":
            return self._scores(metric, split, self.study.y(split))
        dataset = self.study.dataset
        by_fold = [
            self._scores(metric, fold_name(fold), self.study.y()[dataset.fold_rows(fold)[1]])
            for fold in range(1, dataset.fold_count + 1)
        ]
        return np.mean(by_fold, axis=0).tolist()

    def table(self, metric: str) -> list[dict[str, Any]]:
        """Each setting with its three scores."""
        scores = {f"{split}_{metric}": self.scores(metric, split) for split in ("train", "cv", "validation")}
        return [
            setting | {name: values[index] for name, values in scores.items()}
            for index, setting in enumerate(self.settings)
        ]

    def chosen(self, metric: str) -> int:
        """The setting with the lowest cross-validated loss, a tie going to the simpler."""
        losses = np.round(self.scores(metric, "cv"), 10)
        return int(np.argmin(np.where(self.files.converged(), losses, np.inf)))

    def _scores(self, metric: str, split: str, truth: Array) -> list[float]:
        return [score(metric, truth, Outputs(values)) for values in self.files.predictions(split).values]


def open_studies(results: Path, plans: Mapping[str, Any]) -> dict[str, Study]:
    return {name: Study(results / name, plan) for name, plan in plans.items()}
