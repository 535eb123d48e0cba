"""A family's grid search in memory, by the same sweeps, scores and choice as the rules."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from firstfit.arrays import Array, Bools, Ints
from firstfit.data.encoder import Encoder, Scaling
from firstfit.data.normalization import gamma_scale
from firstfit.errors import InputError
from firstfit.families.family import Family, Shape
from firstfit.fitting.grid import Grid, expand_grid
from firstfit.fitting.objective import Objective
from firstfit.fitting.sweep import Sweep
from firstfit.models.model import Model
from firstfit.scoring.outputs import link_for
from firstfit.scoring.selection import CrossValidation, HeldOut, cross_validate
from firstfit.table import Features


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
        places, tuning_rows = np.argsort(order), self.family.tuning_rows(shape, grid.options)

        def held_out(split: tuple[Ints, Ints]) -> tuple[HeldOut, Bools]:
            rows, scored = (order[np.sort(places[part][places[part] < tuning_rows])] for part in split)
            fold_encoder = Encoder.fit(fold_features := features.take(rows), self.scaling)
            fitted = sweep.fit(fold_encoder.transform(fold_features), y[rows])
            return HeldOut(y[scored], fitted.predict(fold_encoder.transform(features.take(scored)))), fitted.converged

        link = link_for(self.family.score_kind, self.objective.class_counts, self.objective.weighted)
        with threadpool_limits(1), ThreadPoolExecutor(self.threads) as pool:
            folds, in_each_fold = zip(*pool.map(held_out, splits), strict=True)
            converged = np.all(in_each_fold, axis=0)
            # Only the choice is fitted on all rows. Should it fail to converge there, the next best is.
            while True:
                result = cross_validate(folds, converged, link, self.objective, [self.objective.metric])
                if result.chosen is None:
                    raise InputError(
                        f"No setting of {self.family.name} both converged and could be scored by "
                        f"{self.objective.metric}. Scale the columns, narrow the grid, or use other folds."
                    )
                chosen = [grid.settings[result.chosen]]
                fitted = Sweep(self.family, chosen, grid.options, shape, sweep.weighted).fit(x, y[order])
                if fitted.converged.all():
                    model = Model(encoder, fitted.keep(0), result.links[result.chosen])
                    return Searched(grid, converged, result, model, self.family.approximation(shape, grid.options))
                converged[result.chosen] = False
