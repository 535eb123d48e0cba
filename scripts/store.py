"""Store each family's chosen model, with its validation predictions and its weights."""

from firstfit.job import Job, run
from firstfit.models.listings import write_predictions, write_weights
from firstfit.models.refit import refit_models
from firstfit.models.results import Results
from firstfit.models.store import save_models


def main(job: Job) -> None:
    results = Results(job.folder)
    tuning, schema = results.tuning, results.dataset.schema
    models = {name: results.model(name) for name in tuning.ranked}
    write_predictions(results, job.output("predictions.csv"))
    write_weights(models, schema, job.output("weights.csv"))
    if job.settings["refit"]:
        models = refit_models(results, job.settings["scaling"], job.settings["seed"])
    settings = {name: tuning.families[name].setting for name in models}
    save_models(job.output("model"), models, settings, schema, tuning.recommended, job.settings["read"])


if __name__ == "__main__":
    run(main)
