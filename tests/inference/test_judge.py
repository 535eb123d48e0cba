import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.metrics import roc_auc_score

from firstfit.data.dataset import Rows
from firstfit.fitting.objective import CLASS_METRICS, REGRESSION_METRICS
from firstfit.inference.independence import Clusters
from firstfit.inference.judge import Judge, holm
from firstfit.inference.terms import terms_of
from firstfit.scoring.metrics import score
from firstfit.scoring.outputs import Outputs

METRICS = [*CLASS_METRICS, *REGRESSION_METRICS]


def judge_of(metric, truth, groups=None, times=None, classes=3):
    clusters = Clusters.of(Rows(None, truth, None, groups, times))
    return Judge(metric, truth, classes * (metric in CLASS_METRICS), clusters, seed=0)


def contest(metric, rows, seed=0, classes=3):
    """The truth, a good model and a poor one."""
    random = np.random.default_rng(seed)
    if metric in REGRESSION_METRICS:
        truth = random.normal(size=rows)
        return truth, *(Outputs(truth + random.normal(0, noise, rows)) for noise in (0.4, 0.8))
    truth = random.integers(classes, size=rows)
    odds = (np.exp(skill * np.eye(classes)[truth] + random.normal(size=(rows, classes))) for skill in (2, 0.7))
    shares = (one / one.sum(axis=1, keepdims=True) for one in odds)
    return truth, *(Outputs(one.argmax(axis=1), one, one) for one in shares)


def judged(judge, first, second):
    verdict = judge.verdict({"first": first, "second": second}.items(), "first")
    return verdict.score, verdict.comparisons["second"]


@pytest.mark.parametrize(("metric", "power"), [("mse", 2), ("mae", 1), ("r2", 0)])
@pytest.mark.parametrize("unit", [1e-139, 1e-90, 1e90, 1e139])
def test_the_targets_units_scale_an_interval_and_change_no_test(metric, power, unit):
    truth, *models = contest(metric, 30)
    estimate, comparison = judged(judge_of(metric, truth), *models)
    scaled, same = judged(judge_of(metric, unit * truth), *(Outputs(unit * model.values) for model in models))
    assert np.divide([scaled.low, scaled.high], unit**power) == pytest.approx([estimate.low, estimate.high])
    assert same.p_value == pytest.approx(comparison.p_value)


def test_errors_get_wilsons_interval_and_mcnemars_exact_test():
    truth, good, poor = contest("error", 80)
    estimate, comparison = judged(judge_of("error", truth), good, poor)
    wrong, other_wrong = good.values != truth, poor.values != truth
    wilson = stats.binomtest(wrong.sum(), 80).proportion_ci(method="wilson")
    assert (estimate.low, estimate.high) == pytest.approx(tuple(wilson))
    exact = stats.binomtest((wrong & ~other_wrong).sum(), (wrong != other_wrong).sum())
    assert comparison.p_value == pytest.approx(exact.pvalue)


def test_two_classes_balanced_error_gets_agresti_and_caffos_interval():
    truth = np.repeat([0, 1], [98, 18])
    values = np.repeat([1, 0, 0, 1], [9, 89, 5, 13])
    estimate, _ = judged(judge_of("balanced_error", truth, classes=2), Outputs(values), Outputs(values))
    reach = 1.959964 * np.sqrt(0.1 * 0.9 / 100 + 0.3 * 0.7 / 20) / 2
    assert (estimate.low, estimate.high) == pytest.approx((0.2 - reach, 0.2 + reach))


def test_the_variance_of_an_auc_is_that_of_its_jackknife():
    truth, good, _ = contest("auc", 150, classes=2)
    areas = [roc_auc_score(np.delete(truth, row), np.delete(good.ranking[:, 1], row)) for row in range(150)]
    assert 150 * terms_of("auc", truth, good).var() == pytest.approx(149 * np.var(areas), rel=0.05)


def test_many_squared_errors_get_students_interval_and_test():
    truth, good, poor = contest("mse", 20_000)
    estimate, comparison = judged(judge_of("mse", truth), good, poor)
    first, second = ((model.values - truth) ** 2 for model in (good, poor))
    student = stats.ttest_1samp(first, 0).confidence_interval()
    assert (estimate.low, estimate.high) == pytest.approx(tuple(student), rel=0.003)
    _, comparison = judged(judge_of("mse", truth[:400]), good.take(slice(400)), poor.take(slice(400)))
    assert comparison.p_value == pytest.approx(stats.ttest_rel(first[:400], second[:400]).pvalue, rel=1e-6, abs=0)


