"""Which validation rows count as independent of each other: single rows, groups, or blocks of time."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self

import numpy as np

from firstfit.arrays import Floats, Ints
from firstfit.data.dataset import Rows
from firstfit.data.order import dense_ranks
from firstfit.data.split import line_up

# Longer blocks keep more of the dependence inside them, and past twenty more blocks add little precision.
MAX_BLOCKS = 20


@dataclass(frozen=True)
class Clusters:
    kind: Literal["row", "group", "block"]
    of_row: Ints
    """Numbered from 0 without gaps."""

    @classmethod
    def of(cls, rows: Rows) -> Self:
        if rows.times is not None:
            moments = line_up(None, rows.groups, rows.times, len(rows)).of_row
            sizes = np.bincount(moments)
            blocks = min(math.ceil(math.sqrt(len(rows))), MAX_BLOCKS)
            middles = (np.cumsum(sizes) - sizes / 2) / len(rows)
            return cls("block", dense_ranks((middles * blocks).astype(int)[moments]))
        if rows.groups is not None:
            return cls("group", dense_ranks(rows.groups))
        return cls("row", np.arange(len(rows)))

    @cached_property
    def sizes(self) -> Ints:
        return np.bincount(self.of_row)

    @property
    def count(self) -> int:
        return len(self.sizes)

    @cached_property
    def degrees(self) -> float:
        """The degrees of freedom of a variance. Clusters of unequal size count for fewer, by Kish's formula."""
        return max(len(self.of_row) ** 2 / float(self.sizes @ self.sizes) - 1, 1)

    def totals(self, values: Floats) -> Floats:
        return np.bincount(self.of_row, values)

    def variance(self, deviations: Floats) -> float:
        """Of a sum over rows, by the jackknife that leaves out one cluster at a time."""
        changes = self.totals(deviations) / (1 - self.sizes / len(self.of_row))
        return float(changes.var() * (self.count - 1))

    def design_effect(self, deviations: Floats, labels: Ints) -> float:
        """How many rows are worth one independent row: at least 1.

        A model that makes no mistake shows nothing of how mistakes cluster. The labels then stand in for them.
        """
        if self.kind == "row":
            return 1.0
        if np.abs(deviations).sum() < 1e-12:
            commonest = labels == np.bincount(labels).argmax()
            deviations = commonest - commonest.mean()
        independent = float(deviations @ deviations)
        return max(self.variance(deviations) / independent, 1) if independent else len(labels) / self.count
