"""Draw the second chapter's figures."""

from firstfit.job import Job, run
from firstfit.textbook.contents import KERNELS, MARGINS, SECOND_FIGURES
from firstfit.textbook.drawing import kernels, margins
from firstfit.textbook.drawing.canvas import save_figures
from firstfit.textbook.topics import load_topics


def main(job: Job) -> None:
    drawings = vars(kernels) | vars(margins)
    save_figures((drawings[name] for name in SECOND_FIGURES), load_topics(job.folder, MARGINS, KERNELS), job.output)


if __name__ == "__main__":
    run(main)
