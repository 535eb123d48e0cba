"""A finished sweep, read back from the files of its parts as if it had been one job."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from firstfit.arrays import Bools
from firstfit.data.normalization import FINAL
from firstfit.families.family import Fit, Predictions
from firstfit.fitting.bundles import joined
from firstfit.fitting.parts import part_file, read_converged, read_fit, read_predictions
from firstfit.fitting.plan import Part


@dataclass(frozen=True)
class SweepFiles:
    folder: Path
    family: str
    parts: Sequence[Part]

    def predictions(self, split: str) -> Predictions:
        """Of every setting, for a fold's name, `train` or `validation`."""
        parts = self._holding(FINAL if split in ("train", "validation") else split)
        return joined([read_predictions(self._path(part), split) for part in parts], [part.indices for part in parts])

    def converged(self) -> Bools:
        converged = np.ones(max(max(part.indices) for part in self.parts) + 1, bool)
        for part in self.parts:
            for fit in part.fits:
                converged[part.indices] &= read_converged(self._path(part), fit)
        return converged

    def fit(self, index: int) -> tuple[Fit, int]:
        """The fit on all training rows that holds a setting, and the setting's place in it."""
        part = next(part for part in self._holding(FINAL) if index in part.indices)
        return read_fit(self._path(part)), part.indices.index(index)

    def _holding(self, fit: str) -> list[Part]:
        return [part for part in self.parts if fit in part.fits]

    def _path(self, part: Part) -> Path:
        return self.folder / part_file(self.family, part.name)
