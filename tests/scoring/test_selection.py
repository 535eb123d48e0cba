import numpy as np
import pytest
from scipy.special import softmax

from firstfit.families.family import Predictions
from firstfit.fitting.objective import Objective, settle_objective
from firstfit.scoring.calibration import fit_temperature
from firstfit.scoring.outputs import Link
from firstfit.scoring.selection import HeldOut, cross_validate, recommend

MSE = Objective("mse", [], None)
MARGINS = Link("margins", None)


def chosen(errors, converged):
    folds = [HeldOut(np.zeros(1), Predictions(np.array(errors, float)[:, None], None))] * 2
    return cross_validate(folds, np.array(converged), MARGINS, MSE, ["mse"]).chosen


def test_a_tie_goes_to_the_simpler_setting():
    assert chosen([2, 1, 1], [True] * 3) == 1


def test_an_unconverged_setting_is_never_chosen():
    assert chosen([3, 1, 2], [True, False, True]) == 2
    assert chosen([3, 1], [False, False]) is None


@pytest.mark.parametrize("unit", [1, 1e-200, 1e200])
def test_the_simplest_family_within_one_standard_error_is_recommended(unit):
    # The best has mean 2 and standard error 1 / sqrt(3) = 0.577.
    scores = {"simplest": np.full(3, 2.6), "middle": np.full(3, 2.55), "best": np.array([1.0, 2, 3])}
    scores = {name: unit * values for name, values in scores.items()}
    assert recommend(scores, MSE) == ("best", "middle")
    assert recommend({name: -values for name, values in scores.items()}, Objective("r2", [], None)) == (
        "best",
        "middle",
    )


@pytest.mark.parametrize(
    ("counts", "metric"), [([], "mse"), ([90, 10], "error"), ([91, 9], "balanced_error"), ([90, 5, 5], "error")]
)
def test_the_automatic_metric(counts, metric):
    assert settle_objective("auto", None, list("abc"), counts, "t.csv").metric == metric


@pytest.mark.parametrize("shares", [None, [0.8, 0.15, 0.05]])
def test_calibration_finds_the_temperature_that_made_the_labels(shares):
    random = np.random.default_rng(0)
    margins = random.normal(0, 4, (20000, 3))
    offsets = np.log(shares or [1, 1, 1])
    truth = (margins / 2.5 + offsets + random.gumbel(size=margins.shape)).argmax(axis=1)
    link = Link("margins", shares and offsets.tolist())
    assert fit_temperature(link, margins, truth) == pytest.approx(2.5, rel=0.03)
    np.testing.assert_allclose(link.softmax(margins, 2.5), softmax(margins / 2.5 + offsets, axis=1))


def test_margins_that_are_always_right_give_platts_probability_and_not_certainty():
    truth = np.arange(18) % 2
    margins = np.eye(2)[truth] - 0.5
    assert MARGINS.softmax(margins, fit_temperature(MARGINS, margins, truth)).max() == pytest.approx(19 / 20)


def test_a_folds_cross_entropy_uses_a_temperature_from_the_other_folds():
    margins = np.array([[[-0.5, 0.5]] * 8], np.float32)
    right, wrong = (HeldOut(np.full(8, label), Predictions(np.ones((1, 8), int), margins)) for label in (1, 0))
    objective = Objective("cross_entropy", [8, 8], 1)
    result = cross_validate([right, wrong], np.array([True]), MARGINS, objective, ["cross_entropy"])
    np.testing.assert_allclose(result.fold_scores["cross_entropy"], [[np.log(2), np.log(10)]], atol=2e-3)
