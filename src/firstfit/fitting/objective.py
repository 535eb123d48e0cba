"""What a study optimizes: the metric that chooses, and the class of interest."""

from collections.abc import Sequence
from dataclasses import dataclass

from firstfit.errors import InputError

CLASS_METRICS = ("error", "balanced_error", "auc", "cross_entropy")
REGRESSION_METRICS = ("mse", "mae", "r2")
LARGER_IS_BETTER = ("auc", "r2")
IMBALANCE = 0.1


@dataclass(frozen=True)
class Objective:
    metric: str
    class_counts: list[int]
    """Of the training rows. Empty for regression."""
    positive: int | None
    """The class of interest, if there are two or one was named."""

    @property
    def weighted(self) -> bool:
        return self.metric == "balanced_error"

    @property
    def metrics(self) -> tuple[str, ...]:
        return CLASS_METRICS if self.class_counts else REGRESSION_METRICS

    @property
    def sign(self) -> int:
        """Multiplies a score to make smaller better."""
        return -1 if self.metric in LARGER_IS_BETTER else 1

    def loss(self, score: float) -> float:
        """How far a score is from perfect."""
        return 1 - score if self.metric in LARGER_IS_BETTER else score


def settle_objective(
    metric: str, positive: str | None, labels: Sequence[str], counts: list[int], source: str
) -> Objective:
    two = len(counts) == 2
    if metric == "auto":
        imbalanced = two and min(counts) < IMBALANCE * sum(counts)
        metric = "balanced_error" if imbalanced else "error" if counts else "mse"
    rarer = int(counts[1] <= counts[0]) if two else None
    objective = Objective(metric, counts, rarer if positive is None else _find(positive, labels, source))
    if metric not in objective.metrics:
        raise InputError(
            f"{source}: `metric: {metric}` does not suit {'classes' if counts else 'regression'}. "
            f"Choose one of {', '.join(objective.metrics)}, or set `task`."
        )
    return objective


def _find(positive: str, labels: Sequence[str], source: str) -> int:
    for spelled in (str, str.casefold):
        if spelled(positive) in (spellings := [spelled(label) for label in labels]):
            return spellings.index(spelled(positive))
    remedy = f"Choose one of {', '.join(map(repr, labels))}." if labels else "This is regression: leave it out."
    raise InputError(f"{source}: `positive` is {positive!r}, which is no class of the training rows. {remedy}")
