"""The table of families."""

from importlib import import_module

from firstfit.families.family import Family

# Simplest first: the order settles the recommendation. Each is a module of this package that defines
# FAMILY. They are imported by name, so that an edit to one solver leaves the other families' fits cached.
FAMILY_NAMES = (
    "baseline",
    "least_squares",
    "ridge",
    "logistic",
    "svm_linear",
    "knn",
    "svm_poly",
    "kernel_ridge_poly",
    "svm_rbf",
    "kernel_ridge_rbf",
)
BASELINE = FAMILY_NAMES[0]


def module_of(name: str) -> str:
    return f"firstfit.families.{name}"


def family_named(name: str) -> Family:
    return import_module(module_of(name)).FAMILY
