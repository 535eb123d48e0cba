"""Compute the first chapter's results and exercises."""

from firstfit.job import Job, run
from firstfit.textbook.contents import CLASSIFIERS
from firstfit.textbook.first_examples import counting, linear, neighbours, regression
from firstfit.textbook.study import open_studies
from firstfit.textbook.topics import save_topics


def main(job: Job) -> None:
    studies = open_studies(job.folder.parent, job.settings)
    mixture, curve = studies["mixture"], studies["curve"]
    topics = {
        "mixture": linear.describe_mixture(mixture),
        "linear_models": linear.linear_models(mixture),
        "knn_regions": neighbours.knn_regions(mixture),
        "scaling": neighbours.scaling(mixture),
        "fresh_sets": neighbours.fresh_sets(mixture),
        "23.1": linear.sigmoid_slices(mixture),
        "23.2": counting.counting_mistakes(mixture),
        "23.3": neighbours.errors_by_k(mixture),
        "23.4": regression.knn_regression(curve),
        "23.5": regression.r_squared(curve),
    }
    save_topics(CLASSIFIERS, topics, job.output)


if __name__ == "__main__":
    run(main)
