"""Exact nearest neighbours by a k-d tree (Friedman, Bentley and Finkel, 1977).

The tree is complete and lives in plain arrays: node i has children 2i and 2i + 1, the root is node 1, and
the leaves hold nearly equal numbers of rows.
"""

from typing import NamedTuple

import numpy as np

from firstfit.arrays import Floats, Ints
from firstfit.solvers.compiled import compiled
from firstfit.solvers.nearest import TIE, empty_lists, offer

LEAF_ROWS = 64


class Tree(NamedTuple):
    points: Floats
    """(leaves, columns, slots): a leaf's distances are summed column by column, in vector instructions."""
    rows: Ints
    """(leaves, slots): the row in each slot, or -1."""
    boxes: Floats
    """(nodes, 2, columns): the corners of the smallest box around each node's rows."""


def build(x: Floats) -> Tree:
    leaves = 1 << ((len(x) - 1) // LEAF_ROWS).bit_length()
    slots = -(-len(x) // leaves)
    # Spare slots repeat rows, so that every node is a block of equal size and a level is split at once.
    spare = leaves * slots - len(x)
    rows = np.concatenate([np.arange(len(x), dtype=np.int32), np.arange(-spare, 0, dtype=np.int32)])[None]
    boxes = np.zeros((2 * leaves, 2, x.shape[1]))
    while True:
        level = boxes[len(rows) : 2 * len(rows)]
        _enclose(x, rows, level)
        if len(rows) == leaves:
            return Tree(np.ascontiguousarray(x[rows].transpose(0, 2, 1)), np.maximum(rows, -1), boxes)
        widest = (level[:, 1] - level[:, 0]).argmax(axis=1)
        halves = np.argpartition(x[rows, widest[:, None]], rows.shape[1] // 2, axis=1)
        rows = np.take_along_axis(rows, halves, axis=1).reshape(2 * len(rows), -1)


def search(tree: Tree, queries: Floats, k: int) -> Ints:
    """(queries, k): the nearest rows, nearest first."""
    distances, rows = empty_lists(len(queries), k)
    _descend(*tree, queries, distances, rows)
    return rows


@compiled
def _enclose(x: Floats, rows: Ints, boxes: Floats) -> None:
    for node in range(len(rows)):
        for slot in range(rows.shape[1]):
            for column in range(x.shape[1]):
                value = x[rows[node, slot], column]
                boxes[node, 0, column] = min(boxes[node, 0, column], value) if slot else value
                boxes[node, 1, column] = max(boxes[node, 1, column], value) if slot else value


@compiled
def _descend(points: Floats, members: Ints, boxes: Floats, queries: Floats, distances: Floats, rows: Ints) -> None:
    leaves, columns, slots = points.shape
    nodes, gaps, leaf_distances = np.empty(64, np.int64), np.empty(64), np.empty(slots)
    for query in range(len(queries)):
        nodes[0], gaps[0], waiting = 1, 0.0, 1
        while waiting:
            waiting -= 1
            node, radius = nodes[waiting], distances[query, -1] * TIE
            if gaps[waiting] > radius:
                continue
            if node < leaves:
                left = right = 0.0
                for column in range(columns):
                    value = queries[query, column]
                    left += (min(max(value, boxes[2 * node, 0, column]), boxes[2 * node, 1, column]) - value) ** 2
                    right += (
                        min(max(value, boxes[2 * node + 1, 0, column]), boxes[2 * node + 1, 1, column]) - value
                    ) ** 2
                # The nearer child goes on top.
                nodes[waiting], gaps[waiting] = 2 * node + (left <= right), max(left, right)
                nodes[waiting + 1], gaps[waiting + 1] = nodes[waiting] ^ 1, min(left, right)
                waiting += 2
                continue
            leaf = node - leaves
            leaf_distances[:] = 0
            for column in range(columns):
                value = queries[query, column]
                for slot in range(slots):
                    leaf_distances[slot] += (points[leaf, column, slot] - value) ** 2
            for slot in range(slots):
                if leaf_distances[slot] <= radius and members[leaf, slot] >= 0:
                    offer(distances, rows, query, leaf_distances[slot], members[leaf, slot])
                    radius = distances[query, -1] * TIE
