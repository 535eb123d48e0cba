"""Whether more rows would help: the recommended setting, fitted again on fewer."""

from dataclasses import replace

import numpy as np

from firstfit.arrays import Ints
from firstfit.data.dataset import Rows
from firstfit.data.encoder import Encoder, Scaling
from firstfit.data.split import line_up
from firstfit.diagnostics.probes import LearningCurve
from firstfit.fitting.sweep import Sweep
from firstfit.limits import MIN_TRAINING_ROWS
from firstfit.models.model import Model
from firstfit.models.results import Results
from firstfit.scoring.metrics import score

REFITS = 4
# By the family's estimate, never by the clock, so that the curve is the same on every machine.
MAX_FIT_SECONDS = 5
MAX_TRAINING_ROWS_SCORED = 1000
MAX_VALIDATION_ROWS = 5000


def learning_curve(results: Results, order: Ints, scaling: Scaling) -> LearningCurve | None:
    """`order` is a random order of the validation rows."""
    family, metric = results.tuning.recommended, results.tuning.objective.metric
    train, validation = results.dataset.train, results.dataset.validation
    sweep, link = results.sweep(family), results.tuning.families[family].link
    scored = order[:MAX_VALIDATION_ROWS]
    features, truth = validation.features.take(scored), validation.y[scored]

    points = []
    for rows in subsets(train, _sizes(sweep)):
        if len(rows) < _least_rows(sweep) or not np.ptp(train.y[rows]):
            continue
        encoder = Encoder.fit(train.features.take(rows), scaling)
        fitted = sweep.fit(encoder.transform(train.features.take(rows)), train.y[rows])
        if fitted.converged.all():
            model, own = Model(encoder, fitted, link), rows[:MAX_TRAINING_ROWS_SCORED]
            on_own = score(metric, train.y[own], model.predict(train.features.take(own)))
            points.append((len(rows), on_own, score(metric, truth, model.predict(features))))

    own_outputs = results.outputs(family, "train")
    on_own = score(metric, train.y[: len(own_outputs.values)], own_outputs)
    final = score(metric, truth, results.outputs(family).take(scored))
    if not points or np.isnan(final):
        return None
    sizes, on_train, on_validation = zip(*points, (len(train), on_own, final), strict=True)
    return LearningCurve(list(sizes), list(on_train), list(on_validation), len(scored))


def subsets(train: Rows, sizes: list[int]) -> list[Ints]:
    """Nested sets of at most these sizes: whole groups, the latest rows by time, else random rows."""
    if train.groups is None and train.times is None:
        return [np.arange(size) for size in sizes]
    units = line_up(None, train.groups, train.times, len(train))
    if units.in_time_order:
        turns = units.count - 1 - units.of_row
    else:
        # By first appearance, which is random. The splitter's own order is by size.
        first_rows = np.unique(units.of_row, return_index=True)[1]
        turns = np.argsort(np.argsort(first_rows))[units.of_row]
    taken = np.cumsum(np.bincount(turns))
    return [np.flatnonzero(turns < count) for count in np.unique(np.searchsorted(taken, sizes, "right"))]


def _sizes(sweep: Sweep) -> list[int]:
    largest = sweep.whole.rows // 2
    while largest > 1000 and _seconds(sweep, largest) > MAX_FIT_SECONDS:
        largest //= 2
    return [largest >> halvings for halvings in reversed(range(REFITS))]


def _seconds(sweep: Sweep, rows: int) -> float:
    return sweep.family.cost(replace(sweep.whole, rows=rows), sweep.settings, sweep.options).seconds


def _least_rows(sweep: Sweep) -> float:
    counted = (sweep.settings[0][parameter.name] for parameter in sweep.family.parameters if parameter.counts_rows)
    return max([MIN_TRAINING_ROWS, *counted])
