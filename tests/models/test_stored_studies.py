"""Studies stored in every released format still open, and predict what they predicted then. Never remake them."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import firstfit
from firstfit.models.store import FORMAT

HERE = Path(__file__).parent
STUDIES = sorted(path.parent for path in HERE.glob("format_*/*/model"))


def test_there_are_stored_studies_for_every_format():
    assert {folder.parent.name for folder in STUDIES} == {f"format_{number}" for number in range(1, FORMAT + 1)}


@pytest.mark.parametrize("folder", STUDIES, ids=lambda folder: f"{folder.parent.name}/{folder.name}")
def test_a_stored_study_opens_whole_and_repeats_its_predictions(folder):
    study = firstfit.load(folder)
    assert study.summary.family[study.summary.recommended].item() == study.recommended
    assert set(study.scores.family) == set(study.families) >= set(study.weights.family)
    assert study.checks.column[study.checks.check == "identifier"].tolist() == ["id"]
    table = pd.read_csv(folder.parent / "table.csv", dtype=str)
    assert study.columns.column.tolist() == list(table)

    rows, stored = table[study.rows.split == "validation"], study.predictions
    for family in study.families:
        predicted = study.predict(rows, family).prediction
        pd.testing.assert_series_equal(predicted, stored[family], check_index=False, check_names=False, rtol=1e-9)
    now, then = (frame.filter(like="probability_") for frame in (study.predict(rows), stored))
    np.testing.assert_allclose(now, then, atol=1e-6)
