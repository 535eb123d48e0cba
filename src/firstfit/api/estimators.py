"""scikit-learn estimators that take the place of a `GridSearchCV` over a scaled pipeline."""

from collections.abc import Mapping
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
from joblib import effective_n_jobs
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.model_selection import check_cv
from sklearn.utils import Tags, check_array, check_consistent_length, column_or_1d
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from firstfit.api.search import Search, Searched
from firstfit.arrays import Array, Floats, Ints
from firstfit.config.families import FAMILY_SECTIONS
from firstfit.config.messages import validated
from firstfit.config.section import suggestion
from firstfit.data.encoder import Scaling
from firstfit.data.order import seeded_order
from firstfit.data.split import assign_folds, line_up
from firstfit.errors import InputError
from firstfit.families.table import FAMILY_NAMES, family_named
from firstfit.fitting.objective import Objective, settle_objective
from firstfit.reading.frames import describe_frame, frame_features
from firstfit.reading.target import check_magnitude
from firstfit.scoring.outputs import Outputs
from firstfit.scoring.selection import mean_over_folds
from firstfit.table import Features, Task


class _Tuned(BaseEstimator):
    _task: ClassVar[Task]

    def __init__(
        self,
        family: str = "knn",
        grid: Mapping[str, Any] | None = None,
        *,
        cv: Any = 5,
        metric: str = "auto",
        scaling: Scaling = "standard",
        n_jobs: int | None = -1,
        random_state: int = 0,
    ) -> None:
        self.family = family
        self.grid = grid
        self.cv = cv
        self.metric = metric
        self.scaling = scaling
        self.n_jobs = n_jobs
        self.random_state = random_state

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    def _search(self, X: Any, y: Array, groups: Any, labels: list[str]) -> Self:
        """`y` holds numbers, or indices into `labels`."""
        name = type(self).__name__
        features = self._features(X, fitting=True)
        check_consistent_length(features.numbers, y, groups)
        objective = settle_objective(self.metric, None, labels, np.bincount(y).tolist() if labels else [], name)
        suitable = [family for family in FAMILY_NAMES if self._task in family_named(family).tasks]
        for key, known in (("family", suitable), ("scaling", ["standard", "minmax", "none"])):
            if (value := getattr(self, key)) not in known:
                raise InputError(f"{name}: {key} cannot be {value!r}. {suggestion(str(value), known)}")
        configured = validated(FAMILY_SECTIONS[self.family], dict(self.grid or {}), f"{name}'s grid").model_dump()

        keys = [*features.numbers.T, *features.codes.T, y]
        order = seeded_order(keys, np.arange(len(y)), np.random.default_rng(self.random_state))
        search = Search(family_named(self.family), configured, objective, self.scaling, effective_n_jobs(self.n_jobs))
        self._record(search.run(features, y, order, self._splits(X, y, groups, order)), objective)
        return self

    def _splits(self, X: Any, y: Array, groups: Any, order: Ints) -> list[tuple[Ints, Ints]]:
        classify = self._task == "classification"
        if not isinstance(self.cv, int | np.integer):
            splits = check_cv(self.cv, y, classifier=classify).split(X, y, groups)
            return [(np.arange(len(y))[fitted], np.arange(len(y))[scored]) for fitted, scored in splits]
        grouped = None if groups is None else np.asarray(groups)[order]
        folds = np.empty(len(y), int)
        folds[order] = assign_folds(
            line_up(y[order] if classify else None, grouped, None, len(y)), max(int(self.cv), 1)
        )
        if folds.max() < 2:
            raise InputError("Cross-validation needs `cv` of 2 or more, and at least two groups.")
        return [(np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)) for fold in np.unique(folds)]

    def _features(self, X: Any, fitting: bool) -> Features:
        if fitting:
            typed = isinstance(X, pd.DataFrame) and any(dtype.kind not in "iuf" for dtype in X.dtypes)
            self._columns = describe_frame(X) if typed else None
        if self._columns is not None:
            validate_data(self, X, reset=fitting, skip_check_array=True)
            return frame_features(pd.DataFrame(X), self._columns)
        rules = {"dtype": np.float64, "ensure_all_finite": "allow-nan", "ensure_min_samples": 1 + fitting}
        numbers = validate_data(self, X, reset=fitting, **rules)
        return Features(numbers, np.zeros((len(numbers), 0), np.int32))

    def _record(self, searched: Searched, objective: Objective) -> None:
        settings, chosen = searched.grid.settings, searched.cross_validation.chosen
        assert chosen is not None
        values = searched.cross_validation.fold_scores[objective.metric]
        # scikit-learn's convention, that larger is better: accuracy for an error rate, and other losses negated.
        scores = 1 - values if objective.metric.endswith("error") else -objective.sign * values
        means = mean_over_folds(scores)
        eligible = pd.Series(np.where(searched.converged, means, np.nan))
        self.cv_results_ = {
            "params": settings,
            **{f"param_{name}": np.array([setting[name] for setting in settings]) for name in settings[0]},
            **{f"split{fold}_test_score": column for fold, column in enumerate(scores.T)},
            "mean_test_score": means,
            "std_test_score": np.sqrt(mean_over_folds((scores - means[:, None]) ** 2)),
            "rank_test_score": eligible.rank(method="min", ascending=False, na_option="bottom").to_numpy(int),
            "converged": searched.converged,
        }
        self.best_index_ = chosen
        self.best_params_ = dict(settings[chosen])
        self.best_score_ = float(means[chosen])
        self.metric_ = objective.metric
        self.n_splits_ = scores.shape[1]
        self.approximation_ = searched.approximation
        self._model = searched.model

    def _outputs(self, X: Any) -> Outputs:
        check_is_fitted(self, "best_params_")
        return self._model.predict(self._features(X, fitting=False), effective_n_jobs(self.n_jobs))

    def _target(self, y: Any, dtype: Any) -> Array:
        if y is None:
            raise ValueError(f"{type(self).__name__} requires y to be passed, but the target y is None.")
        return column_or_1d(check_array(y, ensure_2d=False, dtype=dtype, input_name="y"), warn=True)


