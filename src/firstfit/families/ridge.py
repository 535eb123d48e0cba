"""Least squares with a penalty on the squared weights."""

from firstfit.families.parameters import decades, penalty
from firstfit.families.squared_error import SquaredErrorFamily


class Ridge(SquaredErrorFamily):
    name = "ridge"
    title = "ridge regression"
    method = "ridge regression"
    citation = (
        "Hoerl, A. E. and Kennard, R. W. (1970). Ridge regression: biased estimation for nonorthogonal problems. "
        "Technometrics, 12, 55–67"
    )
    tasks = ("regression",)
    parameters = (penalty(decades(-3, 3)),)


FAMILY = Ridge()
