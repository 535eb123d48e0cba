import numpy as np
import pytest
from scipy.stats import norm

from firstfit.textbook.bayes import Mixture


@pytest.mark.parametrize("spread", [1e-3, 0.3, 1, 20])
def test_two_single_gaussians_have_the_closed_forms_error(spread):
    mixture = Mixture(np.array([[[0, 0]], [[0.6, 0.8]]]), spread)
    assert mixture.bayes_error() == pytest.approx(norm.cdf(-0.5 / spread), abs=1e-5)
    assert (mixture.log_odds(np.array([[0.2, 0.3], [0.4, 0.5], [90, 90]])) > 0).tolist() == [False, True, True]
