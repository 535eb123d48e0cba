"""What the three SVM families share: one classifier for each pair of classes, and their vote.

A pair's decision value is positive for its second class.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from firstfit.arrays import Array, Floats, Ints
from firstfit.cores import in_threads
from firstfit.families.family import DECISION_DECIMALS, Fit, Predictions, Shape, Training
from firstfit.solvers.kernels import blocks

CITATION = "Cortes, C. and Vapnik, V. (1995). Support-vector networks. Machine Learning 20, 273–297."
START_SECONDS = 0.6
"""The time to load Numba and the compiled solvers."""
_DECISIONS_MB = 32
"""The size of the decision values that are held at one time."""


@dataclass(frozen=True)
class Pair:
    """The two-class problem of a pair of classes."""

    number: int
    """Its place among `class_pairs`."""
    first: int
    second: int
    rows: Ints
    signed_weights: Floats
    """The class weight, negative for the first class."""

    def take(self, values: Floats) -> Floats:
        """The pair's rows of these, which two classes need not copy."""
        return values if len(self.rows) == len(values) else values.take(self.rows, axis=0)


def class_pairs(classes: int) -> list[tuple[int, int]]:
    return list(combinations(range(classes), 2))


def over_pairs(training: Training, solve: Callable[[Iterator[Pair]], None]) -> None:
    """Deal the pairs out to the training's threads, each of which calls `solve` once with its share."""
    weights = np.ones(training.classes) if training.class_weights is None else training.class_weights
    members = [np.flatnonzero(training.y == label) for label in range(training.classes)]
    numbered = list(enumerate(class_pairs(training.classes)))

    def share(thread: int) -> Iterator[Pair]:
        for number, (first, second) in numbered[thread :: training.threads]:
            rows = np.sort(np.concatenate([members[first], members[second]]))
            signed = np.where(training.y[rows] == second, float(weights[second]), -float(weights[first]))
            yield Pair(number, first, second, rows, signed)

    in_threads(solve, list(map(share, range(min(training.threads, len(numbered))))), training.threads)


def largest_pair(training: Training) -> int:
    return int(np.sort(np.bincount(training.y))[-2:].sum())


def vote(x: Floats, settings: int, classes: int, decide: Callable[[Floats], Floats]) -> Predictions:
    """Predict from `decide(rows)`, the (settings, pairs, rows) decision values, a block of rows at a time."""
    values = np.empty((settings, len(x)), np.intp)
    scores = np.empty((settings, len(x), classes), np.float32)
    size = max(16, min(2**14, _DECISIONS_MB * 2**20 // _decision_bytes(settings, classes)))
    for rows in blocks(len(x), size):
        with np.errstate(over="ignore", invalid="ignore"):
            decisions = decide(x[rows]).astype(np.float32)
        np.nan_to_num(decisions, copy=False, posinf=1e38, neginf=-1e38)
        values[:, rows], scores[:, rows] = _count_votes(decisions, classes)
    return Predictions(values, scores)


def _decision_bytes(settings: int, classes: int) -> int:
    return 8 * settings * math.comb(classes, 2)


def overhead_mb(shape: Shape, settings: int) -> float:
    """Small scratch arrays, and the predictions for all rows with the decision values of a block of them."""
    per_row = _decision_bytes(settings, shape.classes)
    block = min(shape.rows * per_row, max(16 * per_row, _DECISIONS_MB * 2**20))
    return 20 + (8 * block + shape.rows * settings * (8 + 4 * shape.classes)) / 2**20


def _count_votes(decisions: Floats, classes: int) -> tuple[Array, Floats]:
    """The class with most votes, the first on a tie, and each class's worst decision value."""
    tied = 10.0**-DECISION_DECIMALS
    if classes == 2:
        decisions[abs(decisions) <= tied] = 0
        return decisions[:, 0] > 0, decisions[:, 0, :, None] * np.array([-0.5, 0.5], np.float32)
    shape = (len(decisions), classes, decisions.shape[2])
    votes, worst = np.zeros(shape, np.int16), np.full(shape, np.inf, np.float32)
    for first, against_later in enumerate(np.split(decisions, np.cumsum(range(classes - 1, 1, -1)), axis=1)):
        later, lost = slice(first + 1, None), against_later > tied
        votes[:, later] += lost
        votes[:, first] += classes - 1 - first - lost.sum(axis=1, dtype=np.int16)
        np.minimum(worst[:, later], against_later, out=worst[:, later])
        np.minimum(worst[:, first], -against_later.max(axis=1), out=worst[:, first])
    worst[abs(worst) <= tied] = 0
    winners = votes.argmax(axis=1, keepdims=True)
    raised = np.nextafter(worst.max(axis=1, keepdims=True), np.float32(np.inf))
    np.put_along_axis(worst, winners, raised, axis=1)
    return winners[:, 0], worst.transpose(0, 2, 1)


def dual_weights(fit: Fit, index: int, rows: int) -> Floats:
    """alpha for each of the `rows` training rows of an exact two-class fit; 0 unless it is a support vector."""
    alpha = np.zeros(rows)
    alpha[fit.shared["rows"]] = abs(fit.each[index]["betas"][0])
    return alpha