@pytest.mark.parametrize("metric", ["mse", "r2"])
def test_a_clear_gain_on_a_skewed_target_is_found_as_the_t_test_finds_it(metric):
    truth = stats.expon.ppf((np.arange(75) + 0.5) / 75)
    good, mean = Outputs(truth + 0.1 * np.cos(np.arange(75))), Outputs(np.ones(75))
    _, comparison = judged(judge_of(metric, truth), good, mean)
    student = stats.ttest_rel((good.values - truth) ** 2, (1 - truth) ** 2).pvalue
    assert comparison.p_value == pytest.approx(student)
    assert comparison.p_value < 0.001


def test_holms_correction_equals_the_worked_example():
    assert holm(np.array([0.01, 0.04, 0.03, 0.005])) == pytest.approx([0.03, 0.06, 0.06, 0.02])


@pytest.mark.parametrize("metric", METRICS)
class TestEveryMetric:
    def test_the_terms_add_up_to_the_score(self, metric):
        truth, good, _ = contest(metric, 200)
        assert terms_of(metric, truth, good).sum() == pytest.approx(score(metric, truth, good))

    def test_a_poor_model_is_worse_a_good_one_better_and_a_copy_neither(self, metric):
        truth, good, poor = contest(metric, 400)
        judge = judge_of(metric, truth)
        standings = [judged(judge, *pair)[1].standing for pair in ((good, poor), (poor, good), (good, good))]
        assert standings == ["worse", "better", "indistinguishable"]

    @pytest.mark.parametrize("key", ["groups", "times"])
    def test_copies_within_a_group_or_a_moment_do_not_narrow_the_interval(self, metric, key):
        rows, ratios = np.repeat(np.arange(400), 10), []
        for truth, good, poor in (contest(metric, 400, seed) for seed in range(8)):
            single, _ = judged(judge_of(metric, truth), good, poor)
            copied, _ = judged(judge_of(metric, truth[rows], **{key: rows}), good.take(rows), poor.take(rows))
            ratios.append((copied.high - copied.low) / (single.high - single.low))
        assert 0.9 < np.mean(ratios) < 1.3

    @pytest.mark.parametrize("key", [None, "groups", "times"])
    def test_the_order_of_the_rows_changes_nothing(self, metric, key):
        truth, good, _ = contest(metric, 1500)
        rival, units = contest(metric, 1500)[1].take(np.r_[30:0:-1, 30:1500]), np.arange(1500) // 2
        results = []
        for order in (np.arange(1500), np.random.default_rng(1).permutation(1500)):
            judge = judge_of(metric, truth[order], **({key: units[order]} if key else {}))
            estimate, comparison = judged(judge, good.take(order), rival.take(order))
            results.append([estimate.low, estimate.high, comparison.p_value])
        assert results[0] == pytest.approx(results[1])

    @pytest.mark.filterwarnings("error::RuntimeWarning")
    @given(st.integers(1, 12), st.integers(1, 5), st.integers(0, 99))
    def test_few_rows_or_groups_give_a_sound_interval_or_none(self, metric, rows, size, seed):
        truth, good, poor = contest(metric, rows, seed)
        groups = np.arange(rows) // size if size > 1 else None
        estimate, comparison = judged(judge_of(metric, truth, groups), good, poor)
        if rows <= size or np.isnan(estimate.value):
            assert np.isnan([estimate.low, estimate.high, comparison.p_value]).all()
            assert comparison.standing == "indistinguishable"
        else:
            assert -np.inf < estimate.low <= estimate.value <= estimate.high < np.inf
            assert 0 <= comparison.p_value <= 1


def test_no_mistake_in_ten_uniform_groups_is_worth_ten_rows_at_most():
    groups = np.repeat(np.arange(10), 100)
    perfect = Outputs(groups % 2)
    estimate, _ = judged(judge_of("error", groups % 2, groups), perfect, perfect)
    assert estimate.high > stats.binomtest(0, 10).proportion_ci(method="wilson").high
