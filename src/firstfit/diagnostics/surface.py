"""The recommended model's decision regions or fitted curve, in the input's own units."""

import math

import numpy as np

from firstfit.data.dataset import Dataset
from firstfit.diagnostics.effort import affordable_predictions
from firstfit.diagnostics.probes import Surface
from firstfit.models.model import Model
from firstfit.table import Features

CURVE_POINTS = 400
SIDE_POINTS = (50, 160)
MARGIN = 0.04


def surface(model: Model, dataset: Dataset) -> Surface | None:
    names = dataset.schema.number_names
    if dataset.schema.categories or len(names) > 2:
        return None
    numbers = np.vstack([dataset.train.features.numbers, dataset.validation.features.numbers])
    side = np.clip(math.isqrt(affordable_predictions(model, len(dataset.train))), *SIDE_POINTS)
    low, high = np.nanmin(numbers, axis=0), np.nanmax(numbers, axis=0)
    margin = MARGIN * (high - low)
    axes = np.linspace(low - margin, high + margin, CURVE_POINTS if len(names) == 1 else side).T
    grid = np.meshgrid(*axes)
    points = np.column_stack([coordinate.ravel() for coordinate in grid])
    values = model.predict(Features(points, np.empty((len(points), 0), np.int32))).values
    return Surface(names, axes.tolist(), values.reshape(grid[0].shape).tolist())
