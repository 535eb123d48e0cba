"""Large populations from the textbook's generators. A model's score on all of one is its true score.

Rows come in runs of 1 to 15 that are alike. Drawn singly they are independent; drawn by run they are groups; and
a stretch of consecutive rows is a series in time.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from firstfit.arrays import Array, Floats, Ints
from firstfit.data.dataset import Rows
from firstfit.data.generators import CENTRES_PER_CLASS, CURVE_RANGE, GENERATORS, curve_truth, mixture_centres
from firstfit.table import Features

LONGEST_RUN = 15
# The share of the noise's variance that the rows of a run have in common.
COMMON = 0.5
RARE_SHARE = 0.08


@dataclass(frozen=True)
class Population:
    x: Floats
    y: Array
    runs: Ints
    classes: int

    @cached_property
    def starts(self) -> Ints:
        return np.searchsorted(self.runs, np.arange(self.runs[-1] + 2))

    def draw(self, unit: str, count: int, random: np.random.Generator) -> Rows:
        """`count` rows, groups, or rows in time. The positions index the population."""
        groups = times = None
        if unit == "groups":
            runs = random.integers(self.runs[-1] + 1, size=count)
            rows = np.concatenate([np.arange(self.starts[run], self.starts[run + 1]) for run in runs])
            groups = np.repeat(np.arange(count), self.starts[runs + 1] - self.starts[runs])
        elif unit == "rows in time":
            rows, times = random.integers(len(self.y) - count) + np.arange(count), np.arange(count, dtype=float)
        else:
            rows = random.integers(len(self.y), size=count)
        return Rows(Features(self.x[rows], np.empty((len(rows), 0), np.int32)), self.y[rows], rows, groups, times)


def populate(source: str, run_count: int, random: np.random.Generator) -> Population:
    runs = np.repeat(np.arange(run_count), random.integers(1, LONGEST_RUN + 1, run_count))

    def noise(columns: int) -> Floats:
        common, own = (random.standard_normal((count, columns)) for count in (run_count, len(runs)))
        return np.sqrt(COMMON) * common[runs] + np.sqrt(1 - COMMON) * own

    if source in ("mixture", "rare class"):
        book = GENERATORS["mixture"].book
        centres = mixture_centres(np.random.RandomState(book.seed))
        y = (random.random(run_count) < (0.5 if source == "mixture" else RARE_SHARE)).astype(int)
        of_run = centres[y, random.integers(CENTRES_PER_CLASS, size=run_count)]
        return Population(of_run[runs] + book.spread * noise(2), y[runs], runs, 2)

    x = random.uniform(*CURVE_RANGE, (len(runs), 1))
    residuals = GENERATORS["curve"].book.spread * noise(1)[:, 0]
    if source == "t(5)":
        residuals /= np.sqrt(random.chisquare(5, len(runs)) / 5)
    return Population(x, curve_truth(x[:, 0]) + residuals, runs, 0)
