"""The ways to tune one family with scikit-learn. Each returns its best mean score over the folds."""

import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
from joblib import Parallel, delayed, parallel_config
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegressionCV, RidgeClassifierCV, RidgeCV
from sklearn.metrics import get_scorer, pairwise_kernels
from sklearn.model_selection import BaseCrossValidator, ParameterGrid
from sklearn.neighbors import KNeighborsTransformer
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler, scale
from threadpoolctl import threadpool_limits

from benchmarks.peers import models


@dataclass(frozen=True)
class Problem:
    family: str
    classification: bool
    x: NDArray[Any]
    y: NDArray[Any]
    grid: models.Grid
    folds: BaseCrossValidator

    def pipeline(self, setting: Mapping[str, Any], library: str = "sklearn") -> Pipeline:
        steps = models.pipeline(self.family, self.classification, StandardScaler(), library)
        return steps.set_params(**models.in_pipeline(self.family, setting))


@contextmanager
def _all_cores() -> Iterator[None]:
    """A forked worker for each core, which spares the peer the second that new workers spend on imports."""
    with parallel_config(backend="multiprocessing"), threadpool_limits(1), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        yield


def grid_search(problem: Problem, library: str = "sklearn") -> float:
    steps = problem.pipeline({}, library)
    search = models.grid_search(problem.family, problem.classification, steps, problem.grid, problem.folds)
    with _all_cores():
        search.set_params(refit=False).fit(problem.x, problem.y)
    # The last fit is alone, so it may use all cores itself.
    steps.set_params(**search.best_params_).fit(problem.x, problem.y)
    return search.best_score_


def cv_estimator(problem: Problem) -> float:
    """These cannot scale inside each fold, so they get rows that were scaled once."""
    common = {"cv": problem.folds, "scoring": models.scoring(problem.classification)}
    x = scale(problem.x)
    if problem.family != "logistic":
        ridge = RidgeClassifierCV if problem.classification else RidgeCV
        return ridge(alphas=problem.grid.get("alpha", [1e-8]), **common).fit(x, problem.y).best_score_
    with _all_cores():
        search = LogisticRegressionCV(
            Cs=problem.grid["C"], max_iter=10_000, n_jobs=-1, use_legacy_attributes=False, **common
        )
        return search.fit(x, problem.y).scores_.mean(axis=0).max()


def precomputed(problem: Problem) -> float:
    """One kernel matrix or neighbour graph for each fold and kernel, shared by the other settings."""
    inner = next(name for name in ("C", "alpha", "k") if name in problem.grid)
    kernels = list(ParameterGrid({name: values for name, values in problem.grid.items() if name != inner}))
    splits = list(problem.folds.split(problem.x, problem.y))
    with _all_cores():
        tasks = (delayed(_fold_scores)(problem, inner, *task) for task in product(kernels, splits))
        scores = np.reshape(Parallel(n_jobs=-1)(tasks), (len(kernels), len(splits), -1)).mean(axis=1)
    kernel, value = np.unravel_index(scores.argmax(), scores.shape)
    problem.pipeline({**kernels[kernel], inner: problem.grid[inner][value]}).fit(problem.x, problem.y)
    return scores.max()


def _fold_scores(problem: Problem, inner: str, kernel: Mapping[str, float], split: Any) -> list[float]:
    train, test = split
    scaler = StandardScaler().fit(problem.x[train])
    known, new = scaler.transform(problem.x[train]), scaler.transform(problem.x[test])
    if problem.family == "knn":
        graph = KNeighborsTransformer(n_neighbors=max(problem.grid["k"]))
        known, new, switch = graph.fit_transform(known), graph.transform(new), "metric"
    else:
        kind, switch = problem.family.rpartition("_")[2], "kernel"
        known, new = (
            pairwise_kernels(known, metric=kind, **kernel),
            pairwise_kernels(new, known, kind, **kernel),
        )
    score, scores = get_scorer(models.scoring(problem.classification)), []
    for value in problem.grid[inner]:
        model = problem.pipeline({switch: "precomputed", inner: value})["model"]
        scores.append(score(model.fit(known, problem.y[train]), new, problem.y[test]))
    return scores


def reference_predictions(problem: Problem, setting: Mapping[str, float], new: NDArray[Any]) -> NDArray[Any]:
    """From one fit at a tight tolerance."""
    tolerance = {"tol": 1e-8} if problem.family == "logistic" else {"tol": 1e-5} if "C" in setting else {}
    return problem.pipeline({**setting, **tolerance}).fit(problem.x, problem.y).predict(new)
