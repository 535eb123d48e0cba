"""Each family's search, through the public estimators, beside the other ways to the same answers."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import numpy as np
from sklearn.model_selection import KFold, StratifiedKFold
from sklearn.preprocessing import scale

import firstfit
from benchmarks import contest, markdown, tables
from benchmarks.peers import models, searches
from benchmarks.peers.searches import Problem
from benchmarks.plan import Plan
from firstfit.arrays import Array

# Kernel SVMs need 5x on each table; their peers get longer, to measure the mean of 10x.
GRID_SEARCH_GOALS = {
    "knn": 15,
    "svm_linear": 50,
    "svm_poly": 5,
    "svm_rbf": 5,
    "kernel_ridge_poly": 5,
    "kernel_ridge_rbf": 5,
}
KERNEL_SVM_MEAN_GOAL = 10
GOAL_FROM_ROWS = {"svm_poly": 2000, "svm_rbf": 2000, "kernel_ridge_poly": 4000, "kernel_ridge_rbf": 4000}
OTHER_WAYS_GOAL = 2
REFERENCE_CAP = 5
NOTE = (
    "Five folds of four fifths of the table, then the last fit; imports and compilation are left out on both "
    "sides, and a search of under half a second is timed by its best run in that time. "
    "*CV gap* is our best cross-validated score less the peer's (accuracy, or -MSE over the target's "
    "variance). *Differs* compares predictions for the other fifth with scikit-learn's at our chosen setting "
    "and a tight tolerance: the share of labels, or the largest gap in standard deviations of the target."
)


def measure(plan: Plan) -> None:
    _import_peers()
    markdown.heading("Families", NOTE, "Table", "Family", *markdown.RACE_COLUMNS, "CV gap", "Differs")
    ratios = []
    for table in plan.tables:
        for family in plan.families_for(table):
            for name, ours, peer in _compare(table, family, plan.cap):
                counts = family in ("svm_poly", "svm_rbf") and len(table.frame) >= GOAL_FROM_ROWS[family]
                if counts and name == "GridSearchCV" and not peer.error:
                    ratios.append(peer.seconds / ours.seconds)
    if ratios:
        mean = np.exp(np.log(ratios).mean())
        print(f"\nKernel SVMs against GridSearchCV, in geometric mean: at least {mean:.1f}x", end=" ")
        print(f"(goal {KERNEL_SVM_MEAN_GOAL}x).", flush=True)


def tune(problem: Problem) -> Any:
    """Our search, fitted."""
    estimator = firstfit.TunedClassifier if problem.classification else firstfit.TunedRegressor
    grid = {**problem.grid, **({"ties": "first_class"} if problem.family == "knn" else {})}
    metric = "error" if problem.classification else "mse"
    return estimator(problem.family, grid, cv=problem.folds, metric=metric, n_jobs=-1).fit(problem.x, problem.y)


def problem_of(table: tables.Table, family: str) -> tuple[Problem, Array]:
    """With the rows that are held back from it."""
    x, y = table.arrays()
    rows = len(x) * 4 // 5
    grid = models.default_grid(family, 1 / (x.shape[1] * scale(x[:rows]).var()))
    folds = StratifiedKFold() if table.classification else KFold()
    return Problem(family, table.classification, x[:rows], y[:rows], grid, folds), x[rows:]


def exercise(families: Sequence[str]) -> None:
    """Fit small tables of the kinds that reach all the compiled code."""
    for name in ("separable", "many_classes", "wide", "smooth"):
        table = tables.built_in(name, 100 if name == "wide" else 400)
        for family in table.suited(families):
            problem, new = problem_of(table, family)
            tune(problem).predict(new)
    if "knn" in families:
        repeated = tables.built_in("separable", 4000).frame.round()
        tune(problem_of(tables.Table("repeated", repeated), "knn")[0])
        tune(problem_of(tables.built_in("separable", 4000), "knn")[0])


def _import_peers() -> None:
    for library in ("sklearn", "sklearnex") if find_spec("sklearnex") else ("sklearn",):
        for module in ("neighbors", "svm"):
            import_module(f"{library}.{module}")


def _compare(table: tables.Table, family: str, cap: float) -> Iterator[tuple[str, contest.Result, contest.Result]]:
    problem, new = problem_of(table, family)
    ours = contest.run(partial(tune, problem), cap, repeatable=True)
    if not ours.finished:
        markdown.row(table.label, family, "", markdown.seconds(ours), *[""] * 8)
        return
    differs, unit = (
        _difference(problem, ours.answer, new, cap),
        1 if table.classification else problem.y.var(),
    )
    for name, search, goal in _peers(family):
        patience = 2 * KERNEL_SVM_MEAN_GOAL if name == "GridSearchCV" and family.startswith("svm") else 1
        allowed = contest.peer_cap(ours, max(goal or 1, patience), cap)
        peer = contest.run(partial(search, problem), allowed, repeatable=True)
        gap = f"{(ours.answer.best_score_ - peer.answer) / unit:+.1e}" if peer.finished else ""
        applies = len(problem.x) >= GOAL_FROM_ROWS.get(family, 0)
        markdown.row(table.label, family, *markdown.race(name, ours, peer, goal if applies else None), gap, differs)
        yield name, ours, peer


def _peers(family: str) -> Iterator[tuple[str, Callable[[Problem], float], float | None]]:
    if family in ("least_squares", "ridge", "logistic"):
        yield "CV estimator", searches.cv_estimator, 1
    yield "GridSearchCV", searches.grid_search, GRID_SEARCH_GOALS.get(family)
    if family in GRID_SEARCH_GOALS:
        yield "precomputed", searches.precomputed, OTHER_WAYS_GOAL
    if family.startswith(("knn", "svm")) and find_spec("sklearnex"):
        yield "intelex", partial(searches.grid_search, library="sklearnex"), OTHER_WAYS_GOAL


def _difference(problem: Problem, tuned: Any, new: Array, cap: float) -> str:
    predict = partial(searches.reference_predictions, problem, tuned.best_params_, new)
    reference = contest.run(predict, min(cap, REFERENCE_CAP))
    if not reference.finished:
        return f"no reference ({markdown.seconds(reference)})"
    if problem.classification:
        return f"{np.mean(tuned.predict(new) != reference.answer):.2%}"
    return f"{np.abs(tuned.predict(new) - reference.answer).max() / problem.y.std():.0e}"
