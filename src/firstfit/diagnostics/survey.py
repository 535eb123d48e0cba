"""diagnostics/survey.json and yardstick.npz: what is known of the data before any family is fitted."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from firstfit.diagnostics.duplicates import Duplicates
from firstfit.files import read_json
from firstfit.scoring.outputs import Outputs
from firstfit.table import Finding

SURVEY_FILE = "diagnostics/survey.json"
YARDSTICK_FILE = "diagnostics/yardstick.npz"


@dataclass(frozen=True)
class Boosted:
    """What the yardstick was fitted on. `Yardstick` explains the fields."""

    rows: int
    columns: int
    sampling: str


@dataclass(frozen=True)
class Survey:
    findings: list[Finding]
    duplicates: Duplicates
    yardstick: Boosted

    @classmethod
    def load(cls, folder: Path) -> Self:
        stored = read_json(folder / SURVEY_FILE)
        findings = [Finding(**finding) for finding in stored["findings"]]
        return cls(findings, Duplicates(**stored["duplicates"]), Boosted(**stored["yardstick"]))


def save_yardstick(outputs: Outputs, path: Path) -> None:
    arrays = {} if outputs.probabilities is None else {"probabilities": outputs.probabilities}
    np.savez(path, allow_pickle=False, values=outputs.values, **arrays)


def load_yardstick(folder: Path) -> Outputs:
    """What it says about the validation rows."""
    with np.load(folder / YARDSTICK_FILE) as stored:
        probabilities = stored.get("probabilities")
        return Outputs(stored["values"], probabilities, probabilities)
