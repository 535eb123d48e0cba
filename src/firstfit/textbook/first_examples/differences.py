"""Whether two classifiers really differ on the same validation points."""

from statistics import NormalDist
from typing import Any

import numpy as np

from firstfit.arrays import Bools

REACH = NormalDist().inv_cdf(0.975)


def paired_difference(wrong: Bools, other_wrong: Bools) -> dict[str, Any]:
    """The first error rate less the second, and what chance alone could make of it (McNemar's test at 5%)."""
    only_first, only_other = int((wrong & ~other_wrong).sum()), int((other_wrong & ~wrong).sum())
    # The 1 is the correction for continuity, which keeps a handful of points from settling anything.
    chance = (REACH * np.sqrt(only_first + only_other) + 1) / len(wrong)
    difference = (only_first - only_other) / len(wrong)
    verdict = "undecided" if abs(difference) <= chance else "worse" if difference > 0 else "better"
    return {"difference": difference, "chance": chance, "verdict": verdict}
