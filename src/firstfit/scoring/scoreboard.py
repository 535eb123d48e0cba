"""Scoring every sweep of a dataset: the rows of scores.csv, and the choices."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from firstfit.arrays import Floats
from firstfit.data.dataset import Dataset
from firstfit.data.normalization import fold_name
from firstfit.errors import InputError
from firstfit.families.table import BASELINE, family_named
from firstfit.files import write_csv
from firstfit.fitting.plan import Plan
from firstfit.scoring.metrics import score
from firstfit.scoring.outputs import link_for
from firstfit.scoring.selection import HeldOut, cross_validate, mean_over_folds, recommend
from firstfit.scoring.sweep_files import SweepFiles
from firstfit.scoring.tuning import Tuned, Tuning

SPLITS = ("train", "cv", "validation")

Scores = dict[tuple[str, str], Floats]
"""By split and metric: a value for each setting."""


@dataclass(frozen=True)
class Scoreboard:
    tuning: Tuning
    scores: dict[str, Scores]

    def write(self, path: Path) -> None:
        columns = self.tuning.setting_columns
        rows = (
            [
                *(name, *map(setting.get, columns), split, metric, self.scores[name][split, metric][index]),
                *(tuned.converged[index], tuned.approximation),
            ]
            for name, tuned in self.tuning.families.items()
            for index, setting in sorted(enumerate(tuned.settings), key=lambda item: [*item[1].values()])
            for split in SPLITS
            for metric in self.tuning.objective.metrics
        )
        write_csv(path, ["family", *columns, "split", "metric", "value", "converged", "approximation"], rows)


def score_sweeps(folder: Path, dataset: Dataset, plan: Plan) -> Scoreboard:
    families, scores = {}, {}
    for name in plan.sweeps:
        families[name], scores[name] = _score_sweep(folder, dataset, plan, name)
    if families[BASELINE].chosen is None:
        raise InputError(
            f"{dataset.files[0].name}: {plan.objective.metric} cannot be computed in any fold, because each "
            "holds only one value of the target. Choose another `metric`, or fewer `folds`."
        )
    at_chosen = {
        name: np.array(tuned.fold_scores[tuned.chosen]) for name, tuned in families.items() if tuned.chosen is not None
    }
    best, recommended = recommend(at_chosen, plan.objective)
    notes = [note for sweep in plan.sweeps.values() for note in sweep.grid.notes]
    return Scoreboard(Tuning(plan.objective, plan.shape, families, best, recommended, notes), scores)


def _score_sweep(folder: Path, dataset: Dataset, plan: Plan, name: str) -> tuple[Tuned, Scores]:
    sweep, objective = plan.sweeps[name], plan.objective
    files = SweepFiles(folder, name, sweep.parts)
    link = link_for(family_named(name).score_kind, objective.class_counts, objective.weighted)
    converged = files.converged()
    folds = [
        HeldOut(dataset.train.y[dataset.fold_rows(fold, sweep.tuning_rows)[1]], files.predictions(fold_name(fold)))
        for fold in range(1, dataset.fold_count + 1)
    ]
    result = cross_validate(folds, converged, link, objective, objective.metrics)
    del folds

    scores = {("cv", metric): mean_over_folds(values) for metric, values in result.fold_scores.items()}
    for split, truth in (
        ("train", dataset.train.y[: sweep.tuning_rows]),
        ("validation", dataset.validation.y),
    ):
        predictions = files.predictions(split)
        outputs = (link.outputs(predictions, index) for index, link in enumerate(result.links))
        values = np.array([[score(metric, truth, one) for metric in objective.metrics] for one in outputs])
        scores |= {(split, metric): column for metric, column in zip(objective.metrics, values.T, strict=True)}

    tuned = Tuned(
        settings=sweep.grid.settings,
        options=sweep.grid.options,
        approximation=sweep.approximation,
        parts=sweep.parts,
        converged=converged.tolist(),
        fold_scores=result.fold_scores[objective.metric].tolist(),
        cv=scores["cv", objective.metric].tolist(),
        chosen=result.chosen,
        link=link if result.chosen is None else result.links[result.chosen],
    )
    return tuned, scores
