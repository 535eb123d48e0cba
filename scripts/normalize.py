"""Learn imputation, scaling and encoding on the training rows, and again inside each fold."""

from firstfit.data.dataset import Dataset
from firstfit.data.normalization import write_normalization
from firstfit.job import Job, run


def main(job: Job) -> None:
    write_normalization(Dataset.load(job.folder), job.settings["scaling"], job.output)


if __name__ == "__main__":
    run(main)
