"""The yardstick: scikit-learn's histogram gradient boosting, untuned, on the same split."""

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor

from firstfit.arrays import Floats, Ints
from firstfit.data.dataset import Dataset
from firstfit.data.encoder import Encoder
from firstfit.diagnostics.samples import by_association, places_in_class, sources
from firstfit.diagnostics.survey import Boosted
from firstfit.fitting.objective import Objective
from firstfit.scoring.outputs import Outputs
from firstfit.table import Features

MAX_ROWS = 100_000
MAX_COLUMNS = 200
# Rows times columns times trees in a round. It never cuts a table below `LEAST_ROWS`.
MAX_WORK = 20_000_000
LEAST_ROWS = 5000
# Early stopping holds out rows of every class.
KEPT_OF_EACH_CLASS = 2


def fit_yardstick(dataset: Dataset, encoder: Encoder, objective: Objective, seed: int) -> tuple[Boosted, Outputs]:
    """What it was fitted on, and what it says about the validation rows."""
    width = len(sources(dataset.schema))
    columns = np.arange(width) if width <= MAX_COLUMNS else np.sort(by_association(dataset)[:MAX_COLUMNS])
    rows = _rows(dataset, len(columns))
    x, y = _matrix(dataset.train.features.take(rows), encoder, columns), dataset.train.y[rows]
    validation = _matrix(dataset.validation.features, encoder, columns)
    # scikit-learn cannot bin a column that has no value.
    x[:, np.isnan(x).all(axis=0)] = 0

    categorical = columns >= len(encoder.medians)
    shared = {"categorical_features": categorical if categorical.any() else None, "random_state": seed}
    if dataset.classes:
        model = HistGradientBoostingClassifier(
            class_weight="balanced" if objective.weighted else None,
            early_stopping="auto" if dataset.class_counts.min() >= KEPT_OF_EACH_CLASS else False,
            **shared,
        )
        probabilities = model.fit(x, y).predict_proba(validation)
        outputs = Outputs(probabilities.argmax(axis=1), probabilities, probabilities)
    else:
        # Its gradients have single precision, which a target in very large or small units would not survive.
        centre, span = y.mean(), np.ptp(dataset.train.y)
        regressor = HistGradientBoostingRegressor(**shared).fit(x, (y - centre) / span)
        outputs = Outputs(centre + span * regressor.predict(validation))
    return Boosted(len(rows), len(columns), _sampling(len(rows), len(dataset.train), len(columns), width)), outputs


def _rows(dataset: Dataset, columns: int) -> Ints:
    """The training rows are in random order, so the first are a random sample."""
    trees = dataset.classes if dataset.classes > 2 else 1
    taken = np.arange(len(dataset.train)) < np.clip(MAX_WORK // (columns * trees), LEAST_ROWS, MAX_ROWS)
    if dataset.classes:
        taken |= places_in_class(dataset.train.y) < KEPT_OF_EACH_CLASS
    return np.flatnonzero(taken)


def _matrix(features: Features, encoder: Encoder, columns: Ints) -> Floats:
    """Numbers as they are, and each category as one column of the levels that the other models have."""
    numbers = len(encoder.medians)
    categories = columns[columns >= numbers] - numbers
    levels = [encoder.levels[one].indicator_of(features.codes[:, one]) for one in categories]
    known = [np.where(level < 0, np.nan, level) for level in levels]
    return np.column_stack([features.numbers[:, columns[columns < numbers]], *known])


def _sampling(rows: int, all_rows: int, columns: int, all_columns: int) -> str:
    parts = []
    if rows < all_rows:
        parts.append(f"a random {rows:,} of the {all_rows:,} training rows")
    if columns < all_columns:
        parts.append(f"the {columns:,} of {all_columns:,} features most correlated with the target in training")
    return f"To bound its cost, it saw only {' and '.join(parts)}." if parts else ""
