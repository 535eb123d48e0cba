"""Draw a dataset's figures."""

from firstfit.figures.gallery import write_figures
from firstfit.job import Job, run
from firstfit.models.results import Results


def main(job: Job) -> None:
    write_figures(Results(job.folder), job.output("figures"))


if __name__ == "__main__":
    run(main)
