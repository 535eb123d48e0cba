"""tuning.json: what was tried and what cross-validation chose."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from firstfit.families.family import Shape
from firstfit.files import read_json
from firstfit.fitting.objective import Objective
from firstfit.fitting.plan import Part
from firstfit.scoring.outputs import Link

TUNING_FILE = "tuning.json"
SETTING_COLUMNS = ("k", "C", "gamma", "degree", "coef0", "alpha")


@dataclass(frozen=True)
class Tuned:
    """One family's sweep."""

    settings: list[dict[str, float]]
    """Simplest first."""
    options: dict[str, str]
    approximation: str | None
    parts: list[Part]
    converged: list[bool]
    """For each setting: in every fold and on all training rows."""
    fold_scores: list[list[float]]
    """(settings, folds), in the metric that chooses."""
    cv: list[float]
    chosen: int | None
    """None if no setting converged. Such a family has no model and takes no part in the ranking."""
    link: Link
    """Of the chosen setting."""

    @property
    def setting(self) -> dict[str, float]:
        return {} if self.chosen is None else self.settings[self.chosen]

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        records: dict[str, Any] = {"parts": [Part(**part) for part in stored["parts"]], "link": Link(**stored["link"])}
        return cls(**stored | records)


@dataclass(frozen=True)
class Tuning:
    objective: Objective
    shape: Shape
    families: dict[str, Tuned]
    """Simplest first."""
    best: str
    """By cross-validation."""
    recommended: str
    """The simplest within one standard error of the best."""
    notes: list[str]

    @property
    def ranked(self) -> list[str]:
        """The families that have a chosen setting, best first by cross-validation."""
        cv = {name: tuned.cv[tuned.chosen] for name, tuned in self.families.items() if tuned.chosen is not None}
        return sorted(cv, key=lambda name: round(self.objective.sign * cv[name] / (abs(cv[self.best]) or 1), 10))

    @property
    def setting_columns(self) -> list[str]:
        used = (name for tuned in self.families.values() for name in tuned.settings[0])
        return list(dict.fromkeys([*SETTING_COLUMNS, *used]))

    @classmethod
    def load(cls, folder: Path) -> Self:
        stored = read_json(folder / TUNING_FILE)
        records = {
            "objective": Objective(**stored["objective"]),
            "shape": Shape(**stored["shape"]),
            "families": {name: Tuned.from_json(tuned) for name, tuned in stored["families"].items()},
        }
        return cls(**stored | records)
