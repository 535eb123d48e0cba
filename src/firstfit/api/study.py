"""A finished study, from Python."""

import os
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from firstfit.cores import available_cores
from firstfit.files import as_typed
from firstfit.models.store import StoredModels
from firstfit.reading.frames import frame_features

TEXT_COLUMNS = (
    *("file", "split", "family", "metric", "approximation", "check", "column", "message"),
    *("kind", "fate", "reason", "favours", "against", "level", "reference"),
)


def load(path: str | os.PathLike[str]) -> "Study":
    """Open `DIR/DATASET`, or `DIR` if it has one dataset."""
    return Study(StoredModels.open(Path(path)))


@dataclass(frozen=True, repr=False)
class Study:
    """One dataset's tables and models. Labels and names are text, as they were typed."""

    _stored: StoredModels

    def __repr__(self) -> str:
        return f"<Study {str(self.folder)!r}: recommends {self.recommended}>"

    @property
    def folder(self) -> Path:
        return self._stored.folder.parent

    @property
    def recommended(self) -> str:
        return self._stored.manifest["recommended"]

    @property
    def families(self) -> list[str]:
        """Those that have a model, best by cross-validation first."""
        return list(self._stored.manifest["families"])

    @property
    def summary(self) -> pd.DataFrame:
        return self._table("summary")

    @property
    def scores(self) -> pd.DataFrame:
        return self._table("scores")

    @property
    def predictions(self) -> pd.DataFrame:
        return self._table("predictions", *(("truth", *self.families) if self._stored.labels else ()))

    @property
    def checks(self) -> pd.DataFrame:
        return self._table("checks")

    @property
    def rows(self) -> pd.DataFrame:
        return self._table("rows").astype({"fold": "Int64"})

    @property
    def columns(self) -> pd.DataFrame:
        return self._table("columns")

    @property
    def weights(self) -> pd.DataFrame:
        return self._table("weights")

    def predict(self, rows: pd.DataFrame, family: str | None = None) -> pd.DataFrame:
        """`prediction` and, for classes, `probability_<label>`, on the index of `rows`. Columns match by name."""
        model, labels = self._stored.model(family), self._stored.labels
        names = [f"probability_{label}" for label in labels]
        features = frame_features(rows, self._stored.schema.columns)
        if not len(rows):
            return pd.DataFrame(columns=["prediction", *names], index=rows.index)
        outputs = model.predict(features, available_cores())
        frame = pd.DataFrame(outputs.probabilities, columns=names, index=rows.index)
        frame.insert(0, "prediction", pd.Index(labels).take(outputs.values) if labels else outputs.values)
        return frame

    def _table(self, name: str, *label_columns: str) -> pd.DataFrame:
        text = dict.fromkeys((*TEXT_COLUMNS, *label_columns), as_typed)
        path = self.folder / f"{name}.csv"
        return pd.read_csv(path, converters=text, keep_default_na=False, na_values=[""])
