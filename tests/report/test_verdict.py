from math import nan

import pytest

from firstfit.families.family import Shape
from firstfit.fitting.objective import Objective
from firstfit.inference.verdict import Comparison, Estimate, Method, Verdict
from firstfit.report.ranking import ranking
from firstfit.report.verdict import sentences
from firstfit.scoring.outputs import Link
from firstfit.scoring.tuning import Tuned, Tuning

WORSE, ALIKE = Comparison(0.3, 0.0001, "worse"), Comparison(0.01, 0.4, "indistinguishable")
BETTER, UNTESTED = Comparison(-0.1, 0.02, "better"), Comparison(0.01, nan, "indistinguishable")


def tuned(setting, chosen=0, approximation=None):
    return Tuned([setting], {}, approximation, [], [chosen == 0], [[0.2]], [0.2], chosen, Link("votes", None))


def study(recommended, metric="error", **comparisons):
    families = {
        "baseline": tuned({}),
        "knn": tuned({"k": 5}),
        "svm_poly": tuned({"C": 1}, chosen=None),
        "svm_rbf": tuned({"C": 10, "gamma": 0.5}, approximation="Nyström"),
    }
    counts = [] if metric == "mse" else [150, 150]
    tuning = Tuning(Objective(metric, counts, None), Shape(300, 2, len(counts)), families, "knn", recommended, [])
    scores = dict.fromkeys([recommended, *comparisons], Estimate(0.16, 0.1, 0.24))
    scores["baseline"] = Estimate(0.5, 0.4, 0.6)
    return Verdict(metric, recommended, 100, "row", 100, scores, comparisons, *[Method("", "")] * 3), tuning


def test_a_supported_gain_names_the_model_its_interval_and_its_equals():
    assert sentences(*study("knn", baseline=WORSE, svm_rbf=ALIKE)) == [
        "Use k nearest neighbours with k = 5.",
        "On 100 validation rows its error rate is 16.0% (95% interval 10.0% to 24.0%).",
        "The baseline, which always predicts the most frequent class, scores 50.0%, so "
        "the gain is 34.0 percentage points (p < 0.001).",
        "Radial SVM (Nyström) cannot be told apart from the recommended model on these rows.",
    ]


def test_a_squared_error_is_also_given_in_the_targets_units():
    text = " ".join(sentences(*study("knn", "mse", baseline=WORSE)))
    assert "a typical miss is 0.400" in text
    assert "cuts that by 68.0%" in text


@pytest.mark.parametrize(
    ("recommended", "comparisons"),
    [
        ("knn", {"baseline": ALIKE}),
        ("knn", {"baseline": BETTER}),
        ("knn", {"baseline": UNTESTED}),
        ("baseline", {"knn": ALIKE}),
        ("baseline", {"knn": BETTER}),
    ],
)
def test_without_support_the_verdict_opens_by_saying_so(recommended, comparisons):
    headline, *rest = sentences(*study(recommended, **comparisons))
    assert headline.startswith("There is no evidence of a gain")
    assert not any(word in " ".join(rest) for word in ("Use ", "the gain is", "nan"))


def test_a_family_that_was_not_tested_is_not_called_equal():
    verdict, tuning = study("knn", baseline=WORSE, svm_rbf=UNTESTED)
    assert "could not be tested" in sentences(verdict, tuning)[-1]
    assert ranking(verdict, tuning)[2].standing == "not tested"


def test_a_family_without_a_model_comes_last_and_says_why():
    last = ranking(*study("knn", baseline=WORSE, svm_rbf=ALIKE))[-1]
    assert (last.title, *last.cells) == ("Polynomial SVM", "did not converge", "–", "–", "", "")
