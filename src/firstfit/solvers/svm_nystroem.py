"""Two-class kernel SVMs on a Nyström approximation, in time linear in the rows.

The decision function is K(x, landmarks) @ beta + b. Newton's method minimizes betaᵀ K beta / 2 + sum(c * loss),
where the loss is the hinge with its corner rounded over margins within `_ROUNDED` of 1: Chapelle (2007),
"Training a support vector machine in the primal". A sample is solved first, for one C after another; then all
values of C share each pass over the rows. A `plane` is (beta, b).
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.linalg import cho_factor, cho_solve

from firstfit.arrays import Array, Floats, Ints
from firstfit.solvers.kernels import Kernel, blocks, kernel_sums
from firstfit.solvers.nystroem import NystroemMap
from firstfit.solvers.svm_problem import Solutions, computable

MOST_ITERATIONS = 100
_ROUNDED = 0.5
_TOLERANCE = 1e-4
_SAMPLE_ROWS = 12_000
_HESSIAN_ROWS = 8_000
_AT_ONCE = 6


def solve_approximately(
    kernel: Kernel, x: Floats, signed_weights: Floats, cs: Floats, landmarks: int
) -> tuple[Ints, Solutions]:
    """The landmarks' rows, and solutions whose betas are theirs."""
    rows = _first_of_each_class(signed_weights, landmarks)
    if not all(computable([kernel], x)):
        return rows, Solutions.unsolved(len(cs), len(rows))
    rows = rows[NystroemMap.of(kernel, x[rows], landmarks).rows]
    sample = _first_of_each_class(signed_weights, _SAMPLE_ROWS)
    problem = _Problem(kernel, x[rows], x[sample], _reweighted(signed_weights, sample))
    planes, converged = np.zeros((len(cs), len(rows) + 1)), np.zeros(len(cs), bool)
    curvature = _Curvature(problem)
    for step in range(len(cs)):
        planes[step] = planes[max(step - 1, 0)]
        converged[step] = _minimize(problem, cs[[step]], planes[step : step + 1], [curvature])[0]
    if len(sample) < len(x):
        problem = _Problem(kernel, x[rows], x, signed_weights)
        for some in blocks(len(cs), _AT_ONCE):
            converged[some] = _minimize(problem, cs[some], planes[some], [_Curvature(problem) for _ in cs[some]])
    return rows, Solutions(planes[:, :-1], planes[:, -1], converged)


