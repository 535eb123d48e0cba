"""What the chapters need of a configuration, and the names of all their files under results/textbook/."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from firstfit.data.generators import GENERATORS

FOLDER = "textbook"
FIGURE_FORMATS = ("svg", "pdf")
FIRST_CHAPTER = "Textbook 1: First examples"
SECOND_CHAPTER = "Textbook 2: Support vector machines"
# A dataset that sets one of these no longer has the generator's columns in their usual roles.
RESHAPING_KEYS = ("drop", "categorical", "group", "time")

EXERCISES = {
    "23.1": "A non-linear classifier with a straight boundary",
    "23.2": "Training on the count of mistakes",
    "23.3": "Training and validation errors",
    "23.4": "Regression with nearest neighbours",
    "23.5": "What R² means",
}


def stem_of(topic: str) -> str:
    """A topic's table is STEM.csv. STEM.json holds it too, with the topic's other numbers."""
    return f"exercises/{topic}" if topic in EXERCISES else f"tables/{topic}"


@dataclass(frozen=True)
class Computation:
    """One job that may fit models."""

    name: str
    sweeps: Mapping[str, tuple[str, ...]]
    """For each dataset that it reads, the families whose fits it reads."""
    refits: tuple[str, ...]
    """Further families that it fits itself."""
    topics: Mapping[str, str]
    """With their titles."""

    @property
    def arrays_file(self) -> str:
        return f"arrays/{self.name}.npz"

    @property
    def number_files(self) -> list[str]:
        return [f"{stem_of(topic)}.json" for topic in self.topics]

    @property
    def table_files(self) -> dict[str, str]:
        return {f"{stem_of(topic)}.csv": title for topic, title in self.topics.items()}


CLASSIFIERS = Computation(
    "classifiers",
    {"mixture": ("least_squares", "logistic", "knn"), "curve": ("least_squares", "knn")},
    (),
    {
        "mixture": "The data and the Bayes error",
        "linear_models": "Least squares and logistic regression",
        "knn_regions": "Errors of the neighbours whose regions are drawn",
        "scaling": "Errors under three scalings",
        "fresh_sets": "Errors over fresh training sets",
        **{number: f"Exercise {number}" for number in EXERCISES},
    },
)
MARGINS = Computation(
    "margins",
    {
        "blobs_separable": ("svm_linear",),
        "blobs_overlapping": ("svm_linear",),
        "mixture": ("svm_linear", "svm_poly", "svm_rbf"),
    },
    (),
    {
        "separating_lines": "Lines that separate the blobs",
        "widest_margin": "The widest margin, and its refit on the support vectors",
        "soft_margins": "The soft margin for each C",
        "margin_points": "Each point's margins, slack and dual weight",
        "kernel_svms": "SVMs by kernel and C",
    },
)
KERNELS = Computation(
    "kernels",
    {"mixture": (), "curve": ("kernel_ridge_poly",)},
    ("svm_linear", "svm_poly"),
    {
        "kernel_trick": "The kernel trick in symbols and numbers",
        "rings": "Two rings, with and without the feature map",
        "kernel_costs": "Explicit features against a kernel",
        "kernel_regression": "Kernel regression by degree and penalty",
        "minimum_norm": "Kernel regression as the minimum-norm solution",
        "mercer": "Eigenvalues of kernel matrices",
    },
)
COMPUTATIONS = (CLASSIFIERS, MARGINS, KERNELS)

FIRST_FIGURES = {
    "training_points": "The training points",
    "least_squares_plane": "The least-squares plane",
    "hard_and_soft": "The hard and the soft classifier",
    "logistic_regression": "Logistic regression",
    "knn_regions": "Regions of k nearest neighbours",
    "scaling": "Why scaling matters",
    "fresh_boundaries": "Boundaries over fresh training sets",
    "fresh_errors": "Errors over fresh training sets",
    "sigmoid_slices": "Two slices through the soft classifier",
    "counting_cost": "The count of mistakes as a cost",
    "counting_line": "The line with the fewest mistakes",
    "errors_by_k": "Errors against k",
    "knn_regression": "Regression with nearest neighbours",
    "r_squared": "R² of four models",
}
SECOND_FIGURES = {
    "separating_lines": "Lines that separate the blobs",
    "widest_margin": "The widest margin",
    "soft_margins": "The soft margin for each C",
    "rings": "Two rings, separated by a feature map",
    "kernel_regions": "Regions by kernel and C",
    "mercer": "Eigenvalues of kernel matrices",
    "kernel_regression": "Kernel regression",
    "minimum_norm": "The minimum-norm solution",
}


def has_textbook(configuration: Mapping[str, Any]) -> bool:
    """Whether each of the chapters' datasets is there, from its own generator and with the families needed."""
    return all(
        _serves(configuration["datasets"].get(name), name, families)
        for computation in COMPUTATIONS
        for name, families in computation.sweeps.items()
    )


def _serves(keys: Mapping[str, Any] | None, generator: str, families: tuple[str, ...]) -> bool:
    if not keys or not keys["generator"] or keys["generator"]["name"] != generator:
        return False
    if any(keys[key] for key in RESHAPING_KEYS) or keys["target"] not in (None, "y"):
        return False
    if keys["task"] not in ("auto", GENERATORS[generator].task):
        return False
    return keys["models"] is None or set(families) <= set(keys["models"])
