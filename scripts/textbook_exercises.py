"""Write the answers to the first chapter's exercises."""

from firstfit.job import Job, run
from firstfit.textbook.exercises import write_exercises


def main(job: Job) -> None:
    write_exercises(job.folder, job.output)


if __name__ == "__main__":
    run(main)
