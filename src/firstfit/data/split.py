"""Which rows are held out for validation, and in which fold each training row is scored.

Rows move in units: a row, a group, or all that share a time. Without time, the units are lined up by class and
dealt out in turn. Unlike scikit-learn's splitters, that needs no least count of a class, takes any share of
groups, and is one rule for every case.
"""

from dataclasses import dataclass

import numpy as np

from firstfit.arrays import Bools, Floats, Ints
from firstfit.data.order import dense_ranks


@dataclass(frozen=True)
class Units:
    """Rows that must stay together. Units are numbered in the order in which they are dealt out."""

    of_row: Ints
    in_time_order: bool

    @property
    def count(self) -> int:
        return int(self.of_row.max()) + 1


def line_up(classes: Ints | None, groups: Ints | None, times: Floats | None, rows: int) -> Units:
    """Form the units of rows that are in random order."""
    if groups is None:
        units: Ints = np.arange(rows)
    else:
        # Numbered by first appearance, which is random, and not by the group's name.
        _, first_rows, of_row = np.unique(groups, return_index=True, return_inverse=True)
        units = dense_ranks(first_rows[of_row])
    sizes = np.bincount(units)
    if times is not None:
        first_times = np.full(len(sizes), np.inf)
        np.minimum.at(first_times, units, times)
        return Units(dense_ranks(first_times[units]), in_time_order=True)

    # A group counts towards its rarest class, so that rare classes are the ones spread most evenly.
    strata = np.zeros(len(sizes), int)
    if classes is not None:
        rarity = np.argsort(np.argsort(-np.bincount(classes), kind="stable"))
        np.maximum.at(strata, units, rarity[classes])
    places = np.argsort(np.lexsort((np.log2(sizes).astype(int), strata)))
    return Units(places[units], in_time_order=False)


def hold_out(units: Units, share: float, classes: Ints | None) -> Bools:
    """Mark about `share` of the rows, in at least one unit, for validation."""
    if units.in_time_order:
        return _blocks(units, np.array([1 - share])) == 1
    wanted = min(max(round(share * units.count), 1), units.count - 1)
    held = np.zeros(units.count, bool)
    held[((np.arange(wanted) + 0.5) * units.count / wanted).astype(int)] = True
    if classes is not None:
        for lost in np.setdiff1d(classes, classes[~held[units.of_row]]):
            held[units.of_row[classes == lost][0]] = False
    return held[units.of_row]


def assign_folds(units: Units, folds: int) -> Ints:
    """Number the folds from 1; a first block that is never scored is 0. Few units give fewer folds."""
    if units.in_time_order:
        return _blocks(units, np.arange(1, folds + 1) / (folds + 1))
    return units.of_row % folds + 1


def _blocks(units: Units, shares: Floats) -> Ints:
    """Cut the units, in order, at the boundaries nearest to these shares of the rows."""
    boundaries = np.cumsum(np.bincount(units.of_row))[:-1] / len(units.of_row)
    cuts = np.unique([np.abs(boundaries - share).argmin() for share in shares])
    return np.searchsorted(cuts, units.of_row)
