"""A dataset's folder, as the steps after scoring read it. Nothing here fits anything."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from firstfit.data.dataset import Dataset
from firstfit.data.encoder import Encoder
from firstfit.data.normalization import FINAL, load_encoders
from firstfit.families.table import family_named
from firstfit.fitting.sweep import Fitted, Sweep
from firstfit.models.model import Model
from firstfit.scoring.outputs import Outputs
from firstfit.scoring.sweep_files import SweepFiles
from firstfit.scoring.tuning import Tuning


@dataclass(frozen=True)
class Results:
    folder: Path

    @cached_property
    def dataset(self) -> Dataset:
        return Dataset.load(self.folder)

    @cached_property
    def tuning(self) -> Tuning:
        return Tuning.load(self.folder)

    @cached_property
    def encoder(self) -> Encoder:
        """Fitted on all training rows."""
        return load_encoders(self.folder)[FINAL]

    def files(self, family: str) -> SweepFiles:
        return SweepFiles(self.folder, family, self.tuning.families[family].parts)

    def outputs(self, family: str, split: str = "validation") -> Outputs:
        """What the chosen setting says about the validation rows, the training rows or a fold."""
        tuned = self.tuning.families[family]
        assert tuned.chosen is not None
        return tuned.link.outputs(self.files(family).predictions(split), tuned.chosen)

    def model(self, family: str, index: int | None = None) -> Model:
        """Fitted on the training rows, at the chosen setting or another. Only the chosen one is calibrated."""
        tuned = self.tuning.families[family]
        index = tuned.chosen if index is None else index
        assert index is not None
        fit, place = self.files(family).fit(index)
        classes = self.tuning.shape.classes
        fitted = Fitted(family_named(family), fit, classes, np.arange(classes)).keep(place)
        return Model(
            self.encoder,
            fitted,
            tuned.link if index == tuned.chosen else replace(tuned.link, temperature=None),
        )

    def sweep(self, family: str) -> Sweep:
        """The chosen setting alone, for a caller that fits it again on other rows."""
        tuned = self.tuning.families[family]
        weighted = self.tuning.objective.weighted
        return Sweep(family_named(family), [tuned.setting], tuned.options, self.tuning.shape, weighted)
