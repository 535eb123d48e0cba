import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from firstfit.scoring.metrics import score
from firstfit.scoring.outputs import Outputs


@given(st.integers(0, 2**20), st.integers(2, 5))
def test_class_metrics_equal_scikit_learns_also_with_tied_scores(seed, classes):
    random = np.random.default_rng(seed)
    truth = np.concatenate([np.arange(classes), random.integers(0, classes, 60)])
    votes = random.multinomial(4, np.ones(classes) / classes, len(truth)) + 1
    shares = votes / votes.sum(axis=1, keepdims=True)
    outputs = Outputs(shares.argmax(axis=1), shares, shares)
    expected = {
        "error": 1 - metrics.accuracy_score(truth, outputs.values),
        "balanced_error": 1 - metrics.balanced_accuracy_score(truth, outputs.values),
        "auc": metrics.roc_auc_score(truth, shares[:, 1] if classes == 2 else shares, multi_class="ovr"),
        "cross_entropy": metrics.log_loss(truth, shares),
    }
    assert {metric: score(metric, truth, outputs) for metric in expected} == pytest.approx(expected)


@given(st.integers(0, 2**20))
def test_regression_metrics_equal_scikit_learns(seed):
    truth, values = np.random.default_rng(seed).normal(100, 10, (2, 30))
    oracles = {"mse": metrics.mean_squared_error, "mae": metrics.mean_absolute_error, "r2": metrics.r2_score}
    for metric, oracle in oracles.items():
        assert score(metric, truth, Outputs(values)) == pytest.approx(oracle(truth, values))


def test_a_metric_that_cannot_be_computed_is_nan():
    halves = np.full((3, 2), 0.5)
    assert np.isnan(score("auc", np.ones(3, int), Outputs(np.ones(3, int), halves, halves)))
    assert np.isnan(score("cross_entropy", np.ones(3, int), Outputs(np.ones(3, int), halves)))
    assert np.isnan(score("r2", np.ones(3), Outputs(np.zeros(3))))


def test_a_class_that_training_lacked_is_a_mistake_with_the_floor_for_its_probability():
    sure = np.array([[1.0, 0], [1, 0]])
    outputs, truth = Outputs(np.zeros(2, int), sure, sure), np.array([0, 2])
    assert score("error", truth, outputs) == 0.5
    assert score("cross_entropy", truth, outputs) == pytest.approx(15 * np.log(10) / 2)
