"""Exact nearest neighbours by blocked matrix products.

One float32 product gives, for every pair, a number that is certain not to exceed the squared distance. Only
the few rows that it cannot rule out have their distance computed, in float64 and from differences.
"""

import numpy as np

from firstfit.arrays import Floats, Ints
from firstfit.solvers.compiled import compiled
from firstfit.solvers.nearest import TIE, empty_lists, offer

TILE_ROWS = 2048
SEED_GROUPS = 128
RUN = 64
"""Bounds are tested this many at a time, in vector instructions."""
UNDERFLOW = 1e-30


def search(x: Floats, queries: Floats, k: int) -> Ints:
    """(queries, k): the nearest rows of `x`, nearest first."""
    sample = x[: 8 + 2**16 // (x.shape[1] + 1)]
    centre = sample.mean(axis=0)
    scale = 1 / (np.abs(sample - centre).max(initial=0) or 1)
    # The rounding of a float32 dot product and of its inputs, as a share of the two squared lengths.
    slack = (x.shape[1] + 8) * 2.0**-23
    points, norms = _single_precision(x, centre, scale)
    probes, probe_norms = _single_precision(queries, centre, scale)
    tile = RUN * -(-min(len(x), max(TILE_ROWS, 4 * k)) // RUN)
    step = int(np.clip(4 * x.shape[1], 64, 512))
    buffer = np.empty(step * tile, np.float32)
    distances, rows = empty_lists(len(queries), k)
    # What overflows float32 rules nothing out, and is left to float64.
    with np.errstate(over="ignore", invalid="ignore"):
        points[:, -1] = np.where(norms < 1e30, norms * (1 - slack), np.nan)
        probes *= -2
        probes[:, -1] = np.where(probe_norms < 1e30, 1, np.nan)
        for start in range(0, len(queries), step):
            block = slice(start, start + step)
            lengths = probe_norms[block] * (1 - slack) - UNDERFLOW
            for first in range(0, len(x), tile):
                others = points[first : first + tile]
                bounds = buffer[: len(lengths) * len(others)].reshape(len(lengths), len(others))
                np.matmul(probes[block], others.T, out=bounds)
                if first == 0:
                    # Bounds err by at most 2 slack (|q|² + |x|²), and |x|² <= 2 |q|² + 2 distance².
                    radii = _kth_bound(bounds, k) + probe_norms[block] * (1 + 6 * slack) + UNDERFLOW
                    radii /= 1 - 5 * slack
                _scan(bounds, lengths, radii, scale**2, x, first, queries[block], distances[block], rows[block])
    return rows


def _kth_bound(bounds: Floats, k: int) -> Floats:
    """A value that k bounds of each query do not exceed: the k-th of the minima of some groups."""
    groups = min(bounds.shape[1], max(SEED_GROUPS, 4 * k))
    grouped = bounds[:, : bounds.shape[1] // groups * groups].reshape(len(bounds), -1, groups)
    return np.partition(grouped.min(axis=1), k - 1, axis=1)[:, k - 1]


@compiled
def _single_precision(x: Floats, centre: Floats, scale: float) -> tuple[Floats, Floats]:
    """The moved rows with a spare column, and their squared lengths."""
    moved, norms = np.zeros((len(x), x.shape[1] + 1), np.float32), np.empty(len(x))
    for row in range(len(x)):
        norm = 0.0
        for column in range(x.shape[1]):
            value = (x[row, column] - centre[column]) * scale
            moved[row, column] = value
            norm += value * value
        norms[row] = norm
    return moved, norms


@compiled
def _scan(
    bounds: Floats,
    lengths: Floats,
    radii: Floats,
    unit: float,
    x: Floats,
    first: int,
    queries: Floats,
    distances: Floats,
    rows: Ints,
) -> None:
    """Offer each query the rows whose bound lies within its radius, which shrinks to its k-th distance."""
    width = bounds.shape[1]
    for query in range(len(bounds)):
        limit = np.float32(radii[query] - lengths[query])
        for run in range(0, width, RUN):
            hits = np.uint64(0)
            for lane in range(min(RUN, width - run)):
                hits |= np.uint64(not bounds[query, np.uint64(run + lane)] > limit) << np.uint64(lane)
            row = first + run
            while hits:
                while not hits & np.uint64(1):
                    hits >>= np.uint64(1)
                    row += 1
                distance = 0.0
                for column in range(x.shape[1]):
                    distance += (x[row, column] - queries[query, column]) ** 2
                offer(distances, rows, query, distance, row)
                hits ^= np.uint64(1)
        if not distances[query, -1] * unit * TIE > radii[query]:
            radii[query] = distances[query, -1] * unit * TIE
