"""verdict.json: how good each family is on the validation rows, and how it stands to the recommended one."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Self

from firstfit.families.table import BASELINE
from firstfit.files import read_json
from firstfit.fitting.objective import LARGER_IS_BETTER

VERDICT_FILE = "verdict.json"

Standing = Literal["better", "worse", "indistinguishable"]


@dataclass(frozen=True)
class Estimate:
    """A score with its 95% interval. What cannot be computed is NaN."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Comparison:
    """Another model against the recommended one, on the same validation rows."""

    difference: float
    """Its score minus the recommended model's."""
    p_value: float
    """Two-sided, and corrected among the families. NaN if there are too few rows or groups to test."""
    standing: Standing
    """What the other model is, at the 5% level."""


@dataclass(frozen=True)
class Method:
    name: str
    """A noun phrase for a sentence: "Wilson's score interval"."""
    reference: str


@dataclass(frozen=True)
class Verdict:
    metric: str
    recommended: str
    rows: int
    unit: Literal["row", "group", "block"]
    """What is taken to be independent. A block is a run of rows that follow each other in time."""
    units: int
    scores: dict[str, Estimate]
    """For each family that has a model, best first by cross-validation."""
    comparisons: dict[str, Comparison]
    """For each of them but the recommended one."""
    interval_method: Method
    test_method: Method
    correction_method: Method

    @property
    def score(self) -> Estimate:
        return self.scores[self.recommended]

    @property
    def baseline(self) -> Estimate:
        return self.scores[BASELINE]

    @property
    def gain(self) -> float:
        """How much better than the baseline the recommended model scored. Negative if it scored worse."""
        change = self.score.value - self.baseline.value
        return change if self.metric in LARGER_IS_BETTER else -change

    @property
    def gain_is_supported(self) -> bool:
        """Whether a gain may be claimed. Never when the baseline itself is recommended."""
        return BASELINE in self.families("worse")

    def families(self, standing: Standing) -> list[str]:
        """Those that stand so to the recommended one, the baseline included."""
        return [name for name, comparison in self.comparisons.items() if comparison.standing == standing]

    @classmethod
    def load(cls, folder: Path) -> Self:
        stored: dict[str, Any] = read_json(folder / VERDICT_FILE)
        stored["scores"] = {name: Estimate(**one) for name, one in stored["scores"].items()}
        stored["comparisons"] = {name: Comparison(**one) for name, one in stored["comparisons"].items()}
        stored |= {key: Method(**stored[key]) for key in stored if key.endswith("_method")}
        return cls(**stored)
