"""The results that the books do not print, against scikit-learn and against what must hold."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import log_loss, mean_absolute_error, mean_squared_error, r2_score
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.svm import SVC


@pytest.fixture
def points(default_run):
    def read(name):
        train, validation = (pd.read_csv(default_run / name / f"data/{split}.csv") for split in ("train", "validation"))
        return [part.to_numpy() for frame in (train, validation) for part in (frame.drop(columns="y"), frame.y)]

    return read


def scaled(model):
    return make_pipeline(StandardScaler(), model)


def test_logistic_regression_has_the_lower_cross_entropy(numbers, points):
    x, y, fresh_x, fresh_y = points("mixture")
    squares, logistic = (row["validation_cross_entropy"] for row in numbers["linear_models"]["table"])
    z = LinearRegression().fit(x, 2 * y - 1).predict(fresh_x)
    assert squares == approx(log_loss(fresh_y, 1 / (1 + np.exp(-z))))
    fitted = LogisticRegression(C=np.inf, tol=1e-10).fit(x, y)
    assert logistic == approx(log_loss(fresh_y, fitted.predict_proba(fresh_x)), rel=1e-5)
    assert logistic < squares


def test_the_errors_under_each_scaling(numbers, points):
    x, y, fresh_x, fresh_y = points("mixture")
    unit = MinMaxScaler().fit(x)
    x, fresh_x = (unit.transform(part) * [900, 1] + [100, 0] for part in (x, fresh_x))
    for row, scaler in zip(numbers["scaling"]["table"], [None, MinMaxScaler(), StandardScaler()], strict=True):
        model = make_pipeline(scaler, KNeighborsClassifier(5)).fit(x, y)
        assert row["validation_error"] == approx(1 - model.score(fresh_x, fresh_y))


def test_one_neighbour_varies_most_between_training_sets(numbers):
    line, one, several = numbers["fresh_sets"]["models"]
    assert one["train_error"] == 0
    assert line["disagreement"] < several["disagreement"] < one["disagreement"]
    assert numbers["mixture"]["bayes_error"] < several["validation_error"] < one["validation_error"]


def test_the_sigmoid_bends_and_its_half_contour_is_straight(numbers):
    rises = [row["rise"] for row in numbers["23.1"]["table"][1:]]
    assert rises[0] > 3 * rises[-1] > 0
    assert numbers["23.1"]["contour_distance"] < 1e-12


def test_the_line_with_the_fewest_mistakes_scores_as_stated(numbers, points):
    x, y, fresh_x, fresh_y = points("mixture")
    squares, best = (np.array([row["w1"], row["w2"]]) for row in numbers["23.2"]["table"])
    stated, scaler = numbers["23.2"]["table"][1], StandardScaler().fit(x)
    assert np.sum((scaler.transform(x) @ best + stated["bias"] > 0) != y) == 30
    assert np.mean((scaler.transform(fresh_x) @ best + stated["bias"] > 0) != fresh_y) == stated["validation_error"]
    assert numbers["23.2"]["angle"] == approx(np.degrees(np.arccos(squares @ best / (best @ best))))


@pytest.mark.parametrize(("topic", "dataset"), [("23.3", "mixture"), ("23.4", "curve")])
def test_the_exercises_choose_k_as_the_datasets_reports_do(numbers, default_run, topic, dataset):
    summary = pd.read_csv(default_run / dataset / "summary.csv").set_index("family")
    assert numbers[topic]["chosen"]["k"] == summary.k["knn"]


def test_the_neighbours_mean(numbers, points):
    x, y, fresh_x, fresh_y = points("curve")
    for row in numbers["23.4"]["table"]:
        predicted = KNeighborsRegressor(row["k"]).fit(x, y).predict(fresh_x)
        expected = [metric(fresh_y, predicted) for metric in (mean_squared_error, mean_absolute_error, r2_score)]
        assert [row["validation_mse"], row["validation_mae"], row["validation_r2"]] == approx(expected)


def test_r_squared_and_the_split_of_the_variance(numbers, points):
    x, y, _, _ = points("curve")
    rows = pd.DataFrame(numbers["23.5"]["table"]).set_index("model")
    line = LinearRegression().fit(x, y).score(x, y)
    assert rows.train_r2[["perfect", "least_squares", "mean", "mirrored"]].tolist() == approx([1, line, 0, -3 * line])
    assert (rows.explained + rows.residual + rows.cross).tolist() == approx([y.var()] * len(rows))
    assert rows.cross["least_squares"] == approx(0)


def test_the_example_lines_separate_the_blobs_with_less_room_than_the_maximal_margin(numbers, points):
    x, y, _, _ = points("blobs_separable")
    hard = numbers["widest_margin"]["table"][0]
    assert [hard["w1"], hard["w2"]] == approx(SVC(kernel="linear", C=1e6, tol=1e-8).fit(x, y).coef_[0], rel=1e-4)
    for line in numbers["separating_lines"]["table"]:
        assert ((x @ [line["w1"], line["w2"]] + line["b"] > 0) == y).all()
        assert 0 < line["geometric_margin"] < hard["width"] / 2


def test_dropping_all_but_the_support_vectors_changes_nothing(numbers):
    for row in numbers["widest_margin"]["table"]:
        assert max(row["refit_weight_change"], row["refit_bias_change"]) < 1e-6


def test_each_points_slack_and_dual_weight_meet_the_optimality_conditions(numbers, points, default_run):
    x, y, _, _ = points("blobs_overlapping")
    table = pd.read_csv(default_run / "textbook/tables/margin_points.csv")
    for fit, (cost, rows) in zip(numbers["soft_margins"]["table"], table.groupby("C"), strict=True):
        rows, w = rows.sort_values("row"), np.array([fit["w1"], fit["w2"]])
        assert rows[["x1", "x2"]].to_numpy() == approx(x)
        assert (rows.alpha * rows.y) @ x == approx(w, rel=1e-6)
        assert rows.geometric_margin.to_numpy() == approx((2 * y - 1) * (x @ w + fit["b"]) / np.linalg.norm(w))
        assert ((rows.slack > 1) == ((x @ w + fit["b"] > 0) != y)).all()
        assert rows.alpha[rows.slack > 0].to_numpy() == approx(cost)
        assert not rows.alpha[rows.place == "outside"].any()


def test_the_kernel_equals_the_inner_product_of_the_features(numbers):
    assert numbers["kernel_trick"]["difference"] == "0"
    assert [(row["mapped"], row["kernel"]) for row in numbers["kernel_trick"]["table"]] == [
        (121, 121),
        (0, 0),
        (30.25, 30.25),
    ]
    line, mapped, kernel = (row["mistakes"] for row in numbers["rings"]["table"])
    assert line > 40 and mapped == kernel == 0
    assert numbers["rings"]["decision_difference"] < 1e-3


def test_explicit_features_are_cheaper_when_fewer_than_the_rows(numbers):
    for row in numbers["kernel_costs"]["table"]:
        assert (row["cheaper"] == "explicit") == (row["features"] < numbers["kernel_costs"]["rows"])


def test_kernel_regression(numbers, points):
    x, y, fresh_x, fresh_y = points("curve")
    for row in numbers["kernel_regression"]["table"]:
        model = scaled(KernelRidge(row["alpha"], kernel="poly", gamma=1, degree=row["degree"], coef0=1))
        predicted = model.fit(x, y - y.mean()).predict(fresh_x) + y.mean()
        assert row["validation_mse"] == approx(mean_squared_error(fresh_y, predicted))


def test_kernel_regression_without_a_penalty_has_the_minimum_norm(numbers):
    result = numbers["minimum_norm"]
    differences = {row["route"]: row["largest_difference"] for row in result["table"]}
    assert result["features"] > result["rows"]
    assert max(differences["kernel"], differences["family"]) < 1e-8 < differences["lowest_degree"]
    assert result["norm"] < result["lowest_degree_norm"]


def test_only_the_similarity_that_is_no_kernel_has_negative_eigenvalues(numbers):
    rows = pd.DataFrame(numbers["mercer"]["table"]).set_index("similarity")
    assert rows.index[rows.negative > 0].tolist() == ["near"]
    # As many positive eigenvalues as features: two inputs, and ten monomials of degree three or less.
    assert rows.positive[["linear", "poly"]].tolist() == [2, 10]
