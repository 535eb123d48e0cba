"""firstfit: the first models to try on a table, tuned without leaks."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from firstfit.api.estimators import TunedClassifier, TunedRegressor
    from firstfit.api.study import Study, load
    from firstfit.errors import InputError
    from firstfit.locations import SNAKEFILE

__all__ = ["SNAKEFILE", "InputError", "Study", "TunedClassifier", "TunedRegressor", "load"]

# Every job imports this package, and few of them need scikit-learn or pandas.
_HOMES = {
    "SNAKEFILE": "locations",
    "InputError": "errors",
    "Study": "api.study",
    "TunedClassifier": "api.estimators",
    "TunedRegressor": "api.estimators",
    "load": "api.study",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
