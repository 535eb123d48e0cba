import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from firstfit.data.encoder import MAX_LEVELS, Encoder
from firstfit.table import GAP, UNSEEN, Features


def numbers(values):
    return Features(np.array(values, float), np.zeros((len(values), 0), np.int32))


def codes(values):
    return Features(np.zeros((len(values), 0)), np.array(values, np.int32)[:, None])


@pytest.mark.parametrize(
    ("scaling", "scaler"), [("standard", StandardScaler()), ("minmax", MinMaxScaler()), ("none", None)]
)
@given(seed=st.integers(0, 2**20))
def test_numbers_are_encoded_as_by_scikit_learn(scaling, scaler, seed):
    random = np.random.default_rng(seed)
    x = random.normal(5, 3, (50, 4))
    x[:, :2][random.random((50, 2)) < 0.2] = np.nan
    train = x[: random.integers(20, 30)]
    expected = make_pipeline(SimpleImputer(strategy="median", add_indicator=True), scaler).fit(train).transform(x)
    np.testing.assert_allclose(Encoder.fit(numbers(train), scaling).transform(numbers(x)), expected, atol=1e-12)


@pytest.mark.parametrize(("unit", "offset"), [(1e-200, 0), (1e200, 0), (1, 1e9)])
def test_extreme_units_lose_no_signal(unit, offset):
    column = numbers(np.array([[1], [2], [3]]) * unit + offset)
    np.testing.assert_allclose(
        Encoder.fit(column, "standard").transform(column).ravel(), [-(1.5**0.5), 0, 1.5**0.5], atol=1e-9
    )


@pytest.mark.parametrize("column", [[[0.3], [0.1 + 0.2], [0.3]], [[np.nan]] * 3, [[7e15]] * 3])
def test_a_column_that_never_varied_in_training_has_no_say(column):
    assert not Encoder.fit(numbers(column), "standard").transform(numbers([[0.3], [5e6]])).any()


def test_a_gap_is_a_level_and_an_unseen_level_is_none_of_them():
    encoder = Encoder.fit(codes([2, 2, 2, GAP, GAP, 0]), "standard")
    expected = [[1, 0, 0], [0, 1, 0], [0, 0, 1], [0, 0, 0], [0, 0, 0], [0, 0, 0]]
    assert encoder.transform(codes([2, GAP, 0, 1, 9, UNSEEN])).tolist() == expected


def test_rare_levels_share_one_indicator():
    frequent = list(range(100, 100 + MAX_LEVELS - 1))
    encoder = Encoder.fit(codes(frequent * 2 + list(range(100))), "standard")
    assert encoder.width == MAX_LEVELS
    assert encoder.transform(codes([100, 3, 77])).argmax(axis=1).tolist() == [0, MAX_LEVELS - 1, MAX_LEVELS - 1]
