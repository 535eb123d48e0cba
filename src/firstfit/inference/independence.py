"""Which validation rows count as independent of each other: single rows, groups, or blocks of time."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self

import numpy as np

from firstfit.arrays import Array, Floats, Ints
from firstfit.data.dataset import Rows
from firstfit.data.order import dense_ranks
from firstfit.data.split import line_up

# Longer blocks keep more of the dependence inside them, and past twenty more blocks add little precision.
MAX_BLOCKS = 20
# Student's quantiles explode below this, which one tiny class among many should not bring about.
LEAST_DEGREES = 3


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
    def count(self) -> int:
        return int(self.of_row.max()) + 1

    def totals(self, values: Floats) -> Array:
        return np.bincount(self.of_row, values)

    def degrees(self, weights: Floats) -> float:
        """Satterthwaite's degrees of freedom for a mean with these row weights: a few heavy clusters give few."""
        squares = self.totals(weights) ** 2
        return max(float(squares.sum() ** 2 / (squares @ squares)) - 1, min(self.count - 1, LEAST_DEGREES))

    def variance(self, deviations: Floats, strata: Ints) -> float:
        """Of a sum of the strata's means, by the jackknife that leaves out one cluster at a time."""
        if self.kind == "row":
            together = np.ones(len(strata), int)
        else:
            cells = dense_ranks(self.of_row * (int(strata.max()) + 1) + strata)
            together = np.bincount(cells)[cells]
        rows = np.bincount(strata)[strata]
        return float(self.totals(deviations * rows / np.maximum(rows - together, 1)).var() * (self.count - 1))
