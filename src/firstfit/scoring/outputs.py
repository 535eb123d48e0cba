"""What one model says about some rows, and how its scores become probabilities."""

from dataclasses import dataclass

import numpy as np

from firstfit.arrays import Array, Floats
from firstfit.families.family import Predictions


@dataclass(frozen=True)
class Outputs:
    values: Array
    """(rows,): the predicted numbers or class indices."""
    ranking: Floats | None = None
    """(rows, classes): what AUC and the ROC curve order the rows by."""
    probabilities: Floats | None = None
    """(rows, classes). None for regression, and for margins that have not been calibrated."""

    def take(self, rows: Array | slice) -> "Outputs":
        ranking, probabilities = (None if part is None else part[rows] for part in (self.ranking, self.probabilities))
        return Outputs(self.values[rows], ranking, probabilities)


@dataclass(frozen=True)
class Link:
    """From a family's scores to probabilities that refer to the real class shares."""

    score_kind: str
    log_shares: list[float] | None
    """Given for a weighted fit, whose own scores take the classes for equally frequent."""
    temperature: float | None = None

    def outputs(self, predictions: Predictions, index: int) -> Outputs:
        values = predictions.values[index]
        if predictions.scores is None:
            return Outputs(values)
        scores = predictions.scores[index]
        if self.score_kind == "margins":
            if self.temperature is None:
                return Outputs(values, scores)
            return Outputs(values, scores, self._agreeing(self.softmax(scores, self.temperature), values))
        if self.score_kind == "votes":
            probabilities = scores / scores.sum(axis=1, keepdims=True, dtype=float)
        else:
            probabilities = self.softmax(scores, 1)
        return Outputs(values, probabilities, self._agreeing(probabilities, values))

    def _agreeing(self, probabilities: Floats, labels: Array) -> Floats:
        """Break ties in the last bit, so that `argmax` gives the label."""
        if self.log_shares is not None:
            return probabilities
        tied = np.flatnonzero(probabilities.argmax(axis=1) != labels)
        if len(tied):
            probabilities = probabilities.copy()
            probabilities[tied, labels[tied]] = np.nextafter(probabilities[tied, labels[tied]], 1)
        return probabilities

    def softmax(self, scores: Floats, temperature: float) -> Floats:
        # Classes first: NumPy reduces a short last axis slowly.
        logits = np.array(scores.T, float, order="C")
        logits /= temperature
        if self.log_shares is not None:
            logits += np.array(self.log_shares)[:, None]
        logits -= logits.max(axis=0)
        np.exp(logits, out=logits)
        logits /= logits.sum(axis=0)
        return logits.T


def link_for(score_kind: str, class_counts: list[int], weighted: bool) -> Link:
    return Link(score_kind, np.log(np.divide(class_counts, sum(class_counts))).tolist() if weighted else None)
