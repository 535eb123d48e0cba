"""The data, the two linear classifiers, and exercise 23.1. Weights are given for standardized inputs."""

import math

import numpy as np

from firstfit.arrays import Floats
from firstfit.scoring.metrics import score
from firstfit.scoring.outputs import Outputs
from firstfit.textbook.bayes import Mixture
from firstfit.textbook.lines import activation, error_of, line_of
from firstfit.textbook.study import GRID_STEPS, SPLITS, Study, as_images, grid_points
from firstfit.textbook.topics import Row, Topic

STANDARD_GRID = grid_points(np.stack([GRID_STEPS, GRID_STEPS]))
CALIBRATION_BINS = 12


def sigmoid(z: Floats) -> Floats:
    return (1 + np.tanh(z / 2)) / 2


def standard_line(study: Study, family: str) -> Floats:
    """The family's least penalized fit, carried from the dataset's scaling to standardized inputs."""
    sweep = study.sweep(family)
    line = line_of(sweep.model(len(sweep.settings) - 1))
    at_mean = activation(line, study.encode(study.x().mean(axis=0, keepdims=True)))
    return np.concatenate([at_mean, line[1:] * study.encoder.factors * study.x().std(axis=0)])


def describe_mixture(study: Study) -> Topic:
    mixture = Mixture.of(study.plan["generator"])
    columns = np.column_stack([study.x(), study.y()]).T
    bayes_rule = mixture.log_odds(study.x("validation")) > 0
    return Topic(
        [
            {"column": name, "mean": values.mean(), "standard_deviation": values.std()}
            for name, values in zip(("x1", "x2", "y"), columns, strict=True)
        ],
        study.facts
        | {
            "centres": mixture.centres.shape[1],
            "class_counts": study.dataset.class_counts,
            "bayes_error": mixture.bayes_error(),
            "bayes_validation_error": np.mean(bayes_rule != study.y("validation")),
        },
        study.drawn | {"axes": study.axes, "log_odds": as_images(mixture.log_odds(grid_points(study.axes)))},
    )


def linear_models(study: Study) -> Topic:
    lines = {family: standard_line(study, family) for family in ("least_squares", "logistic")}
    logistic = study.sweep("logistic")
    cost = logistic.settings[-1]["C"]
    lengths = {family: np.linalg.norm(line[1:]) for family, line in lines.items()}
    return Topic(
        [_scored(study, family, line) for family, line in lines.items()],
        {
            "logistic_C": cost if math.isfinite(cost) else None,
            "logistic_converged": logistic.model(len(logistic.settings) - 1).converged[0],
            "length_ratio": lengths["logistic"] / lengths["least_squares"],
        },
        {family: as_images(activation(line, STANDARD_GRID)) for family, line in lines.items()}
        | {"logistic_probability": as_images(sigmoid(activation(lines["logistic"], STANDARD_GRID)))}
        | {"soft": as_images(sigmoid(activation(lines["least_squares"], STANDARD_GRID)))}
        | {f"{family}_calibration": _calibration(study, line) for family, line in lines.items()},
    )


def _scored(study: Study, family: str, line: Floats) -> Row:
    row: Row = {"model": family, "bias": line[0], "w1": line[1], "w2": line[2]}
    for split in SPLITS:
        x, y = study.standardize(study.x(split)), study.y(split)
        red = sigmoid(activation(line, x))
        outputs = Outputs(red > 0.5, probabilities=np.column_stack([1 - red, red]))
        row[f"{split}_error"] = error_of(line, x, y)
        row[f"{split}_cross_entropy"] = score("cross_entropy", y, outputs)
    return row


def _calibration(study: Study, line: Floats) -> Floats:
    """(2, groups): the mean probability and the share of class 1, in equal groups of validation points."""
    red = sigmoid(activation(line, study.standardize(study.x("validation"))))
    groups = np.array_split(np.argsort(red), min(CALIBRATION_BINS, len(red)))
    return np.array([[red[rows].mean(), study.y("validation")[rows].mean()] for rows in groups]).T


def sigmoid_slices(study: Study) -> Topic:
    """Exercise 23.1: the probability bends in a weight and across the boundary, which itself is straight."""
    line = standard_line(study, "least_squares")
    length = float(np.linalg.norm(line[1:]))
    normal, probe = line[1:] / length, np.array([2.0, 0.0])

    def with_weight(w1: Floats) -> Floats:
        return sigmoid(line[0] + w1 * probe[0] + line[2] * probe[1])

    # The 0.5 contour is found from the probabilities alone, by bisection along paths that cross it.
    starts = GRID_STEPS[:, None] * np.array([-normal[1], normal[0]])
    reach = 1 + abs(line[0]) / length
    low, high = starts - 2 * reach * normal, starts + 3 * reach * normal
    for _ in range(60):
        middle = (low + high) / 2
        above = sigmoid(activation(line, middle))[:, None] > 0.5
        low, high = np.where(above, low, middle), np.where(above, middle, high)

    steps, weights, distances = np.arange(4.0) / 2, np.linspace(-3, 3, 121), np.linspace(-6, 6, 121) / length
    rises = np.append(np.nan, np.diff(with_weight(steps))).tolist()
    return Topic(
        [
            {"w1": w1, "probability": probability, "rise": None if math.isnan(rise) else rise}
            for w1, probability, rise in zip(steps, with_weight(steps), rises, strict=True)
        ],
        {
            "probe": probe,
            "fitted_w1": line[1],
            "fitted_probability": with_weight(line[1]),
            "contour_points": len(starts),
            "contour_distance": np.abs(activation(line, high)).max() / length,
        },
        {
            "against_weight": np.stack([weights, with_weight(weights)]),
            "across": np.stack([distances, sigmoid(length * distances)]),
        },
    )
