import numpy as np

from firstfit.families.baseline import FAMILY
from firstfit.families.family import Shape, Training


def predictions(y, classes, class_weights=None):
    x = np.zeros((len(y), 1))
    training = Training(x, np.array(y), classes, class_weights, Shape(*x.shape, classes))
    return FAMILY.predict(FAMILY.fit(training, [{}], {}), x[:2])


def test_a_number_is_predicted_by_the_training_mean():
    assert predictions([1.0, 2.0, 9.0], 0).values.tolist() == [[4, 4]]


def test_the_first_of_the_most_frequent_classes_wins_and_the_votes_are_the_counts():
    found = predictions([0] * 3 + [2] * 300 + [1] * 300, 3)
    assert found.values.tolist() == [[1, 1]]
    assert found.scores.tolist() == [[[3, 300, 300]] * 2]


def test_weighted_classes_all_tie():
    assert predictions([0, 1, 1, 1], 2, np.array([2, 2 / 3])).values.tolist() == [[0, 0]]
