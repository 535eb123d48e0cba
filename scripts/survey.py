"""Check the data, and fit the yardstick."""

from dataclasses import asdict

from firstfit.data.dataset import Dataset
from firstfit.data.normalization import FINAL, Outline, load_encoders
from firstfit.diagnostics.boosting import fit_yardstick
from firstfit.diagnostics.duplicates import Duplicates
from firstfit.diagnostics.leaks import leaks
from firstfit.diagnostics.overlaps import overlaps
from firstfit.diagnostics.samples import validation_order
from firstfit.diagnostics.scarcity import few_validation_rows, one_sided_classes, rare_classes
from firstfit.diagnostics.shift import shifts
from firstfit.diagnostics.survey import SURVEY_FILE, YARDSTICK_FILE, Survey, save_yardstick
from firstfit.files import write_json
from firstfit.fitting.objective import settle_objective
from firstfit.job import Job, run


def main(job: Job) -> None:
    dataset, outline, seed = Dataset.load(job.folder), Outline.load(job.folder), job.settings["seed"]
    objective = settle_objective(
        job.settings["metric"], job.settings["positive"], outline.labels, outline.class_counts, outline.source
    )
    order = validation_order(dataset, seed)
    findings = [
        # A generated table has no leak, however well one coordinate separates its classes.
        *(() if job.settings["generator"] else leaks(dataset)),
        *overlaps(dataset),
        *shifts(dataset, order),
        *rare_classes(dataset),
        *one_sided_classes(dataset),
        *few_validation_rows(dataset, objective.metric),
    ]
    boosted, outputs = fit_yardstick(dataset, load_encoders(job.folder)[FINAL], objective, seed)
    save_yardstick(outputs, job.output(YARDSTICK_FILE))
    write_json(job.output(SURVEY_FILE), asdict(Survey(findings, Duplicates.find(dataset, order, seed), boosted)))


if __name__ == "__main__":
    run(main)
