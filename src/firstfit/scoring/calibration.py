"""Temperature scaling of held-out margins (Guo, Pleiss, Sun and Weinberger, 2017).

One positive number divides all margins, so the largest stays the largest and probabilities never contradict
the label.
"""

import numpy as np

from firstfit.arrays import Floats, Ints
from firstfit.scoring.outputs import Link

# One number is settled long before this many margins.
MAX_MARGINS = 200_000
# The temperature is sought within this factor, either way, of the margins' own size.
RANGE = 1e3
TOLERANCE = 1e-9
MAX_STEPS = 60


def fit_temperature(link: Link, margins: Floats, truth: Ints) -> float:
    """The temperature of least cross entropy, by Newton's method on its inverse, inside a bracket."""
    stride = -(-margins.size // MAX_MARGINS) or 1
    margins, truth = margins[::stride].astype(float), truth[::stride]
    # A fold that lacks a class gives it a margin of minus infinity, which no temperature mends.
    possible = np.isfinite(margins)
    usable = possible[np.arange(len(truth)), truth] & (possible.sum(axis=1) > 1)
    margins, truth, possible = margins[usable], truth[usable], possible[usable]
    finite = np.where(possible, margins, 0)
    if not finite.any():
        return 1.0

    # Platt's softened targets keep the temperature above zero when every held-out row is right.
    doubt = 2 / (len(truth) + 2)
    row_means = finite.sum(axis=1) / possible.sum(axis=1)
    target = (1 - doubt) * finite[np.arange(len(truth)), truth].mean() + doubt * row_means.mean()

    size = np.abs(finite).mean()
    low, inverse, high = 1 / (RANGE * size), 1 / size, RANGE / size
    for _ in range(MAX_STEPS):
        weighted = link.softmax(margins, 1 / inverse) * finite
        expected = weighted.sum(axis=1)
        slope = expected.mean() - target
        curvature = ((weighted * finite).sum(axis=1) - expected**2).mean()
        low, high = (low, inverse) if slope > 0 else (inverse, high)
        newton = inverse - slope / curvature if curvature > 0 else np.inf
        previous, inverse = inverse, newton if low <= newton <= high else np.sqrt(low * high)
        if abs(inverse - previous) < TOLERANCE * inverse:
            break
    return float(1 / inverse)
