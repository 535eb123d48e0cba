"""Draw one of the textbook's datasets."""

from firstfit.data.generators import Draw
from firstfit.data.sources import write_generated
from firstfit.job import Job, run


def main(job: Job) -> None:
    draw = dict(job.settings)
    write_generated(draw.pop("name"), Draw(**draw), job.output)


if __name__ == "__main__":
    run(main)
