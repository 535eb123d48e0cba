import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.calibration import calibration_curve
from sklearn.metrics import precision_recall_curve, roc_auc_score, roc_curve

from firstfit.figures.curves import Thresholds, calibration_bins, draw_curves
from firstfit.scoring.outputs import Outputs


@given(st.integers(0, 1000), st.integers(2, 60))
def test_curves_equal_scikit_learns_with_tied_scores(seed, levels):
    random = np.random.default_rng(seed)
    scores, positive = random.integers(0, levels, 50) / levels, np.arange(50) % 3 == 0
    curve = Thresholds.of(scores, positive)
    assert_allclose([curve.false_alarm_rate, curve.recall], roc_curve(positive, scores, drop_intermediate=False)[:2])
    assert_allclose(curve.precision[1:], precision_recall_curve(positive, scores)[0][-2::-1])
    assert_allclose(curve.area, roc_auc_score(positive, scores))


def test_calibration_equals_scikit_learns():
    random = np.random.default_rng(0)
    stated = random.random(2000)
    happened = random.random(2000) < stated**2
    means, shares, _ = calibration_bins(stated, happened)
    assert_allclose([shares, means], calibration_curve(happened, stated, n_bins=10))


def test_one_class_among_the_validation_rows_gives_no_curve():
    outputs = Outputs(np.zeros(5, int), np.ones((5, 2)))
    assert list(draw_curves(np.zeros(5, int), outputs, ["a", "b"], 1)) == []
