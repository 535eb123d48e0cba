"""Give each family's validation score an interval, and test it against the recommended family's."""

from dataclasses import asdict

from firstfit.files import write_json
from firstfit.inference.judge import Judge
from firstfit.inference.summary import write_summary
from firstfit.inference.verdict import VERDICT_FILE
from firstfit.job import Job, run
from firstfit.models.results import Results


def main(job: Job) -> None:
    results = Results(job.folder)
    tuning = results.tuning
    judge = Judge.of(results.dataset, tuning.objective.metric, job.settings["seed"])
    verdict = judge.verdict(((name, results.outputs(name)) for name in tuning.ranked), tuning.recommended)
    write_summary(tuning, verdict, job.output("summary.csv"))
    write_json(job.output(VERDICT_FILE), asdict(verdict))


if __name__ == "__main__":
    run(main)
