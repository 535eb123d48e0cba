import numpy as np
from sklearn.metrics import confusion_matrix

from firstfit.figures.confusion import MOST_CLASSES, confusion_counts


def test_counts_equal_scikit_learns():
    truth, predicted = np.random.default_rng(0).integers(0, 26, (2, 500))
    counts, _ = confusion_counts(truth, predicted, list(map(str, range(26))))
    assert (counts == confusion_matrix(truth, predicted)).all()


def test_of_many_classes_those_with_mistakes_are_kept_apart():
    truth = np.arange(200)
    counts, names = confusion_counts(truth, np.where(truth == 150, 0, truth), list(map(str, truth)))
    assert (len(names), counts.sum()) == (MOST_CLASSES, 200)
    assert counts[names.index("150"), names.index("0")] == 1
