"""Running every probe on a finished study."""

import numpy as np

from firstfit.data.encoder import Scaling
from firstfit.diagnostics.importance import importance
from firstfit.diagnostics.learning_curve import learning_curve
from firstfit.diagnostics.probes import Probes, WithoutDuplicates, Yardstick
from firstfit.diagnostics.samples import validation_order
from firstfit.diagnostics.surface import surface
from firstfit.diagnostics.survey import Survey, load_yardstick
from firstfit.families.table import BASELINE
from firstfit.inference.judge import Judge
from firstfit.models.results import Results
from firstfit.scoring.metrics import score


def probe(results: Results, survey: Survey, scaling: Scaling, seed: int) -> Probes:
    dataset, tuning = results.dataset, results.tuning
    model, order = results.model(tuning.recommended), validation_order(dataset, seed)
    learns = tuning.recommended != BASELINE
    return Probes(
        _yardstick(results, survey, seed),
        _without_duplicates(results, survey.duplicates.rows),
        learning_curve(results, order, scaling) if learns else None,
        importance(model, dataset, tuning.objective, order, seed) if learns else None,
        surface(model, dataset),
    )


def _yardstick(results: Results, survey: Survey, seed: int) -> Yardstick:
    judge = Judge.of(results.dataset, results.tuning.objective.metric, seed)
    boosted = judge.evidence(load_yardstick(results.folder))
    recommended = judge.evidence(results.outputs(results.tuning.recommended))
    (comparison,) = judge.compare(recommended, {"yardstick": boosted}).values()
    return Yardstick(judge.estimate(boosted), comparison, **vars(survey.yardstick))


def _without_duplicates(results: Results, duplicates: list[int]) -> WithoutDuplicates | None:
    if not duplicates:
        return None
    truth, metric = results.dataset.validation.y, results.tuning.objective.metric
    rows = np.delete(np.arange(len(truth)), duplicates)
    scores = {name: score(metric, truth[rows], results.outputs(name).take(rows)) for name in results.tuning.ranked}
    return WithoutDuplicates(len(duplicates), len(rows), scores)
