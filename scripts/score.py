"""Score every setting, and choose by cross-validation."""

from dataclasses import asdict

from firstfit.data.dataset import Dataset
from firstfit.data.normalization import Outline
from firstfit.files import write_json
from firstfit.fitting.plan import make_plan
from firstfit.job import Job, run
from firstfit.scoring.scoreboard import score_sweeps
from firstfit.scoring.tuning import TUNING_FILE


def main(job: Job) -> None:
    plan = make_plan(Outline.load(job.folder), job.settings)
    scoreboard = score_sweeps(job.folder, Dataset.load(job.folder), plan)
    scoreboard.write(job.output("scores.csv"))
    write_json(job.output(TUNING_FILE), asdict(scoreboard.tuning))


if __name__ == "__main__":
    run(main)
