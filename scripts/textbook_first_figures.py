"""Draw the first chapter's figures."""

from firstfit.job import Job, run
from firstfit.textbook.contents import CLASSIFIERS, FIRST_FIGURES
from firstfit.textbook.drawing import linear, neighbours
from firstfit.textbook.drawing.canvas import save_figures
from firstfit.textbook.topics import load_topics


def main(job: Job) -> None:
    drawings = vars(linear) | vars(neighbours)
    save_figures((drawings[name] for name in FIRST_FIGURES), load_topics(job.folder, CLASSIFIERS), job.output)


if __name__ == "__main__":
    run(main)
