"""Probe the recommended model, and gather every check's findings."""

from dataclasses import asdict

from firstfit.diagnostics.checks import duplicate_findings, write_checks
from firstfit.diagnostics.disagreement import disagreements
from firstfit.diagnostics.examination import probe
from firstfit.diagnostics.grids import grid_edges, not_converged
from firstfit.diagnostics.probes import PROBES_FILE
from firstfit.diagnostics.survey import Survey
from firstfit.files import write_json
from firstfit.inference.verdict import Verdict
from firstfit.job import Job, run
from firstfit.models.results import Results


def main(job: Job) -> None:
    results, survey = Results(job.folder), Survey.load(job.folder)
    probes = probe(results, survey, job.settings["scaling"], job.settings["seed"])
    verdict = Verdict.load(job.folder)
    findings = [
        *survey.findings,
        *duplicate_findings(survey.duplicates, probes.without_duplicates, verdict),
        *disagreements(results.tuning, verdict),
        *not_converged(results.tuning),
        *grid_edges(results.tuning),
        *results.dataset.findings,
    ]
    write_checks(findings, job.output("checks.csv"))
    write_json(job.output(PROBES_FILE), asdict(probes))


if __name__ == "__main__":
    run(main)
