"""A family's grid search in memory, by the same sweeps, scores and choice as the rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from firstfit.arrays import Array, Bools, Ints
from firstfit.cores import in_threads
from firstfit.data.encoder import Encoder, Scaling
from firstfit.data.normalization import gamma_scale
from firstfit.errors import InputError
from firstfit.families.family import Family, Predictions, Shape
from firstfit.fitting.bundles import independent_bundles, joined
from firstfit.fitting.grid import Grid, expand_grid
from firstfit.fitting.objective import Objective
from firstfit.fitting.sweep import Sweep
from firstfit.models.model import Model
from firstfit.scoring.outputs import link_for
from firstfit.scoring.selection import CrossValidation, HeldOut, cross_validate
from firstfit.table import Features

# Quicker fits hold the interpreter lock most of the time, and threads would only take turns.
LEAST_SECONDS_FOR_THREADS = 0.003


@dataclass(frozen=True)
class Searched:
    grid: Grid
    converged: Bools
    cross_validation: CrossValidation
    model: Model
    approximation: str | None


@dataclass(frozen=True)
class Search:
    family: Family
    configured: Mapping[str, Any]
    objective: Objective
    scaling: Scaling
    threads: int

    def run(self, features: Features, y: Array, order: Ints, splits: Sequence[tuple[Ints, Ints]]) -> Searched:
        """`order` is the seeded order in which the rows are given to the family."""
        encoder = Encoder.fit(features, self.scaling)
        x = encoder.transform(features.take(order))
        grid = expand_grid(self.family, self.configured, gamma_scale(x), min(len(rows) for rows, _ in splits))
        shape = Shape(len(x), encoder.width, len(self.objective.class_counts))
        sweep = Sweep(self.family, grid.settings, grid.options, shape, self.objective.weighted)
        folds, converged = self._hold_out(sweep, features, y, order, splits)
        link = link_for(self.family.score_kind, self.objective.class_counts, self.objective.weighted)
        # Only the choice is fitted on all rows. Should it fail to converge there, the next best is.
        while True:
            result = cross_validate(folds, converged, link, self.objective, [self.objective.metric])
            if result.chosen is None:
                raise InputError(
                    f"No setting of {self.family.name} both converged and could be scored by "
                    f"{self.objective.metric}. Scale the columns, narrow the grid, or use other folds."
                )
            [fitted] = in_threads(lambda one: one.fit(x, y[order], self.threads), [sweep.only([result.chosen])], 1)
            if fitted.converged.all():
                model = Model(encoder, fitted.keep(0), result.links[result.chosen])
                return Searched(grid, converged, result, model, self.family.approximation(shape, grid.options))
            converged[result.chosen] = False

    def _hold_out(
        self, sweep: Sweep, features: Features, y: Array, order: Ints, splits: Sequence[tuple[Ints, Ints]]
    ) -> tuple[list[HeldOut], Bools]:
        """What each fold predicts, and which settings converged in all."""
        places, tuning_rows = np.argsort(order), self.family.tuning_rows(sweep.whole, sweep.options)
        rows = [[order[np.sort(places[part][places[part] < tuning_rows])] for part in split] for split in splits]
        converged = np.ones(len(sweep.settings), bool)

        seconds = self.family.cost(sweep.whole, sweep.settings, sweep.options).seconds
        cores = self.threads if seconds >= LEAST_SECONDS_FOR_THREADS else 1
        # The folds of a last round that would leave cores idle are cut into bundles, which share those cores.
        whole_folds = len(splits) - len(splits) % cores
        whole, cut = [list(range(len(converged)))], independent_bundles(self.family, sweep.settings)
        bundles = [whole if fold < whole_folds else cut for fold in range(len(splits))]
        tasks = [(fold, indices) for fold, own in enumerate(bundles) for indices in own]

        def predict(task: tuple[int, list[int]]) -> tuple[Predictions, Bools]:
            (known, scored), indices = rows[task[0]], task[1]
            threads = 1 if task[0] < whole_folds else max(1, cores // (len(tasks) - whole_folds))
            encoder = Encoder.fit(fold_features := features.take(known), self.scaling)
            fitted = sweep.only(indices).fit(encoder.transform(fold_features), y[known], threads)
            return fitted.predict(encoder.transform(features.take(scored))), fitted.converged

        pieces: list[list[Predictions]] = [[] for _ in splits]
        for (fold, indices), (piece, done) in zip(tasks, in_threads(predict, tasks, cores), strict=True):
            pieces[fold].append(piece)
            converged[indices] &= done
        folds = zip(rows, pieces, bundles, strict=True)
        return [HeldOut(y[scored], joined(own, indices)) for (_, scored), own, indices in folds], converged
