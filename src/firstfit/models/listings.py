"""predictions.csv and weights.csv."""

import csv
from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path

import numpy as np

from firstfit.arrays import Array
from firstfit.files import as_text, write_csv
from firstfit.models.model import Model
from firstfit.models.results import Results
from firstfit.models.weights import Weight, weights_of
from firstfit.table import Schema

BLOCK_ROWS = 50_000


def write_predictions(results: Results, path: Path) -> None:
    dataset, tuning = results.dataset, results.tuning
    labels = np.array([as_text(label) for label in dataset.schema.labels], object)

    def shown(values: Array) -> Array:
        return labels[values] if dataset.classes else values

    columns = {"row": dataset.validation_row_numbers, "truth": shown(dataset.validation.y)}
    columns |= {name: shown(results.outputs(name).values) for name in tuning.families if name in tuning.ranked}
    probabilities = results.outputs(tuning.recommended).probabilities
    if probabilities is not None:
        names = (f"probability_{label}" for label in dataset.schema.labels)
        columns |= dict(zip(names, probabilities.T, strict=False))
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(columns)
        for start in range(0, len(dataset.validation), BLOCK_ROWS):
            block = (column[start : start + BLOCK_ROWS].tolist() for column in columns.values())
            writer.writerows(zip(*block, strict=True))


def write_weights(models: Mapping[str, Model], schema: Schema, path: Path) -> None:
    rows = ((name, *vars(weight).values()) for name in models for weight in weights_of(models[name], schema))
    write_csv(path, ["family", *(field.name for field in fields(Weight))], rows)
