"""diagnostics/probes.json: what it takes a model to find out. Every score is in the metric that chooses."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from firstfit.files import read_json
from firstfit.inference.verdict import Comparison, Estimate, Method

PROBES_FILE = "diagnostics/probes.json"

YARDSTICK_METHOD = Method(
    "scikit-learn's histogram gradient boosting, untuned",
    "Pedregosa, F., et al. (2011). Scikit-learn: machine learning in Python. "
    "Journal of Machine Learning Research, 12, 2825-2830.",
)


@dataclass(frozen=True)
class Yardstick:
    """Untuned gradient boosting, scored on all the validation rows."""

    score: Estimate
    comparison: Comparison
    """With the recommended model. It stands apart from the ranking, so its p-value is not corrected."""
    rows: int
    """How many training rows it was fitted on."""
    columns: int
    """How many features it was given: a category counts as one, a date as its parts."""
    sampling: str
    """Empty if it saw all the training data, else a sentence that says what it saw."""


@dataclass(frozen=True)
class WithoutDuplicates:
    """The validation rows whose features no training row has."""

    duplicates: int
    rows: int
    scores: dict[str, float]
    """By family. NaN if no row is left."""


@dataclass(frozen=True)
class LearningCurve:
    """The recommended setting, fitted with its scaling on more and more of the training rows."""

    sizes: list[int]
    """Ascending. The last is the real model, on all the training rows."""
    train: list[float]
    validation: list[float]
    validation_rows: int
    """How many validation rows each point was scored on."""


@dataclass(frozen=True)
class Importance:
    """How much worse the recommended model's validation score gets when one input column is shuffled."""

    columns: list[str]
    """Most important first. Possibly hundreds."""
    losses: list[float]
    """Positive is worse, whatever the metric."""
    spreads: list[float]
    """The standard error of each loss."""
    rows: int
    repeats: int
    untested: int
    """How many further columns were not shuffled, to bound the cost."""


@dataclass(frozen=True)
class Surface:
    """What the recommended model predicts on a regular grid over its one or two numeric features."""

    names: list[str]
    """In the order of `Features.numbers`."""
    axes: list[list[float]]
    """For each name, ascending values in the input's own units."""
    values: list[Any]
    """Class indices or numbers: `values[i]` at `axes[0][i]` for one feature, and for two `values[j][i]` at
    (`axes[0][i]`, `axes[1][j]`), as `contourf(*axes, values)` takes them."""


@dataclass(frozen=True)
class Probes:
    yardstick: Yardstick
    without_duplicates: WithoutDuplicates | None
    """None if no validation row repeats a training row."""
    learning_curve: LearningCurve | None
    """None if the baseline is recommended, or if there are too few rows or groups for a curve."""
    importance: Importance | None
    """None if the baseline is recommended, or if the validation rows cannot be scored."""
    surface: Surface | None
    """None unless the features are exactly one or two numbers."""

    @classmethod
    def load(cls, folder: Path) -> Self:
        stored = read_json(folder / PROBES_FILE)
        yardstick = stored.pop("yardstick")
        yardstick["score"] = Estimate(**yardstick["score"])
        yardstick["comparison"] = Comparison(**yardstick["comparison"])
        records = {
            "without_duplicates": WithoutDuplicates,
            "learning_curve": LearningCurve,
            "importance": Importance,
            "surface": Surface,
        }
        optional = {key: part and records[key](**part) for key, part in stored.items()}
        return cls(Yardstick(**yardstick), **optional)
