"""The one interface between a model family and everything else.

A family fits its whole grid in one call, so that settings can share work. Calls release the interpreter
lock in their inner loops: callers spread folds and rows over threads and jobs.

The Snakefile imports every family module to learn its parameters, so those modules import SciPy, Numba and
the solvers inside their methods.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from firstfit.arrays import Array, Bools, Floats
from firstfit.table import Task

DECISION_DECIMALS = 9
"""Decision values that agree to so many decimals are tied, so that rounding noise never decides a label."""

Setting = Mapping[str, float]
"""One point of a grid, such as {"C": 10, "gamma": 0.5}. Every value is a number."""
Options = Mapping[str, str]
"""The family's choices that are not tuned, such as {"ties": "nearest"}."""


@dataclass(frozen=True)
class Parameter:
    """A tuned number: a key of the family's configuration and a column of scores.csv."""

    name: str
    default: tuple[float, ...] | str
    description: str
    simpler: Literal["smaller", "larger"] = "smaller"
    whole: bool = False
    zero_allowed: bool = False
    infinity_allowed: bool = False
    counts_rows: bool = False
    """Values above the number of rows that a fold trains on are cut from the grid."""
    multiples_of_scale: Mapping[str, tuple[float, ...]] | None = None
    """Words that stand for multiples of 1 / (columns * variance), such as {"scale": (1,)}."""
    shares_work: bool = True
    """False if a sweep loses little when each value gets a job of its own."""


@dataclass(frozen=True)
class Option:
    """A choice that is not tuned. The first is the default."""

    name: str
    choices: tuple[str, ...]
    description: str


@dataclass(frozen=True)
class Shape:
    """The size of all the training rows, encoded."""

    rows: int
    columns: int
    classes: int
    """0 for regression."""


@dataclass(frozen=True)
class Training:
    """What one sweep learns from: a fold's training rows, or all of them."""

    x: Floats
    """(rows, columns), float64, C order, finite. The rows are in a seeded random order."""
    y: Array
    """The target in its own units, or class indices in which each of two or more classes occurs."""
    classes: int
    """0 for regression."""
    class_weights: Floats | None
    """rows / (classes * rows of the class) when the fit is weighted."""
    whole: Shape
    """Whether to approximate is decided on this, so that the folds and the final fit agree."""
    memory_mb: int = 1024
    """The budget for caches and blocks. It may change the time taken, never the result."""
    threads: int = 1
    """Cores that no other fold needs. A family may use them if that changes no result."""


@dataclass(frozen=True)
class Fit:
    """The models of one sweep, as plain arrays that NPZ stores without pickling."""

    shared: Mapping[str, Array]
    each: Sequence[Mapping[str, Array]]
    """What is particular to each setting, in the order given."""
    converged: Bools


@dataclass(frozen=True)
class Predictions:
    values: Array
    """(settings, rows): the predicted numbers, or the class indices that the model itself decides on."""
    scores: Array | None
    """(settings, rows, classes), of the kind that `Family.score_kind` names. None for regression."""


@dataclass(frozen=True)
class Weights:
    """Linear functions of the encoded columns."""

    contrasts: Sequence[tuple[int, int | None]]
    """For each function, the class that it favours and its opponent (None: all others). Empty for regression."""
    intercepts: Floats
    coefficients: Floats
    """(functions, columns)."""


@dataclass(frozen=True)
class Cost:
    """An estimate for one `fit` on all the training rows and one `predict` on as many, on one core."""

    seconds: float
    memory_mb: float
    """An upper bound on what the family allocates itself, with the default `Training.memory_mb`."""


class Family(ABC):
    name: str
    title: str
    """For sentences and legends: "radial SVM"."""
    method: str
    """One clause for a methods paragraph: "a support vector machine with a radial kernel"."""
    citation: str = ""
    tasks: tuple[Task, ...]
    parameters: tuple[Parameter, ...] = ()
    options: tuple[Option, ...] = ()
    score_kind: Literal["votes", "logits", "margins"] = "margins"
    """votes: unweighted counts in a small unsigned type; their shares are the probabilities.
    logits: float32; their softmax is the probability in the fit's own weighting.
    margins: float32, none larger than the predicted class's; a temperature turns them into logits.
    """

    @abstractmethod
    def fit(self, training: Training, settings: Sequence[Setting], options: Options) -> Fit:
        """Fit every setting, in a bounded number of iterations."""

    @abstractmethod
    def predict(self, fit: Fit, x: Floats) -> Predictions:
        """Predict for every setting, in working memory that does not grow with the rows of `x`."""

    @abstractmethod
    def cost(self, shape: Shape, settings: Sequence[Setting], options: Options) -> Cost: ...

    def keep(self, fit: Fit, index: int) -> Fit:
        """The fit of one setting alone, for storing. Override it to drop shared arrays that it does not use."""
        return Fit(fit.shared, [fit.each[index]], fit.converged[[index]])

    def weights(self, fit: Fit, index: int) -> Weights | None:
        """The weights of a linear model."""
        return None

    def approximation(self, shape: Shape, options: Options) -> str | None:
        """A few words for labels, such as "Nyström, 2,000 landmarks", if the results are not exact."""
        return None

    def tuning_rows(self, shape: Shape, options: Options) -> int:
        """How many of the training rows cross-validation uses."""
        return shape.rows
