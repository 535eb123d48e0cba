"""Write out one of scikit-learn's bundled tables."""

from firstfit.data.sources import BUILTIN_FILE, write_builtin
from firstfit.job import Job, run


def main(job: Job) -> None:
    write_builtin(job.settings["builtin"], job.output(BUILTIN_FILE))


if __name__ == "__main__":
    run(main)
