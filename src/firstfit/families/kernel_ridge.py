"""What the kernel ridge families have in common: the choice of route, prediction and cost."""

from collections.abc import Callable, Sequence
from math import comb
from typing import Literal

import numpy as np

from firstfit.arrays import Array, Floats
from firstfit.families.family import Cost, Family, Fit, Options, Predictions, Setting, Shape, Training
from firstfit.families.parameters import KERNEL_METHOD, decades, penalty
from firstfit.solvers.kernels import Kernel, Kind, blocks, kernel_sums, settings_by_kernel

ALPHA = penalty(decades(-3, 1))
EXACT_ROWS = 20_000
LANDMARKS = 1_500
FEATURE_CONDITION = 1e11
"""Only predictions are asked of these models, and they keep far more digits than the weights do."""

Route = Literal["kernel", "monomials", "landmarks"]


class KernelRidge(Family):
    kind: Kind
    citation = (
        "Saunders, C., Gammerman, A. and Vovk, V. (1998). Ridge regression learning algorithm in dual variables. "
        "Proceedings of the 15th International Conference on Machine Learning, 515–521"
    )
    tasks = ("regression",)
    options = (KERNEL_METHOD,)

    def fit(self, training: Training, settings: Sequence[Setting], options: Options) -> Fit:
        from firstfit.solvers.kernel_ridge import KernelSystem

        mean, spread = training.y.mean(), training.y.std() or 1.0
        x, y = training.x, (training.y - mean) / spread
        points = x[:LANDMARKS] if _approximates(training.whole, options) else x
        system = KernelSystem(x, y)
        each: list[dict[str, Array]] = [{} for _ in settings]
        for kernel, positions in self._by_kernel(settings).items():
            alphas = [settings[position]["alpha"] for position in positions]
            route = _route(kernel, training.whole, options)
            with np.errstate(over="ignore", invalid="ignore"):
                # The sum of the diagonal bounds every entry and eigenvalue, so nothing after it overflows.
                if not kernel.diagonal(x).sum() < 1e150:
                    continue
            if route == "kernel":
                solutions = system.solve(kernel, alphas)
            else:
                solutions = (_by_monomials if route == "monomials" else _by_landmarks)(kernel, x, y, alphas)
            key = "monomial_weights" if route == "monomials" else "coefficients"
            for position, solution in zip(positions, solutions, strict=True):
                if solution is not None:
                    each[position] = {"kernel": kernel.to_array(), key: solution * spread}
        # A setting that could not be solved has no arrays, and predicts the mean.
        return Fit({"mean": np.array(mean), "points": points}, each, np.array([bool(model) for model in each]))

    def predict(self, fit: Fit, x: Floats) -> Predictions:
        from firstfit.solvers.monomials import Monomials

        values = np.full((len(fit.each), len(x)), float(fit.shared["mean"]))
        places, kernels, coefficients = self._models(fit, "coefficients")
        if places:
            values[places] += kernel_sums(x, fit.shared["points"], kernels, np.array(coefficients))
        places, kernels, weights = self._models(fit, "monomial_weights")
        for kernel, group in settings_by_kernel(kernels).items():
            monomials, stacked = Monomials(kernel, x.shape[1]), np.array([weights[i] for i in group])
            for rows in blocks(len(x), 64 + 2**16 // len(monomials)):
                values[[places[i] for i in group], rows] += stacked @ monomials.features(x[rows]).T
        return Predictions(values, None)

    def keep(self, fit: Fit, index: int) -> Fit:
        shared = fit.shared if "coefficients" in fit.each[index] else {"mean": fit.shared["mean"]}
        return Fit(shared, [fit.each[index]], fit.converged[[index]])

    def approximation(self, shape: Shape, options: Options) -> str | None:
        return f"Nyström, {min(LANDMARKS, shape.rows):,} landmarks" if _approximates(shape, options) else None

    def cost(self, shape: Shape, settings: Sequence[Setting], options: Options) -> Cost:
        costs = [
            _cost(kernel, shape, [settings[position]["alpha"] for position in positions], options)
            for kernel, positions in self._by_kernel(settings).items()
        ]
        kept = shape.rows * (32 * len(settings) + 32 * shape.columns + 64) / 2**20
        # The kernel route holds its memory to the end, while the others come and go.
        peak = sum(sorted({cost.memory_mb for cost in costs})[-2:])
        return Cost(sum(cost.seconds for cost in costs), 8 + kept + peak)

    def _by_kernel(self, settings: Sequence[Setting]) -> dict[Kernel, list[int]]:
        return settings_by_kernel([Kernel.of(self.kind, setting) for setting in settings])

    def _models(self, fit: Fit, key: str) -> tuple[list[int], list[Kernel], list[Floats]]:
        """The places, kernels and arrays of the settings that have this array."""
        places = [place for place, model in enumerate(fit.each) if key in model]
        kernels = [Kernel.from_array(self.kind, fit.each[place]["kernel"]) for place in places]
        return places, kernels, [fit.each[place][key] for place in places]


def _approximates(shape: Shape, options: Options) -> bool:
    method = options.get("method", "auto")
    return method == "nystroem" or (method == "auto" and shape.rows > EXACT_ROWS)


def _route(kernel: Kernel, shape: Shape, options: Options) -> Route:
    """A polynomial with few monomials is cheaper and more accurate in their space."""
    approximates = _approximates(shape, options)
    few = min(LANDMARKS, shape.rows) if approximates else max(shape.rows // 5, 300)
    if kernel.kind == "poly" and comb(shape.columns + kernel.degree, kernel.degree) <= few:
        return "monomials"
    return "landmarks" if approximates else "kernel"


def _by_monomials(kernel: Kernel, x: Floats, y: Floats, alphas: Sequence[float]) -> list[Floats | None]:
    from firstfit.solvers.monomials import Monomials

    monomials = Monomials(kernel, x.shape[1])
    return list(_ridge(monomials.features, len(monomials), x, y, alphas))


def _by_landmarks(kernel: Kernel, x: Floats, y: Floats, alphas: Sequence[float]) -> list[Floats | None]:
    from firstfit.solvers.nystroem import NystroemMap

    mapping = NystroemMap.of(kernel, x, LANDMARKS)
    coefficients = np.zeros((len(alphas), min(len(x), LANDMARKS)))
    coefficients[:, mapping.rows] = _ridge(mapping.features, len(mapping.rows), x, y, alphas) @ mapping.transform.T
    return list(coefficients)


def _ridge(features: Callable[[Floats], Floats], count: int, x: Floats, y: Floats, alphas: Sequence[float]) -> Floats:
    """(alphas, features): ridge regression without an intercept."""
    from firstfit.solvers.ridge import Design, solve_path

    def block(rows: slice) -> Floats:
        return np.column_stack([features(x[rows]), y[rows]])

    design = Design(len(x), count, block, offsets=np.zeros(count), null=np.zeros(len(x)))
    return np.concatenate(solve_path(design, alphas, FEATURE_CONDITION))


def _cost(kernel: Kernel, shape: Shape, alphas: Sequence[float], options: Options) -> Cost:
    rows, route = shape.rows, _route(kernel, shape, options)
    if route == "kernel":
        seconds = rows**2 * (1.2e-8 + 5e-11 * shape.columns + 1.2e-12 * rows)
        # Half of K in float64, factors in both precisions, and the low-rank factor with its Gram matrix.
        size = 12 * rows**2 + 12_000 * rows
        if 0 in alphas:
            seconds, size = seconds + 1e-10 * rows**3, size + 40 * rows**2
        return Cost(2e-3 + seconds, size / 2**20)
    count = comb(shape.columns + kernel.degree, kernel.degree) if route == "monomials" else min(LANDMARKS, rows)
    per_feature = 1e-8 + 2e-11 * count if route == "monomials" else 5e-9 + 5e-11 * (count + shape.columns)
    seconds = rows * count * per_feature + 2e-10 * count**3
    size = 48 * count * min(rows, 5 * count + 2**16 // count) + 80 * count**2
    return Cost(2e-3 + seconds, size / 2**20)
