"""The textbook's data. Each generator gives training and validation rows, the target in the last column."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import RandomState

from firstfit.arrays import Floats

CENTRES_PER_CLASS = 10
CURVE_RANGE = (-3.0, 3.0)


@dataclass(frozen=True)
class Draw:
    seed: int
    train: int
    validation: int
    spread: float
    """The standard deviation around a centre, or of the noise."""


@dataclass(frozen=True)
class Generator:
    columns: tuple[str, ...]
    task: str
    book: Draw
    rows: Callable[[Draw], tuple[Floats, Floats]]


def mixture_centres(random: RandomState) -> Floats:
    """(class, centre, axis): the first draws of the mixture's stream."""
    return np.eye(2)[:, None, :] + random.standard_normal((2, CENTRES_PER_CLASS, 2))


def mixture_points(random: RandomState, centres: Floats, count: int, spread: float) -> Floats:
    """(count, 3): x1, x2 and the class. One point at a time, because that order of draws gives the book's."""
    rows = np.empty((count, 3))
    rows[:, 2] = np.arange(count) >= count // 2
    for row in rows:
        row[:2] = centres[int(row[2]), random.randint(CENTRES_PER_CLASS)] + spread * random.standard_normal(2)
    random.shuffle(rows)
    return rows


def curve_truth(x: Floats) -> Floats:
    return np.sin(1.5 * x) + x / 3


def _mixture(draw: Draw) -> tuple[Floats, Floats]:
    random = RandomState(draw.seed)
    centres = mixture_centres(random)
    train = mixture_points(random, centres, draw.train, draw.spread)
    return train, mixture_points(random, centres, draw.validation, draw.spread)


def _blobs(draw: Draw) -> tuple[Floats, Floats]:
    from sklearn.datasets import make_blobs

    random = RandomState(draw.seed)
    *train, centres = make_blobs(
        draw.train, centers=2, cluster_std=draw.spread, random_state=random, return_centers=True
    )
    validation = make_blobs(draw.validation, centers=centres, cluster_std=draw.spread, random_state=random)
    return np.column_stack(train), np.column_stack(validation)


def _curve(draw: Draw) -> tuple[Floats, Floats]:
    random = RandomState(draw.seed)

    def points(count: int) -> Floats:
        x = random.uniform(*CURVE_RANGE, count)
        return np.column_stack([x, curve_truth(x) + draw.spread * random.standard_normal(count)])

    return points(draw.train), points(draw.validation)


_PLANE = ("x1", "x2", "y")

GENERATORS = {
    "mixture": Generator(_PLANE, "classification", Draw(2022, 200, 2000, 0.2**0.5), _mixture),
    "blobs_separable": Generator(_PLANE, "classification", Draw(0, 200, 2000, 0.5), _blobs),
    "blobs_overlapping": Generator(_PLANE, "classification", Draw(0, 50, 2000, 1.0), _blobs),
    "curve": Generator(("x", "y"), "regression", Draw(0, 60, 2000, 0.3), _curve),
}
