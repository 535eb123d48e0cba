"""Compute the second chapter's results on margins and on the SVMs of each kernel."""

from firstfit.job import Job, run
from firstfit.textbook.contents import MARGINS
from firstfit.textbook.study import open_studies
from firstfit.textbook.support_vectors.kernel_svms import kernel_svms
from firstfit.textbook.support_vectors.margins import separating_lines, soft_margins, widest_margin
from firstfit.textbook.topics import save_topics


def main(job: Job) -> None:
    studies = open_studies(job.folder.parent, job.settings)
    separation = separating_lines(studies["blobs_separable"])
    by_cost, by_point = soft_margins(studies["blobs_overlapping"])
    topics = {
        "separating_lines": separation,
        "widest_margin": widest_margin(studies["blobs_separable"], separation),
        "soft_margins": by_cost,
        "margin_points": by_point,
        "kernel_svms": kernel_svms(studies["mixture"]),
    }
    save_topics(MARGINS, topics, job.output)


if __name__ == "__main__":
    run(main)
