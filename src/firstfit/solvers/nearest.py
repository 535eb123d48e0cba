"""The order of neighbours, which every search shares: by distance, and then by row.

Distances that differ by rounding alone count as equal. Otherwise a column's units, or the order of a sum,
would decide between rows that are equally far.
"""

import numpy as np

from firstfit.arrays import Array, Floats, Ints
from firstfit.solvers.compiled import compiled

TIE = 1 + 2e-9
"""Squared distances within this factor are equal."""


@compiled
def empty_lists(queries: int, k: int) -> tuple[Floats, Ints]:
    """Squared distances and rows that any neighbour displaces."""
    return np.full((queries, k), 1e300), np.zeros((queries, k), np.int32)


@compiled
def offer(distances: Floats, rows: Ints, query: int, distance: float, row: int) -> None:
    """Put a row in its place in the query's sorted list, if it has one."""
    last = distances.shape[1] - 1
    place = last
    while place >= 0:
        held = distances[query, place]
        if distance * TIE >= held and (distance > held * TIE or row > rows[query, place]):
            break
        if place < last:
            distances[query, place + 1], rows[query, place + 1] = held, rows[query, place]
        place -= 1
    if place < last:
        distances[query, place + 1], rows[query, place + 1] = distance, row


def reachable_rows(x: Floats, k: int) -> Ints:
    """All rows but the copies of a row past its first k, which are never among the k nearest."""
    hashes = _hashes(x.view(np.uint64))
    ordered = np.sort(hashes)
    if not (ordered[k:] == ordered[:-k]).any():
        return np.arange(len(x))
    order = np.argsort(hashes, kind="stable")
    return np.flatnonzero(_earlier_copies(x, order) < k)


@compiled
def _hashes(bits: Array) -> Array:
    hashes = np.zeros(len(bits), np.uint64)
    for row in range(len(bits)):
        total = np.uint64(0)
        for column in range(bits.shape[1]):
            word = bits[row, column]
            mixed = (word ^ (word >> np.uint64(32))) * np.uint64(2 * column + 1) * np.uint64(0x9E3779B97F4A7C15)
            total += mixed ^ (mixed >> np.uint64(29))
        hashes[row] = total
    return hashes


@compiled
def _earlier_copies(x: Floats, order: Ints) -> Ints:
    copies = np.zeros(len(x), np.int64)
    for place in range(1, len(order)):
        row, previous = order[place], order[place - 1]
        differences = 0
        for column in range(x.shape[1]):
            differences += x[row, column] != x[previous, column]
        if differences == 0:
            copies[row] = copies[previous] + 1
    return copies
