"""The vote of the k nearest neighbours, for every k in one pass."""

import numpy as np

from firstfit.arrays import Array, Floats, Ints
from firstfit.solvers.compiled import compiled

BLOCK_CELLS = 2**17
TIE = 1 + 1e-12
"""Weighted counts within this factor are equal."""


def vote(labels: Ints, ks: Ints, weights: Floats, nearest_wins: bool, winners: Ints, counts: Array) -> None:
    """Fill `winners` (ks, queries) and `counts` (ks, queries, classes) from the neighbours' labels."""
    step = max(1, BLOCK_CELLS // (len(ks) * len(weights)))
    for start in range(0, len(labels), step):
        rows = slice(start, start + step)
        winners[:, rows], counts[:, rows] = _running_vote(labels[rows], ks, ks.argsort(), weights, nearest_wins)


@compiled
def _running_vote(labels: Ints, ks: Ints, order: Ints, weights: Floats, nearest_wins: bool) -> tuple[Ints, Ints]:
    winners = np.empty((len(ks), len(labels)), np.int32)
    counts = np.empty((len(ks), len(labels), len(weights)), np.int32)
    tally, ranks = np.empty(len(weights), np.int32), np.empty(len(weights), np.int64)
    for query in range(len(labels)):
        tally[:] = 0
        leader, counted = labels[query, 0], 0
        for setting in order:
            for place in range(counted, ks[setting]):
                label = labels[query, place]
                if tally[label] == 0:
                    ranks[label] = place if nearest_wins else label
                tally[label] += 1
                # Only the class that has just gained a vote can take the lead.
                score, best = tally[label] * weights[label], tally[leader] * weights[leader]
                if score > best * TIE or (score * TIE >= best and ranks[label] < ranks[leader]):
                    leader = label
            counted = ks[setting]
            winners[setting, query] = leader
            for label in range(len(tally)):
                counts[setting, query, label] = tally[label]
    return winners, counts
