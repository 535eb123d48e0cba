"""Each family as a scikit-learn model, with its default grid."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

from sklearn.base import BaseEstimator
from sklearn.compose import TransformedTargetRegressor
from sklearn.kernel_ridge import KernelRidge
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler

Grid = Mapping[str, list[float]]

KERNEL_CACHE_MB = 2000


def default_grid(family: str, scale: float) -> Grid:
    """`scale` is 1 / (columns × variance) of the scaled training rows."""

    def decades(first: int, last: int) -> list[float]:
        return [10.0**power for power in range(first, last + 1)]

    poly: Grid = {"gamma": [scale], "degree": [2, 3], "coef0": [1]}
    rbf: Grid = {"gamma": [scale / 10, scale, scale * 10]}
    grids: dict[str, Grid] = {
        "ridge": {"alpha": decades(-3, 3)},
        "logistic": {"C": decades(-2, 3)},
        "knn": {"k": list(range(1, 21))},
        "svm_linear": {"C": decades(-2, 3)},
        "svm_poly": {"C": decades(-2, 2), **poly},
        "svm_rbf": {"C": decades(-2, 3), **rbf},
        "kernel_ridge_poly": {"alpha": decades(-3, 1), **poly},
        "kernel_ridge_rbf": {"alpha": decades(-3, 1), **rbf},
    }
    return grids.get(family, {})


def model(family: str, classification: bool, library: str = "sklearn") -> BaseEstimator:
    def make(module: str, name: str, **parameters: Any) -> BaseEstimator:
        return getattr(import_module(f"{library}.{module}"), name)(**parameters)

    kind, kernel = "Classifier" if classification else "Regressor", family.rpartition("_")[2]
    match family:
        case "baseline":
            return make("dummy", f"Dummy{kind}")
        case "least_squares" if classification:
            # Without a trace of a penalty, RidgeClassifier fails on indicator columns.
            return make("linear_model", "RidgeClassifier", alpha=1e-8)
        case "least_squares":
            return make("linear_model", "LinearRegression")
        case "ridge":
            return make("linear_model", "Ridge")
        case "logistic":
            return make("linear_model", "LogisticRegression", max_iter=10_000)
        case "knn":
            return make("neighbors", f"KNeighbors{kind}")
        case "kernel_ridge_poly" | "kernel_ridge_rbf":
            return TransformedTargetRegressor(KernelRidge(kernel=kernel), transformer=StandardScaler())
    return make("svm", "SVC", kernel=kernel, cache_size=KERNEL_CACHE_MB)


def in_pipeline(family: str, parameters: Mapping[str, Any]) -> dict[str, Any]:
    """The parameters under the names that they have in a `pipeline`."""
    prefix = "model__regressor__" if family.startswith("kernel_ridge") else "model__"
    return {prefix + {"k": "n_neighbors"}.get(name, name): value for name, value in parameters.items()}


def pipeline(family: str, classification: bool, encoder: BaseEstimator, library: str = "sklearn") -> Pipeline:
    return Pipeline([("encode", encoder), ("model", model(family, classification, library))])


def scoring(classification: bool) -> str:
    return "accuracy" if classification else "neg_mean_squared_error"


def grid_search(family: str, classification: bool, steps: Pipeline, grid: Grid, folds: Any) -> GridSearchCV:
    return GridSearchCV(steps, in_pipeline(family, grid), scoring=scoring(classification), cv=folds, n_jobs=-1)
