"""Whole studies of tables whose columns say nothing about the target."""

from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from firstfit.data.dataset import Dataset, InputFile
from firstfit.data.normalization import Outline, load_encoders, write_normalization
from firstfit.data.prepare import split_table
from firstfit.families.table import family_named
from firstfit.fitting.parts import part_file, run_part
from firstfit.fitting.plan import make_plan
from firstfit.fitting.sweep import Sweep
from firstfit.inference.judge import Judge
from firstfit.inference.verdict import Verdict
from firstfit.scoring.scoreboard import score_sweeps
from firstfit.scoring.sweep_files import SweepFiles
from firstfit.table import Column, Features, Schema, Table

ROWS, COLUMNS = 200, 5
# The share of the second class, or None for regression.
SHARES = {"error": 0.5, "balanced_error": 0.08, "auc": 0.2, "cross_entropy": 0.5, "mse": None, "mae": None, "r2": None}


def verdict_on_noise(metric: str, models: Mapping[str, Any] | None, seed: int) -> Verdict:
    """Split, normalize, sweep, choose and compare, as the rules do."""
    dataset = _noise(SHARES[metric], seed)
    with TemporaryDirectory() as name:
        folder = Path(name)
        write_normalization(dataset, "standard", lambda file: _made(folder / file))
        plan = make_plan(Outline.load(folder), {"metric": metric, "positive": None, "models": models})
        encoders = load_encoders(folder)
        for family, planned in plan.sweeps.items():
            for part in planned.parts:
                settings = [planned.grid.settings[index] for index in part.indices]
                sweep = Sweep(family_named(family), settings, planned.grid.options, plan.shape, plan.objective.weighted)
                arrays = dict(run_part(sweep, part.fits, planned.tuning_rows, dataset, encoders))
                np.savez(_made(folder / part_file(family, part.name)), allow_pickle=False, **arrays)
        tuning = score_sweeps(folder, dataset, plan).tuning
        outputs = (
            (
                family,
                tuned.link.outputs(SweepFiles(folder, family, tuned.parts).predictions("validation"), tuned.chosen),
            )
            for family, tuned in tuning.families.items()
            if tuned.chosen is not None
        )
        return Judge.of(dataset, metric, seed).verdict(outputs, tuning.recommended)


def _noise(share: float | None, seed: int) -> Dataset:
    random = np.random.default_rng(seed)
    columns = tuple(Column(f"x{one}", "number", "used", "", numbers=(f"x{one}",)) for one in range(COLUMNS))
    features = Features(random.standard_normal((ROWS, COLUMNS)), np.empty((ROWS, 0), np.int32))
    if share is None:
        schema, target = Schema(columns, "y", "regression", ()), random.standard_normal(ROWS)
    else:
        schema, target = Schema(columns, "y", "classification", ("no", "yes")), 1.0 * (np.arange(ROWS) < share * ROWS)
    table = Table(schema, features, target, ROWS, None, None, (), ())
    return split_table(table, (InputFile("noise", ROWS, ""),), 0.25, 5, seed)


def _made(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path
