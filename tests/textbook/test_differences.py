import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chi2

from firstfit.textbook.first_examples.differences import paired_difference


@given(st.integers(1, 60), st.integers(0, 60))
def test_the_verdict_is_mcnemars(only_first, only_other):
    wrong, other_wrong = np.repeat([[1, 0, 1, 0], [0, 1, 1, 0]], [only_first, only_other, 9, 80], axis=1).astype(bool)
    statistic = max(abs(only_first - only_other) - 1, 0) ** 2 / (only_first + only_other)
    expected = "undecided" if chi2.sf(statistic, 1) > 0.05 else "worse" if only_first > only_other else "better"
    assert paired_difference(wrong, other_wrong)["verdict"] == expected
