"""One family over its grid: the single route from encoded rows to fits and predictions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from firstfit.arrays import Array, Bools, Floats, Ints
from firstfit.families.family import Family, Fit, Options, Predictions, Setting, Shape, Training


@dataclass(frozen=True)
class Fitted:
    """A sweep's models. A fold may lack classes; the family sees only those that it has."""

    family: Family
    fit: Fit
    classes: int
    present: Ints

    @property
    def converged(self) -> Bools:
        return self.fit.converged

    def keep(self, index: int) -> "Fitted":
        return Fitted(self.family, self.family.keep(self.fit, index), self.classes, self.present)

    def predict(self, x: Floats) -> Predictions:
        if not self.classes:
            return self.family.predict(self.fit, x)
        shape = (len(self.fit.each), len(x))
        if len(self.present) == 1:
            values, scores = np.zeros(shape, np.uint8), np.ones((*shape, 1), np.float32)
        else:
            predictions = self.family.predict(self.fit, x)
            assert predictions.scores is not None
            values, scores = predictions.values, predictions.scores
        if len(self.present) < self.classes:
            impossible = 0 if self.family.score_kind == "votes" else -np.inf
            known, scores = scores, np.full((*shape, self.classes), impossible, scores.dtype)
            scores[:, :, self.present] = known
        return Predictions(self.present.astype(np.min_scalar_type(self.classes))[values], scores)


@dataclass(frozen=True)
class Sweep:
    family: Family
    settings: Sequence[Setting]
    options: Options
    whole: Shape
    weighted: bool

    def only(self, indices: Sequence[int]) -> "Sweep":
        return replace(self, settings=[self.settings[index] for index in indices])

    def fit(self, x: Floats, y: Array, threads: int = 1) -> Fitted:
        present, weights = np.zeros(0, int), None
        if self.whole.classes:
            present, y, counts = np.unique(y, return_inverse=True, return_counts=True)
            weights = len(y) / (len(present) * counts) if self.weighted else None
        if len(present) == 1:
            fit = Fit({}, [{}] * len(self.settings), np.ones(len(self.settings), bool))
        else:
            training = Training(x, y, len(present), weights, self.whole, threads=threads)
            fit = self.family.fit(training, self.settings, self.options)
        return Fitted(self.family, fit, self.whole.classes, present)
