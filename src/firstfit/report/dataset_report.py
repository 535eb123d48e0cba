"""A dataset's report, with its ranking and methods as files to paste from."""

from collections.abc import Mapping
from typing import Any

from firstfit.diagnostics.probes import Probes
from firstfit.families.table import BASELINE
from firstfit.files import read_json
from firstfit.inference.verdict import Verdict
from firstfit.models.results import Results
from firstfit.report import provenance, tables
from firstfit.report.checks import read_checks
from firstfit.report.escapes import latex, markdown
from firstfit.report.methods import Methods
from firstfit.report.page import environment
from firstfit.report.ranking import ranking
from firstfit.report.verdict import interval, model_name, p_clause, sentences
from firstfit.scoring.metrics import METRIC_TITLES, PROBABILITY_FLOOR

FILES = ("report.html", "ranking.tex", "ranking.md", "methods.md")


def dataset_report(results: Results, settings: Mapping[str, Any]) -> dict[str, str]:
    """The text of each of `FILES`. The settings are the dataset's `seed`, `scaling` and `refit`."""
    pages = environment()
    pages.filters |= {function.__name__: function for function in (latex, markdown, interval, p_clause)}
    pages.globals |= _facts(results, settings)
    return {name: pages.get_template(f"dataset/{name}").render() for name in FILES}


def _facts(results: Results, settings: Mapping[str, Any]) -> dict[str, Any]:
    folder, dataset, tuning = results.folder, results.dataset, results.tuning
    verdict, probes, versions = Verdict.load(folder), Probes.load(folder), provenance.versions(folder.parent)
    outputs = results.outputs(tuning.recommended)
    methods = Methods(dataset, results.encoder, tuning, verdict, probes, settings, versions.get("firstfit", ""))
    telling = tables.telling_columns(dataset.schema, probes.importance.columns if probes.importance else [])
    return {
        "name": folder.name,
        "folder": folder,
        "settings": settings,
        "dataset": dataset,
        "tuning": tuning,
        "verdict": verdict,
        "probes": probes,
        "metric": verdict.metric,
        "metric_title": METRIC_TITLES[verdict.metric],
        "baseline": BASELINE,
        "probability_floor": PROBABILITY_FLOOR,
        "names": {family: model_name(family, tuning) for family in tuning.families},
        "sentences": sentences(verdict, tuning),
        "checks": read_checks(folder),
        "ranking": ranking(verdict, tuning),
        "figures": read_json(folder / "figures" / "index.json"),
        "by_class": tables.scores_by_class(dataset, outputs) if dataset.classes else [],
        "telling_columns": telling,
        "worst_rows": tables.worst_rows(dataset, outputs, telling),
        "weights": tables.largest_weights(folder, [tuning.recommended, *tuning.ranked]),
        "fates": tables.columns_by_fate(dataset.schema),
        "methods": methods.paragraph(),
        "references": methods.references,
        "versions": versions,
        "stages": provenance.stages(folder, tuning),
    }
