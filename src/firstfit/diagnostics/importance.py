"""Permutation importance (Breiman, 2001) by input column, on validation rows."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from firstfit.arrays import Ints
from firstfit.data.dataset import Dataset
from firstfit.diagnostics.effort import affordable_predictions
from firstfit.diagnostics.probes import Importance
from firstfit.diagnostics.samples import by_association, places_in_class, sources
from firstfit.fitting.objective import Objective
from firstfit.inference.terms import terms_of
from firstfit.models.model import BLOCK_CELLS, Model
from firstfit.scoring.metrics import score
from firstfit.scoring.outputs import Outputs
from firstfit.scoring.selection import standard_error
from firstfit.table import Features

COLUMNS = (20, 500)
ROWS = (200, 2000)
MAX_REPEATS = 5


@dataclass(frozen=True)
class Shuffle:
    places: Ints
    """Of one input column's features, among the numbers followed by the codes. A date's parts move together."""
    donors: Features
    """The rows from which they are taken."""

    def applied(self, features: Features) -> Features:
        numbers, codes = features.numbers.copy(), features.codes.copy()
        is_number = self.places < numbers.shape[1]
        of_numbers, of_codes = self.places[is_number], self.places[~is_number] - numbers.shape[1]
        numbers[:, of_numbers], codes[:, of_codes] = self.donors.numbers[:, of_numbers], self.donors.codes[:, of_codes]
        return Features(numbers, codes)


def importance(model: Model, dataset: Dataset, objective: Objective, order: Ints, seed: int) -> Importance | None:
    """`order` is a random order of the validation rows."""
    budget, metric = affordable_predictions(model, len(dataset.train)), objective.metric
    places = _places(dataset, int(np.clip(budget // min(len(order), ROWS[0]), *COLUMNS)))
    count = min(int(np.clip(budget // len(places), *ROWS)), len(order))
    repeats = int(np.clip(budget // (len(places) * count), 1, MAX_REPEATS))
    rows = _rows(dataset, metric, order, count)
    features, truth = dataset.validation.features.take(rows), dataset.validation.y[rows]
    intact = model.predict(features)
    if count < 2 or np.isnan(score(metric, truth, intact)):
        return None

    random = np.random.default_rng(seed)
    donors = [dataset.validation.features.take(random.permutation(order[:count])) for _ in range(repeats)]
    shuffles = [Shuffle(column, one) for column in places.values() for one in donors]
    terms = [terms_of(metric, truth, outputs) for outputs in _predictions(model, features, shuffles)]
    shuffled = np.reshape(terms, (len(places), repeats, count)).mean(axis=1)
    changes = objective.sign * (shuffled - terms_of(metric, truth, intact))
    losses, spreads = changes.sum(axis=1), count * np.array([standard_error(own) for own in changes])

    ranking, names = np.argsort(-losses, kind="stable"), list(places)
    untested = len(set(sources(dataset.schema))) - len(places)
    return Importance(
        [names[one] for one in ranking], losses[ranking].tolist(), spreads[ranking].tolist(), count, repeats, untested
    )


def _places(dataset: Dataset, most: int) -> dict[str, Ints]:
    """Where each input column's features are. Of too many columns, those most associated with the target."""
    names, places = sources(dataset.schema), dict[str, list[int]]()
    for place in range(len(names)) if len(set(names)) <= most else by_association(dataset).tolist():
        places.setdefault(names[place], []).append(place)
    return {name: np.array(places[name]) for name in list(places)[:most]}


def _rows(dataset: Dataset, metric: str, order: Ints, count: int) -> Ints:
    """Metrics that weigh classes equally get a like number of each, or a rare class might have no row."""
    if metric in ("balanced_error", "auc") and count < len(order):
        order = order[np.argsort(places_in_class(dataset.validation.y[order]), kind="stable")]
    return order[:count]


def _predictions(model: Model, features: Features, shuffles: list[Shuffle]) -> Iterator[Outputs]:
    """Many shuffles go into one call, because a call may start by building a search tree."""
    rows = len(features)
    step = BLOCK_CELLS // (rows * (model.encoder.width + model.fitted.classes)) + 1
    for start in range(0, len(shuffles), step):
        batch = [shuffle.applied(features) for shuffle in shuffles[start : start + step]]
        outputs = model.predict(
            Features(np.vstack([one.numbers for one in batch]), np.vstack([one.codes for one in batch]))
        )
        yield from (outputs.take(slice(index * rows, (index + 1) * rows)) for index in range(len(batch)))
