"""Compute the second chapter's results on the kernel trick and on kernel regression."""

from firstfit.job import Job, run
from firstfit.textbook.contents import KERNELS
from firstfit.textbook.study import open_studies
from firstfit.textbook.support_vectors.kernel_regression import kernel_regression, minimum_norm
from firstfit.textbook.support_vectors.kernel_trick import kernel_costs, kernel_trick, mercer, rings
from firstfit.textbook.topics import save_topics


def main(job: Job) -> None:
    studies = open_studies(job.folder.parent, job.settings)
    mixture, curve = studies["mixture"], studies["curve"]
    topics = {
        "kernel_trick": kernel_trick(),
        "rings": rings(mixture.facts["seed"]),
        "kernel_costs": kernel_costs(),
        "kernel_regression": kernel_regression(curve),
        "minimum_norm": minimum_norm(curve),
        "mercer": mercer(mixture),
    }
    save_topics(KERNELS, topics, job.output)


if __name__ == "__main__":
    run(main)
