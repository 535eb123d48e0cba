"""The script that `firstfit run` replaces: a GridSearchCV for each family, and no report.

    python -m benchmarks.peers.tune TABLE TARGET TASK ROWS SCORES FAMILY...

ROWS is firstfit's rows.csv, so that both use the same split and folds.
"""

import sys
from pathlib import Path

import pandas as pd
from sklearn.compose import ColumnTransformer, make_column_selector
from sklearn.impute import SimpleImputer
from sklearn.metrics import get_scorer
from sklearn.model_selection import PredefinedSplit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from benchmarks.peers import models


def encoder() -> ColumnTransformer:
    numbers = make_pipeline(SimpleImputer(strategy="median", add_indicator=True), StandardScaler())
    categories = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    return ColumnTransformer([("numbers", numbers, make_column_selector(dtype_include="number"))], remainder=categories)


def main(table: str, target: str, task: str, rows_file: str, scores: str, *families: str) -> None:
    x, rows = pd.read_csv(table), pd.read_csv(rows_file)
    y, classification = x.pop(target), task == "classification"
    train, validation = rows.split == "train", rows.split == "validation"
    encoded = encoder().fit_transform(x[train])
    for family in families:
        grid = models.default_grid(family, 1 / (encoded.shape[1] * encoded.var()))
        steps = models.pipeline(family, classification, encoder())
        search = models.grid_search(family, classification, steps, grid, PredefinedSplit(rows.fold[train]))
        search.fit(x[train], y[train])
        score = get_scorer(models.scoring(classification))(search, x[validation], y[validation])
        with Path(scores).open("a") as file:
            print(family, 1 - score if classification else -score, file=file)


if __name__ == "__main__":
    main(*sys.argv[1:])
