"""Many validation sets, judged by the code that writes summary.csv, against the true scores."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.optimize import bisect

from benchmarks.coverage.populations import Population
from firstfit.arrays import Array
from firstfit.families.family import Shape
from firstfit.families.table import family_named
from firstfit.fitting.objective import LARGER_IS_BETTER
from firstfit.fitting.sweep import Sweep
from firstfit.inference.independence import Clusters
from firstfit.inference.judge import Judge
from firstfit.scoring.metrics import score
from firstfit.scoring.outputs import Outputs, link_for

TRAINING_ROWS = 200
CLASSIFIERS = (("logistic", {"C": 1}, {}), ("knn", {"k": 25}, {"ties": "nearest"}))
REGRESSORS = (("knn", {"k": 10}, {"ties": "nearest"}), ("kernel_ridge_rbf", {"alpha": 0.1, "gamma": 0.3}, {}))


@dataclass(frozen=True)
class Pair:
    """Two fitted models' outputs for a whole population, with their true scores, and the two made equally good."""

    models: Sequence[Outputs]
    scores: Sequence[float]
    equals: Sequence[Outputs]


@dataclass(frozen=True)
class Rates:
    covered: float
    called_different: float


def fit_models(population: Population, weighted: bool, random: np.random.Generator) -> Iterator[Outputs]:
    """Two models from one training set."""
    rows = population.draw("rows", TRAINING_ROWS, random)
    shape = Shape(TRAINING_ROWS, population.x.shape[1], population.classes)
    counts = np.bincount(rows.y).tolist() if population.classes else []
    for name, setting, options in CLASSIFIERS if population.classes else REGRESSORS:
        family = family_named(name)
        fitted = Sweep(family, [setting], options, shape, weighted).fit(rows.features.numbers, rows.y)
        yield link_for(family.score_kind, counts, weighted).outputs(fitted.predict(population.x), 0)


def pair_of(population: Population, metric: str, models: Sequence[Outputs], lopsided: bool, seed: int) -> Pair:
    """The better model is mixed with its answers for other rows, until its true score is that of the worse.

    Numbers and probabilities move a little in every row or, if `lopsided`, all the way in a few, as labels must.
    """
    random, true_score = np.random.default_rng([seed, 1]), partial(score, metric, population.y)
    better, worse = sorted(models, key=true_score, reverse=metric in LARGER_IS_BETTER)
    turns, goal = random.random(len(population.y)), true_score(worse)
    parts = zip(vars(better).values(), vars(better.take(np.argsort(turns))).values(), strict=True)
    own_and_other = [(own.T, other.T) for own, other in parts if own is not None]

    def mixed(own: Array, other: Array, share: float) -> Array:
        gradual = own.dtype.kind == "f" and not lopsided
        return own + share * (other - own) if gradual else np.where(turns < share, other, own)

    def spoiled(share: float) -> Outputs:
        return Outputs(*(mixed(own, other, share).T for own, other in own_and_other))

    share = bisect(lambda share: true_score(spoiled(share)) - goal, 0, 1, xtol=1 / len(turns))
    return Pair(models, [true_score(model) for model in models], (spoiled(share), worse))


def simulate(
    population: Population, metric: str, pairs: Sequence[Pair], unit: str, count: int, draws: int, seed: int
) -> Rates:
    """The draws take the models in turn, because the coverage of a count depends on the true rate."""
    random, covered, different = np.random.default_rng([seed, count]), [], []
    while len(covered) < draws:
        turn, which = divmod(len(covered), 2)
        pair, rows = pairs[turn % len(pairs)], population.draw(unit, count, random)
        # Like the real split, which puts every class on both sides.
        if not np.ptp(rows.y):
            continue
        judge = Judge(metric, rows.y, population.classes, Clusters.of(rows), seed)
        estimate = judge.estimate(judge.evidence(pair.models[which].take(rows.positions)))
        covered.append(estimate.low <= pair.scores[which] <= estimate.high)
        first, second = (judge.evidence(model.take(rows.positions)) for model in pair.equals)
        different.append(judge.compare(first, {"other": second})["other"].standing != "indistinguishable")
    return Rates(float(np.mean(covered)), float(np.mean(different)))