def _first_of_each_class(signed_weights: Floats, count: int) -> Ints:
    """The first `count` rows, half from each class as far as the smaller has them."""
    smaller, larger = sorted((np.flatnonzero(signed_weights < 0), np.flatnonzero(signed_weights > 0)), key=len)
    smaller = smaller[: count // 2]
    return np.sort(np.concatenate([smaller, larger[: count - len(smaller)]]))


def _reweighted(signed_weights: Floats, sample: Ints) -> Floats:
    """Weights that give each class the share that it has among all rows."""
    positive = signed_weights > 0
    share, sampled = positive.mean(), positive[sample].mean()
    return signed_weights[sample] * np.where(positive[sample], share / sampled, (1 - share) / (1 - sampled))


@dataclass(frozen=True)
class _Problem:
    kernel: Kernel
    landmarks: Floats
    x: Floats
    signed_weights: Floats

    @cached_property
    def penalty(self) -> Floats:
        return np.pad(self.kernel.matrix(self.landmarks, self.landmarks), (0, 1))

    @cached_property
    def _held(self) -> Floats | None:
        return self._computed(slice(None)) if len(self.x) <= _SAMPLE_ROWS else None

    def _computed(self, rows: Array | slice) -> Floats:
        x = self.x[rows]
        design = np.ones((len(x), len(self.landmarks) + 1))
        for some in blocks(len(x), 1024):
            design[some, :-1] = self.kernel.matrix(x[some], self.landmarks)
        return design

    def design(self, rows: Ints) -> Floats:
        return self._computed(rows) if self._held is None else self._held[rows]

    def values(self, planes: Floats) -> Floats:
        """planes @ designᵀ."""
        if self._held is not None:
            return planes @ self._held.T
        return kernel_sums(self.x, self.landmarks, [self.kernel] * len(planes), planes[:, :-1]) + planes[:, -1:]

    def sums(self, weights: Floats) -> Floats:
        """weights @ design."""
        if self._held is not None:
            return weights @ self._held
        rows = np.flatnonzero(weights.any(axis=0))
        total = np.zeros((len(weights), len(self.landmarks) + 1))
        for some in blocks(len(rows), 2**14):
            part = weights[:, rows[some]]
            total[:, :-1] += kernel_sums(self.landmarks, self.x[rows[some]], [self.kernel] * len(part), part)
        total[:, -1] = weights.sum(axis=1)
        return total

    def scatter(self, rows: Ints) -> Floats:
        """designᵀ diag(weights) design over `rows`."""
        total = np.zeros_like(self.penalty)
        for some in blocks(len(rows), 2048):
            part = self.design(rows[some]) * np.sqrt(abs(self.signed_weights[rows[some], None]))
            total += part.T @ part
        return total


class _Curvature:
    """Newton's directions. Only rows in the rounded corner bend the loss, and the first of them stand for all."""

    def __init__(self, problem: _Problem) -> None:
        self._problem = problem
        self._rows: Ints = np.empty(0, np.intp)
        self._scatter = np.zeros_like(problem.penalty)
        self._added = np.zeros(len(problem.penalty))

    def direction(self, c: float, pulls: Floats, descent: Floats) -> Floats:
        corner = np.flatnonzero((pulls > 0) & (pulls < 1))
        self._move_to(corner[:_HESSIAN_ROWS])
        scale = c / (2 * _ROUNDED) * max(1, len(corner) / _HESSIAN_ROWS)
        hessian = scale * self._scatter + self._problem.penalty
        hessian[np.diag_indices_from(hessian)] += 1e-12 * (scale * self._added + hessian.diagonal())
        if not len(corner):  # Nothing bends the objective along the intercept.
            hessian[-1, -1] = c
        factor = cho_factor(hessian.T, overwrite_a=True, check_finite=False)
        return cho_solve(factor, descent, check_finite=False)

    def _move_to(self, rows: Ints) -> None:
        """Few rows enter or leave the corner in a step. `_added` bounds the rounding that leavers leave."""
        entering, leaving = np.setdiff1d(rows, self._rows, True), np.setdiff1d(self._rows, rows, True)
        if len(entering) + len(leaving) >= len(rows):
            self._scatter[:], self._added[:] = 0, 0
            entering, leaving = rows, rows[:0]
        added = self._problem.scatter(entering)
        self._added += added.diagonal()
        self._scatter += added - self._problem.scatter(leaving)
        self._rows = rows


def _pull(margins: Floats) -> Floats:
    """Minus the loss's slope: alpha / c."""
    return np.clip((1 + _ROUNDED - margins) / (2 * _ROUNDED), 0, 1)


def _minimize(problem: _Problem, cs: Floats, planes: Floats, curvatures: list[_Curvature]) -> Array:
    """Improve `planes` in place, and say which converged."""
    y, weights = np.sign(problem.signed_weights), abs(problem.signed_weights)
    margins = problem.values(planes) * y
    pulls, forces = np.zeros_like(margins), np.zeros_like(planes)
    live = np.arange(len(cs))
    for _ in range(MOST_ITERATIONS):
        pulled = _pull(margins[live])
        forces[live] += problem.sums((pulled - pulls[live]) * problem.signed_weights)
        pulls[live] = pulled
        descents = cs[live, None] * forces[live] - planes[live] @ problem.penalty
        directions = np.array(
            [curvatures[s].direction(cs[s], pulls[s], descent) for s, descent in zip(live, descents, strict=True)]
        )
        unfinished = []
        for s, descent, direction, values in zip(live, descents, directions, problem.values(directions), strict=True):
            bent, change = problem.penalty @ direction, values * y
            step = _line_search(margins[s], change, cs[s] * weights, planes[s] @ bent, direction @ bent)
            planes[s] += step * direction
            margins[s] += step * change
            if not max(step, 0.1) * (descent @ direction) <= _TOLERANCE * cs[s] * (weights @ pulls[s]):
                unfinished.append(s)
        live = np.array(unfinished, int)
        if not unfinished:
            break
    return ~np.isin(np.arange(len(cs)), live)


def _line_search(margins: Floats, change: Floats, costs: Floats, slope: float, curvature: float) -> float:
    """The step at which the objective stops falling, by Newton's method inside a bracket."""
    weighted = costs * change
    low, high, step = 0.0, np.inf, 1.0
    for _ in range(40):
        pulls = _pull(margins + step * change)
        rise = slope + step * curvature - float(weighted @ pulls)
        bend = curvature + float(weighted @ (change * ((pulls > 0) & (pulls < 1)))) / (2 * _ROUNDED)
        if abs(rise) <= 0.01 * step * bend:
            break
        low, high = (step, high) if rise < 0 else (low, step)
        guess = step - rise / bend if bend > 0 else np.inf
        step = guess if low < guess < high else min(2 * step, (low + high) / 2)
    return step
