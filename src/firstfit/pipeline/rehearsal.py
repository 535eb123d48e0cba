"""Trying changed input before any job starts. Snakemake deletes a job's outputs first, so a typo would cost them."""

from collections.abc import Collection
from pathlib import Path

from firstfit.data.dataset import DESCRIPTION_FILE
from firstfit.data.encoder import Encoder
from firstfit.data.normalization import OUTLINE_FILE, Outline, outline_of
from firstfit.errors import InputError
from firstfit.fitting.plan import make_plan
from firstfit.pipeline.run import PLANNING_KEYS, Run


def rehearse(run: Run, dataset: str, coming: Collection[Path], may_read: bool) -> InputError | None:
    """The error that the dataset's jobs would end in, if it has results to lose or a table that is missing."""
    folder = run.results / dataset
    tables = [Path(path) for path in run.own_tables(dataset)]
    if not (folder / "scores.csv").is_file() and all(path.is_file() for path in tables):
        return None
    try:
        if folder / DESCRIPTION_FILE in coming and not any(folder / "data" in path.parents for path in coming):
            if not may_read:
                return None
            from firstfit.data.prepare import prepare

            prepared = prepare(run.reading(dataset), folder)
            outline = outline_of(prepared, Encoder.fit(prepared.train.features, run.datasets[dataset]["scaling"]))
        elif (folder / OUTLINE_FILE).is_file() and folder / OUTLINE_FILE not in coming:
            outline = Outline.load(folder)
        else:
            return None
        make_plan(outline, run.keys(dataset, *PLANNING_KEYS))
    except InputError as error:
        return error
    return None
