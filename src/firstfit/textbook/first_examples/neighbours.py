"""Nearest neighbours on `mixture`: regions, scaling, overfitting, and exercise 23.3."""

from itertools import pairwise
from typing import get_args

import numpy as np
from numpy.random import RandomState

from firstfit.arrays import Array, Floats
from firstfit.data.encoder import Encoder, Scaling
from firstfit.data.generators import mixture_points
from firstfit.textbook.bayes import Mixture
from firstfit.textbook.first_examples.differences import paired_difference
from firstfit.textbook.study import SPLITS, Study, as_features, as_images, fit_classes, grid_points
from firstfit.textbook.topics import Row, Topic

REGION_KS = (1, 5, 15)
STRETCHED_RANGES = np.array([[100, 1000], [0, 1]])
FRESH_SETS = 40
DRAWN_SETS = 5
MOST_FRESH_POINTS = 5000


def _region_ks(study: Study) -> list[int]:
    """The book's three, or what a very small training set leaves of them."""
    return [min(k, len(study.y()) // 2 * 2 - 1) for k in REGION_KS]


def _predictions(
    study: Study, family: str, ks: list[int], scaling: Scaling, x: Floats, y: Array, *queries: Floats
) -> list[Array]:
    """Scale and fit on (x, y). For each set of queries, the (settings, points) predicted classes."""
    encoder = Encoder.fit(as_features(x), scaling)
    settings = [{"k": k} for k in ks] or [{}]
    model = fit_classes(family, settings, encoder.transform(as_features(x)), y, study.sweep(family).options)
    return [model.predict(encoder.transform(as_features(query))).values for query in queries]


def _errors(study: Study, train: Array, validation: Array) -> Row:
    return {
        f"{split}_error": np.mean(values != study.y(split))
        for split, values in zip(SPLITS, (train, validation), strict=True)
    }


def knn_regions(study: Study) -> Topic:
    ks, queries = _region_ks(study), (study.x(), study.x("validation"), grid_points(study.axes))
    *scored, regions = _predictions(study, "knn", ks, study.plan["scaling"], study.x(), study.y(), *queries)
    return Topic(
        [{"k": k} | _errors(study, *values) for k, *values in zip(ks, *scored, strict=True)],
        {"ties": study.sweep("knn").options["ties"]},
        {"regions": as_images(regions)},
    )


def scaling(study: Study) -> Topic:
    """The same points in other units, under each scaling."""
    factors = np.ptp(STRETCHED_RANGES, axis=1) / np.ptp(study.x(), axis=0)
    shifts = STRETCHED_RANGES[:, 0] - factors * study.x().min(axis=0)
    train, validation = (study.x(split) * factors + shifts for split in SPLITS)
    axes, k = study.axes * factors[:, None] + shifts[:, None], _region_ks(study)[1]
    table, regions, wrong = [], [], {}
    for name in reversed(get_args(Scaling)):
        *scored, region = _predictions(study, "knn", [k], name, train, study.y(), train, validation, grid_points(axes))
        table.append({"scaling": name} | _errors(study, scored[0][0], scored[1][0]))
        regions.append(region[0])
        wrong[name] = scored[1][0] != study.y("validation")
    return Topic(
        table,
        {
            "k": k,
            "ranges": STRETCHED_RANGES,
            "none_against_standard": paired_difference(wrong["none"], wrong["standard"]),
            "minmax_against_standard": paired_difference(wrong["minmax"], wrong["standard"]),
        },
        {"axes": axes, "x": train[: len(study.drawn["y"])], "regions": as_images(np.array(regions))},
    )


def fresh_sets(study: Study) -> Topic:
    """Fit least squares and the fewest and most neighbours on new training sets from the same mixture."""
    mixture, random = Mixture.of(study.plan["generator"]), RandomState([study.plan["generator"]["seed"], 1])
    size, ks = min(len(study.y()), MOST_FRESH_POINTS), _region_ks(study)[::2]
    names = ["least squares", *(f"{k}-NN" for k in ks)]
    fresh_x, fresh_y = study.x("validation")[:MOST_FRESH_POINTS], study.y("validation")[:MOST_FRESH_POINTS]
    table, regions, answers = [], [], []
    for number in range(1, FRESH_SETS + 1):
        rows = mixture_points(random, mixture.centres, size, mixture.spread)
        x, y = rows[:, :2], rows[:, 2].astype(int)
        queries = [x, fresh_x] + [grid_points(study.axes)] * (number <= DRAWN_SETS)
        linear = _predictions(study, "least_squares", [], study.plan["scaling"], x, y, *queries)
        near = _predictions(study, "knn", ks, study.plan["scaling"], x, y, *queries)
        train, validation, *region = map(np.concatenate, zip(linear, near, strict=True))
        table += [
            {"set": number, "model": name, "train_error": own, "validation_error": other}
            for name, own, other in zip(
                names, (train != y).mean(axis=1), (validation != fresh_y).mean(axis=1), strict=True
            )
        ]
        regions += region
        answers.append(validation)
    red_share = np.mean(answers, axis=0)
    # The chance that the fits to two different training sets give one point different classes.
    disagreement = (2 * red_share * (1 - red_share)).mean(axis=1) * FRESH_SETS / (FRESH_SETS - 1)
    models = [_summary(table[place :: len(names)], share) for place, share in enumerate(disagreement)]
    return Topic(
        table,
        {"sets": FRESH_SETS, "drawn_sets": DRAWN_SETS, "size": size, "models": models},
        {"regions": as_images(np.array(regions)).swapaxes(0, 1)},
    )


def _summary(rows: list[Row], disagreement: float) -> Row:
    errors = [row["validation_error"] for row in rows]
    return {
        "model": rows[0]["model"],
        "train_error": np.mean([row["train_error"] for row in rows]),
        "validation_error": np.mean(errors),
        "validation_deviation": np.std(errors, ddof=1),
        "disagreement": disagreement,
    }


def errors_by_k(study: Study) -> Topic:
    """Exercise 23.3, from the workflow's own sweeps."""
    knn, linear, truth = study.sweep("knn"), study.sweep("least_squares"), study.y("validation")
    predictions, chosen = knn.files.predictions("validation"), knn.chosen("error")
    assert predictions.scores is not None
    tied = (predictions.scores[..., 0] == predictions.scores[..., 1]).sum(axis=1)
    rows = [row | {"tied_votes": count} for row, count in zip(knn.table("error"), tied, strict=True)]
    table = sorted(rows, key=lambda row: row["k"])
    by_k = {row["k"]: row["validation_error"] for row in table}
    evens = [k for k in by_k if k % 2 == 0 and k - 1 in by_k and k + 1 in by_k]
    wrong, linear_wrong = predictions.values != truth, linear.files.predictions("validation").values[0] != truth
    error = rows[chosen]["validation_error"]
    return Topic(
        table,
        {
            "linear": linear.table("error")[0],
            "chosen": rows[chosen],
            "lowest": min(rows, key=lambda row: row["validation_error"]),
            "folds": study.dataset.fold_count,
            "standard_error": np.sqrt(error * (1 - error) / len(truth)),
            "chosen_against_linear": paired_difference(wrong[chosen], linear_wrong),
            "training_error_falls_at": [b["k"] for a, b in pairwise(table) if b["train_error"] < a["train_error"]],
            "even_ks": len(evens),
            "even_ks_above_both_sides": sum(by_k[k] > max(by_k[k - 1], by_k[k + 1]) for k in evens),
        },
    )
