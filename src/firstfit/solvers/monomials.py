"""The polynomial kernel's own features, whose inner products are (gamma x·y + coef0)^degree exactly."""

from collections import Counter
from itertools import combinations_with_replacement
from math import factorial, prod, sqrt

import numpy as np

from firstfit.arrays import Floats
from firstfit.solvers.kernels import Kernel


class Monomials:
    """Products of `degree` entries of (sqrt(gamma) x, sqrt(coef0)), in lexicographic order."""

    def __init__(self, kernel: Kernel, columns: int) -> None:
        self._kernel = kernel
        terms = list(combinations_with_replacement(range(columns + 1), kernel.degree))
        orderings = [factorial(kernel.degree) // prod(map(factorial, Counter(term).values())) for term in terms]
        self._factors = np.array(terms).T
        self._weights = np.array([sqrt(count) for count in orderings])

    def __len__(self) -> int:
        return len(self._weights)

    def features(self, x: Floats) -> Floats:
        """(rows, monomials)."""
        entries = np.full((x.shape[1] + 1, len(x)), sqrt(self._kernel.coef0))
        entries[:-1] = sqrt(self._kernel.gamma) * x.T
        products = entries[self._factors[0]] * self._weights[:, None]
        for factor in self._factors[1:]:
            products *= entries[factor]
        return products.T
