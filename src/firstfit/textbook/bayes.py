"""The best possible classifier of `mixture`, from the densities that its points are drawn from."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.random import RandomState

from firstfit.arrays import Floats
from firstfit.data.generators import mixture_centres

# In standard deviations around a centre. The error of the sum below falls with the square of the step.
NODES = np.linspace(-6, 6, 301)


@dataclass(frozen=True)
class Mixture:
    centres: Floats
    """(class, centre, axis)."""
    spread: float

    @classmethod
    def of(cls, generator: dict[str, Any]) -> Self:
        return cls(mixture_centres(RandomState(generator["seed"])), generator["spread"])

    def log_odds(self, x: Floats) -> Floats:
        """Of class 1 against class 0. The Bayes rule takes its sign."""
        densities = np.full((2, len(x)), -np.inf)
        for density, centres in zip(densities, self.centres, strict=True):
            for centre in centres:
                np.logaddexp(density, -(((x - centre) / self.spread) ** 2).sum(axis=1) / 2, out=density)
        return densities[1] - densities[0]

    def bayes_error(self) -> float:
        """The mean probability of the less likely class, integrated around each centre in turn."""
        weights = np.exp(-(NODES**2) / 2)
        weights /= weights.sum()
        errors = []
        for centre in self.centres.reshape(-1, 2):
            # A Gaussian factors by axis, so a class's density on a grid is a matrix product.
            factors = np.exp(-((((centre - self.centres) / self.spread)[..., None] + NODES) ** 2) / 2)
            blue, red = factors[:, :, 0].transpose(0, 2, 1) @ factors[:, :, 1]
            errors.append(weights @ (np.minimum(blue, red) / (blue + red)) @ weights)
        return float(np.mean(errors))
