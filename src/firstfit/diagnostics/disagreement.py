"""A validation score far worse than cross-validation led one to expect."""

from collections.abc import Iterator

import numpy as np

from firstfit import formats
from firstfit.families.table import BASELINE
from firstfit.inference.verdict import Verdict
from firstfit.scoring.metrics import METRIC_TITLES
from firstfit.scoring.selection import standard_error
from firstfit.scoring.tuning import Tuning
from firstfit.table import Finding

# The chosen setting is the luckiest of many, so some disappointment is usual.
TIMES_EXPECTED = 1.5
STANDARD_ERRORS = 3
SHARE_OF_BASELINE = 0.05
# A few wild rows leave the interval too wide to show anything, but no draw of rows makes a model this bad.
TIMES_BASELINE = 10


def disagreements(tuning: Tuning, verdict: Verdict) -> Iterator[Finding]:
    tuned, objective = tuning.families[tuning.recommended], tuning.objective
    assert tuned.chosen is not None
    cv, score = tuned.cv[tuned.chosen], verdict.score
    expected, seen, baseline = map(objective.loss, (cv, score.value, tuning.families[BASELINE].cv[0]))
    expected += STANDARD_ERRORS * standard_error(np.array(tuned.fold_scores[tuned.chosen]))
    at_least = min(objective.loss(score.low), objective.loss(score.high))
    beyond_chance = at_least > max(TIMES_EXPECTED * expected, expected + SHARE_OF_BASELINE * baseline)
    if beyond_chance or seen > TIMES_BASELINE * max(baseline, objective.loss(verdict.baseline.value)):
        before, after = (formats.score(value, verdict.metric) for value in (cv, score.value))
        message = (
            f"The recommended model's {METRIC_TITLES[verdict.metric]} is {before} in cross-validation but {after} on "
            "the validation rows, so the settings may be badly chosen for such rows. If training rows come in "
            "related sets, such as one person's, name the column that tells them as `group`. Otherwise look among "
            "the worst-predicted rows for wrong values, or for a difference in their source."
        )
        yield Finding("disagreement", "", message)
