"""Linear classifiers in the plane, and the one that makes the fewest mistakes.

A line can be moved, without changing any point's side, until it touches a point. So it is enough to turn a line
about each point in turn and count as it passes the others: O(n² log n) for n points in general position.
"""

from dataclasses import dataclass

import numpy as np

from firstfit.arrays import Array, Floats, Ints
from firstfit.fitting.sweep import Fitted

EXACT_POINTS = 3000
SCANNED_ANGLES = np.radians(np.arange(-180, 180, 0.25))


def line_of(model: Fitted) -> Floats:
    """(bias, weight, weight) of a fitted linear classifier, in the units that it was fitted in."""
    weights = model.family.weights(model.fit, 0)
    assert weights is not None
    return np.concatenate([weights.intercepts, weights.coefficients[0]])


def activation(line: Floats, x: Floats) -> Floats:
    return line[0] + x @ line[1:]


def error_of(line: Floats, x: Floats, y: Array) -> float:
    return float(np.mean((activation(line, x) > 0) != y))


def angle_of(line: Floats) -> float:
    return float(np.arctan2(line[2], line[1]))


def degrees_from(reference: float, angles: Floats | float) -> Floats:
    """Signed, from -180 to 180."""
    return (np.degrees(angles - reference) + 180) % 360 - 180


@dataclass(frozen=True)
class Cuts:
    """For some directions, the best line across each: class 1 lies beyond `offsets` along the direction."""

    angles: Floats
    offsets: Floats
    gaps: Floats
    """The width of the empty band that the line lies in the middle of."""
    mistakes: Ints

    def line(self, index: int) -> Floats:
        return np.array([-self.offsets[index], np.cos(self.angles[index]), np.sin(self.angles[index])])


def best_cuts(x: Floats, y: Array, angles: Floats) -> Cuts:
    offsets, gaps, mistakes = np.empty(len(angles)), np.empty(len(angles)), np.empty(len(angles), int)
    signs, blue = 2 * y.astype(int) - 1, int((y == 0).sum())
    step = max(1, 2**18 // len(x))
    for start in range(0, len(angles), step):
        block = slice(start, start + step)
        along = np.column_stack([np.cos(angles[block]), np.sin(angles[block])]) @ x.T
        order = np.argsort(along, axis=1)
        along = np.take_along_axis(along, order, axis=1)
        wrong, widths = blue + signs[order].cumsum(axis=1)[:, :-1], np.diff(along, axis=1)
        mistakes[block] = wrong.min(axis=1)
        best = np.arange(len(along)), np.where(wrong == mistakes[block, None], widths, -1).argmax(axis=1)
        offsets[block], gaps[block] = along[best] + widths[best] / 2, widths[best]
    return Cuts(angles, offsets, gaps, mistakes)


def is_exact(points: int) -> bool:
    return points <= EXACT_POINTS


def fewest_mistakes(x: Floats, y: Array) -> Cuts:
    """Lines that tie for the fewest mistakes, the one in the widest gap first.

    Past `EXACT_POINTS` only the scanned directions are tried, each with its best offset.
    """
    angles = np.concatenate([SCANNED_ANGLES, _best_angles(x, y) if is_exact(len(x)) else []])
    cuts = best_cuts(x, y, angles)
    best = np.flatnonzero(cuts.mistakes == cuts.mistakes.min())
    best = best[np.argsort(-cuts.gaps[best], kind="stable")]
    return Cuts(cuts.angles[best], cuts.offsets[best], cuts.gaps[best], cuts.mistakes[best])


def _best_angles(x: Floats, y: Array) -> Floats:
    turns = [_turn_about(x, y, pivot) for pivot in range(len(x))]
    fewest = min(mistakes for mistakes, _ in turns)
    return np.concatenate([angles for mistakes, angles in turns if mistakes == fewest])


def _turn_about(x: Floats, y: Array, pivot: int) -> tuple[int, Floats]:
    """The fewest mistakes of a line through one point, and its directions. A nudge puts that point right."""
    offsets = np.delete(x - x[pivot], pivot, axis=0)
    bearings = np.arctan2(offsets[:, 1], offsets[:, 0])
    # The line starts level, with class 1 above it. Each point changes sides once in half a turn.
    wrong = (bearings > 0) != np.delete(y, pivot)
    order = np.argsort(bearings % np.pi)
    passed = bearings[order] % np.pi
    counts = wrong.sum() + np.where(wrong[order], -1, 1).cumsum()
    normals = (passed + np.append(passed[1:], passed[0] + np.pi)) / 2 + np.pi / 2
    counts, normals = np.append(counts, len(wrong) - counts), np.append(normals, normals + np.pi)
    return int(counts.min()), normals[counts == counts.min()]
