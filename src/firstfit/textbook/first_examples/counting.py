"""Exercise 23.2: train a linear classifier on its count of mistakes."""

import numpy as np

from firstfit.arrays import Array, Floats
from firstfit.textbook.first_examples.differences import paired_difference
from firstfit.textbook.first_examples.linear import STANDARD_GRID, standard_line
from firstfit.textbook.lines import activation, angle_of, degrees_from, error_of, fewest_mistakes, is_exact
from firstfit.textbook.study import SPLITS, Study, as_images
from firstfit.textbook.topics import Row, Topic, spread_over

TURNS = np.linspace(-45, 45, 901)
NUDGE = 1e-6
RIVALS = 200


def counting_mistakes(study: Study) -> Topic:
    x, y = study.standardize(study.x()), study.y()
    fresh_x, fresh_y = study.standardize(study.x("validation")), study.y("validation")
    squares = standard_line(study, "least_squares")
    length = np.linalg.norm(squares[1:])
    cuts = fewest_mistakes(x, y)
    # The count leaves the weights' length free. This one makes them comparable.
    best = cuts.line(0) * length
    angles = degrees_from(angle_of(squares), cuts.angles)
    rivals = [cuts.line(index) for index in spread_over(np.argsort(angles).tolist(), RIVALS)] + [best]
    rival_errors = [error_of(line, fresh_x, fresh_y) for line in rivals]
    nudged = squares + NUDGE * np.vstack([np.eye(3), -np.eye(3)])
    wrong = [(activation(line, fresh_x) > 0) != fresh_y for line in (best, squares)]
    return Topic(
        [_scored(study, "mse", squares), _scored(study, "count", best)],
        {
            "exact": is_exact(len(x)),
            "angle": abs(angles[0]),
            "disagreement": np.mean(wrong[0] != wrong[1]),
            "tied_angles": [np.abs(angles).min(), np.abs(angles).max()],
            "tied_validation_errors": [min(rival_errors), max(rival_errors)],
            "nudge": NUDGE,
            "nudges_that_change_the_count": sum(error_of(line, x, y) != error_of(squares, x, y) for line in nudged),
            "against_least_squares": paired_difference(*wrong),
        },
        {
            "turns": TURNS,
            "turned": np.array([_costs(_turned(squares, turn), x, y) for turn in TURNS]).T,
            "activation": as_images(activation(best, STANDARD_GRID)),
        },
    )


def _scored(study: Study, cost: str, line: Floats) -> Row:
    errors = {split: error_of(line, study.standardize(study.x(split)), study.y(split)) for split in SPLITS}
    return {
        "cost": cost,
        "bias": line[0],
        "w1": line[1],
        "w2": line[2],
        "train_mse": _costs(line, study.standardize(study.x()), study.y())[0],
        "train_mistakes": round(errors["train"] * len(study.y())),
        "train_error": errors["train"],
        "validation_error": errors["validation"],
    }


def _turned(line: Floats, degrees: float) -> Floats:
    angle, length = angle_of(line) + np.radians(degrees), np.linalg.norm(line[1:])
    return np.array([line[0], length * np.cos(angle), length * np.sin(angle)])


def _costs(line: Floats, x: Floats, y: Array) -> tuple[float, float]:
    z = activation(line, x)
    return float(np.mean((z - (2.0 * y - 1)) ** 2)), int(np.count_nonzero((z > 0) != y))
