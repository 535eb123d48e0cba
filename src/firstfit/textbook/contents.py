"""What the chapters need of a configuration."""

from collections.abc import Mapping
from typing import Any

NEEDED_FAMILIES = {
    "mixture": ("least_squares", "logistic", "knn", "svm_linear", "svm_poly", "svm_rbf"),
    "blobs_separable": ("svm_linear",),
    "blobs_overlapping": ("svm_linear",),
    "curve": ("least_squares", "knn", "kernel_ridge_poly"),
}


def has_textbook(configuration: Mapping[str, Any]) -> bool:
    """Whether each of the chapters' datasets is there, from its own generator and with the families needed."""
    for name, families in NEEDED_FAMILIES.items():
        keys = configuration["datasets"].get(name)
        if not keys or not keys["generator"] or keys["generator"]["name"] != name:
            return False
        if keys["models"] is not None and not set(families) <= set(keys["models"]):
            return False
    return True
