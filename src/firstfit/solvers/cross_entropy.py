"""The weighted cross entropy of a linear model, with its gradient and curvature.

Parameters are (functions, columns + 1) on standardized columns, the intercept last. Two classes have one
function; more have one each.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from firstfit.arrays import Floats, Ints

BLOCK_CELLS = 2**17
FULL_HESSIAN_PARAMETERS = 800
CLASS_HESSIAN_CELLS = 2**24
DAMPING = 1e-10
"""Added to the Hessian, as a share of its diagonal, so that collinear columns leave it invertible."""


@dataclass(frozen=True)
class _Block:
    x: Floats
    """(columns + 1, rows): with rows last, sums over classes run along whole vectors."""
    y: Ints
    weights: Floats


class CrossEntropy:
    def __init__(self, x: Floats, centre: Floats, y: Ints, weights: Floats) -> None:
        classes, self.width = int(y.max()) + 1, x.shape[1] + 1
        self.functions = classes if classes > 2 else 1
        self.total_weight = float(weights.sum())
        self.initial_curvature = self.total_weight * (classes - 1) / classes**2
        step = max(256, BLOCK_CELLS // (self.width + 3 * self.functions))
        self._blocks = []
        for start in range(0, len(x), step):
            rows = slice(start, start + step)
            columns = np.ones((self.width, len(y[rows])))
            np.subtract(x[rows].T, centre[:, None], out=columns[:-1])
            self._blocks.append(_Block(columns, y[rows].astype(np.intp), weights[rows]))
        self.scales = np.sqrt(sum(np.vecdot(block.x, block.x) for block in self._blocks) / len(x))
        self.scales[self.scales == 0] = 1
        for block in self._blocks:
            block.x[:] /= self.scales[:, None]
        self._full = self.functions > 1 and self.functions * self.width <= FULL_HESSIAN_PARAMETERS
        self._diagonal = self.functions * self.width**2 > CLASS_HESSIAN_CELLS

    def __call__(self, parameters: Floats) -> tuple[float, Floats]:
        """The loss and its gradient."""
        loss, gradient = 0.0, np.zeros_like(parameters)
        for block in self._blocks:
            scores = parameters @ block.x
            losses, slopes = _binomial(scores, block) if self.functions == 1 else _multinomial(scores, block)
            loss += float(losses @ block.weights)
            gradient += slopes @ block.x.T
        return loss, gradient

    @property
    def curvature_price(self) -> float:
        """Roughly how many gradients cost as much as one `inverse_curvature`."""
        rows = sum(len(block.y) for block in self._blocks)
        side = self.functions * self.width if self._full else 1 if self._diagonal else self.width
        hessian = self.functions * self.width * ((side + 100) * rows + 6 * side**2)
        gradient = rows * (30 * self.width + self.functions * (500 + 5 * self.width)) + 3e6
        return 1 + hessian / gradient

    def inverse_curvature(self, parameters: Floats, penalties: Floats) -> Callable[[Floats], Floats]:
        """Multiplication by the inverse Hessian or, if that is too large, by that of its diagonal blocks."""
        penalties = penalties + 1e-16 * self.total_weight
        if self._diagonal:
            diagonal = sum((p * (1 - p) * b.weights) @ (b.x**2).T for b, p in self._probabilities(parameters))
            return lambda gradient: gradient / (diagonal + penalties)
        hessians = self._class_hessians(parameters)
        if self._full:
            hessians = self._couple_classes(hessians, parameters)[None]
        diagonals = np.einsum("kii->ki", hessians)
        diagonals += DAMPING * diagonals + np.resize(penalties, diagonals.shape)
        inverses = np.linalg.inv(hessians)
        return lambda gradient: (inverses @ gradient.reshape(len(inverses), -1, 1)).reshape(gradient.shape)

    def _probabilities(self, parameters: Floats) -> Iterator[tuple[_Block, Floats]]:
        for block in self._blocks:
            scores = parameters @ block.x
            if self.functions == 1:
                # The curvature p (1 - p) is the same for either class, and the less likely keeps its digits.
                odds = _exp(-np.abs(scores))
                yield block, odds / (1 + odds)
            else:
                odds = _exp(scores - scores.max(axis=0))
                yield block, odds / odds.sum(axis=0)

    def _class_hessians(self, parameters: Floats) -> Floats:
        hessians = np.zeros((self.functions, self.width, self.width))
        for block, p in self._probabilities(parameters):
            for hessian, roots in zip(hessians, np.sqrt(p * (1 - p) * block.weights), strict=True):
                weighted = block.x * roots
                hessian += weighted @ weighted.T
        return hessians

    def _couple_classes(self, class_hessians: Floats, parameters: Floats) -> Floats:
        size = self.functions * self.width
        hessian = np.zeros((size, size))
        for block, p in self._probabilities(parameters):
            products = ((p * np.sqrt(block.weights))[:, None] * block.x).reshape(size, -1)
            hessian -= products @ products.T
        by_class = hessian.reshape(self.functions, self.width, self.functions, self.width)
        np.einsum("kikj->kij", by_class)[:] = class_hessians
        # Adding one function to every class changes nothing. No step goes that way, so it can be made stiff.
        np.einsum("kili->kli", by_class)[:] += np.einsum("kii->i", class_hessians) / self.functions**2
        return hessian


def _exp(exponents: Floats) -> Floats:
    """In place, and bounded away from subnormal numbers, which are slow."""
    return np.exp(np.maximum(exponents, -100, out=exponents), out=exponents)


def _binomial(scores: Floats, block: _Block) -> tuple[Floats, Floats]:
    signs = 1.0 - 2 * block.y
    against = scores[0] * signs
    odds = _exp(-np.abs(against))
    wrong = np.where(against > 0, 1, odds) / (1 + odds)
    return np.maximum(against, 0) + np.log1p(odds), (wrong * signs * block.weights)[None]


def _multinomial(scores: Floats, block: _Block) -> tuple[Floats, Floats]:
    own = block.y * len(block.y) + np.arange(len(block.y))
    scores -= scores.max(axis=0)
    own_scores = scores.take(own)
    totals = _exp(scores).sum(axis=0)
    scores *= block.weights / totals
    scores.ravel()[own] -= block.weights
    return np.log(totals) - own_scores, scores
