"""Fit one part of one family's sweep, and keep its models and predictions."""

import numpy as np

from firstfit.data.dataset import Dataset
from firstfit.data.normalization import load_encoders
from firstfit.families.family import Shape
from firstfit.families.table import family_named
from firstfit.fitting.parts import part_file, run_part
from firstfit.fitting.sweep import Sweep
from firstfit.job import Job, run


def main(job: Job) -> None:
    part = job.settings
    sweep = Sweep(
        family_named(part["family"]),
        part["settings"],
        part["options"],
        Shape(**part["shape"]),
        part["weighted"],
    )
    arrays = run_part(sweep, part["fits"], part["tuning_rows"], Dataset.load(job.folder), load_encoders(job.folder))
    np.savez(job.output(part_file(part["family"], part["part"])), allow_pickle=False, **dict(arrays))


if __name__ == "__main__":
    run(main)
