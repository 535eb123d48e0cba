"""Write a dataset's report, with its ranking and methods ready to paste."""

from firstfit.job import Job, run
from firstfit.models.results import Results
from firstfit.report.dataset_report import dataset_report


def main(job: Job) -> None:
    for name, text in dataset_report(Results(job.folder), job.settings).items():
        job.output(name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    run(main)
