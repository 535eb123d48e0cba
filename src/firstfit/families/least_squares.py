"""Ordinary least squares, on the target or on class indicators."""

from firstfit.families.squared_error import SquaredErrorFamily


class LeastSquares(SquaredErrorFamily):
    name = "least_squares"
    title = "least squares"
    method = "ordinary least squares"
    citation = (
        "Hastie, T., Tibshirani, R. and Friedman, J. (2009). "
        "The Elements of Statistical Learning, 2nd edition. Springer"
    )
    tasks = ("classification", "regression")


FAMILY = LeastSquares()
