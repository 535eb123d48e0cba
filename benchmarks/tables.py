"""The tables that the contestants are given: bundled, generated or the user's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn import datasets

from firstfit.arrays import Array, Floats
from firstfit.families.table import family_named

TARGET = "target"


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    frame: pd.DataFrame
    """In random order, with the column `TARGET`."""

    @property
    def classification(self) -> bool:
        y = self.frame[TARGET]
        return not pd.api.types.is_numeric_dtype(y) or (y.nunique() <= 15 and bool((y % 1 == 0).all()))

    @property
    def task(self) -> str:
        return "classification" if self.classification else "regression"

    def suited(self, families: Sequence[str]) -> list[str]:
        return [name for name in families if self.task in family_named(name).tasks]

    @property
    def label(self) -> str:
        return f"{self.name} ({len(self.frame):,} × {self.frame.shape[1] - 1:,})"

    def arrays(self) -> tuple[Floats, Array]:
        """The columns as numbers without gaps, and the target."""
        x, y = pd.get_dummies(self.frame.drop(columns=TARGET), dtype=float), self.frame[TARGET]
        numbers = np.ascontiguousarray(x.fillna(x.median()), float)
        return numbers, pd.factorize(y, sort=True)[0] if self.classification else y.to_numpy(float)


def read(argument: str, rows: int) -> Table:
    """From FILE:TARGET, where the file is a clean CSV."""
    file, _, target = argument.rpartition(":")
    frame = pd.read_csv(file).dropna(subset=target).rename(columns={target: TARGET})
    return Table(Path(file).stem, frame.sample(frac=1, random_state=0, ignore_index=True)[:rows])


def built_in(name: str, rows: int) -> Table:
    return Table(name, BUILT_IN[name](rows))


def _frame(x: Floats, y: Array) -> pd.DataFrame:
    return pd.DataFrame(x.round(5)).add_prefix("x").assign(**{TARGET: y})


def _breast_cancer(rows: int) -> pd.DataFrame:
    return _frame(*datasets.load_breast_cancer(return_X_y=True)).sample(frac=1, random_state=0)[:rows]


def _clusters(rows: int, columns: int, classes: int, distance: float, noise: float) -> pd.DataFrame:
    x, y = datasets.make_classification(
        rows,
        columns,
        n_informative=min(columns, 10),
        n_redundant=0,
        n_classes=classes,
        class_sep=distance,
        flip_y=noise,
        random_state=0,
    )
    return _frame(x, y)


def _one_hot(rows: int) -> pd.DataFrame:
    generator = np.random.default_rng(0)
    codes, effects = generator.integers(8, size=(12, rows)), generator.normal(size=(12, 8))
    amount = generator.normal(size=(rows, 1))
    signal = np.take_along_axis(effects, codes, axis=1).sum(axis=0) + amount[:, 0] + generator.normal(size=rows)
    categories = {f"c{index}": np.array(list("abcdefgh"))[column] for index, column in enumerate(codes)}
    return _frame(amount, (signal > np.median(signal)).astype(int)).assign(**categories)


def _smooth(rows: int, columns: int) -> pd.DataFrame:
    return _frame(*datasets.make_friedman1(rows, columns, noise=1, random_state=0))


BUILT_IN: dict[str, Callable[[int], pd.DataFrame]] = {
    "breast_cancer": _breast_cancer,
    "noisy": partial(_clusters, columns=20, classes=2, distance=1, noise=0.2),
    "separable": partial(_clusters, columns=3, classes=2, distance=4, noise=0),
    "many_classes": partial(_clusters, columns=16, classes=10, distance=2, noise=0.02),
    "one_hot": _one_hot,
    "wide": lambda rows: _clusters(min(rows, 200), 2000, classes=2, distance=3, noise=0),
    "smooth": partial(_smooth, columns=20),
    "wide_smooth": lambda rows: _smooth(min(rows, 200), 2000),
}