class TunedClassifier(ClassifierMixin, _Tuned):
    """One family, tuned by cross-validation with imputation, scaling and encoding fitted inside each fold.

    Parameters
    ----------
    family : the family's name, such as "logistic", "knn" or "svm_rbf".
    grid : the family's keys, as under `models` in a configuration. A key left out keeps its default.
    cv : a number of shuffled, stratified folds, any scikit-learn splitter, or a list of index pairs.
    metric : "auto", "error", "balanced_error", "auc" or "cross_entropy".
    scaling : "standard", "minmax" or "none".
    n_jobs : threads; -1 is all cores.
    random_state : settles the folds, and the order of rows at equal distance.

    After `fit`, it has `best_params_`, `best_score_`, `best_index_` and `cv_results_`, like `GridSearchCV`.
    """

    _task = "classification"

    def fit(self, X: Any, y: Any, groups: Any = None) -> Self:
        """X is an array or a data frame, (rows, columns), and may have gaps."""
        y = self._target(y, None)
        check_classification_targets(y)
        self.classes_, indices = np.unique(y, return_inverse=True)
        if len(self.classes_) < 2:
            raise InputError("y holds only one class, so there is nothing to learn.")
        return self._search(X, indices, groups, list(map(str, self.classes_)))

    def predict(self, X: Any) -> Array:
        indices = self._outputs(X).values
        return self.classes_[indices]

    def predict_proba(self, X: Any) -> Floats:
        """(rows, classes). Margins are calibrated on the held-out folds."""
        probabilities = self._outputs(X).probabilities
        assert probabilities is not None
        return probabilities


class TunedRegressor(RegressorMixin, _Tuned):
    """As `TunedClassifier`, for a number: families such as "ridge", "knn" and "kernel_ridge_rbf".

    `metric` is "auto" (which is "mse"), "mae" or "r2".
    """

    _task = "regression"

    def fit(self, X: Any, y: Any, groups: Any = None) -> Self:
        """X is an array or a data frame, (rows, columns), and may have gaps."""
        y = self._target(y, np.float64)
        check_magnitude(y, "y")
        return self._search(X, y, groups, [])

    def predict(self, X: Any) -> Floats:
        return self._outputs(X).values
