"""checks.csv: the findings of reading, of the survey and of the fits, the gravest first."""

import math
from collections.abc import Iterable, Iterator
from pathlib import Path

from firstfit import formats
from firstfit.diagnostics.duplicates import Duplicates
from firstfit.diagnostics.probes import WithoutDuplicates
from firstfit.files import write_csv
from firstfit.inference.verdict import Verdict
from firstfit.scoring.metrics import METRIC_TITLES
from firstfit.table import Finding

# Those that can make the verdict untrue. Other checks follow in the order in which they were found.
GRAVEST_FIRST = (
    "leak",
    "duplicates",
    "overlap",
    "disagreement",
    "few_validation_rows",
    "shift",
    "unseen_label",
    "unscored_class",
    "rare_class",
)
MOST_OF_A_CHECK = 20


def duplicate_findings(
    duplicates: Duplicates, without: WithoutDuplicates | None, verdict: Verdict
) -> Iterator[Finding]:
    if without is None or not duplicates.suspicious:
        return
    if duplicates.same_rows:
        message = (
            "The validation rows are the training rows, so the validation scores are training scores and say "
            "nothing about new rows. Rely on the cross-validation scores, or give `validation` other rows or a share."
        )
    else:
        score = without.scores[verdict.recommended]
        effect = (
            f"Without them, the recommended model's {METRIC_TITLES[verdict.metric]} is "
            f"{formats.score(score, verdict.metric)} instead of {formats.score(verdict.score.value, verdict.metric)}."
        )
        message = (
            f"{without.duplicates:,} of the {verdict.rows:,} validation rows ({without.duplicates / verdict.rows:.1%}) "
            "repeat a training row in every feature, which flatters models that memorize. "
            f"{effect if math.isfinite(score) else 'Too few other rows remain to score.'} "
            "If new rows will not repeat old ones, remove the copies from the table, or name as `group` a column "
            "that they share."
        )
    yield Finding("duplicates", "", message)


def write_checks(findings: Iterable[Finding], path: Path) -> None:
    by_check: dict[str, list[Finding]] = {check: [] for check in GRAVEST_FIRST}
    for finding in findings:
        by_check.setdefault(finding.check, []).append(finding)
    rows = (vars(finding).values() for check, found in by_check.items() for finding in _bounded(check, found))
    write_csv(path, ["check", "column", "message"], rows)


def _bounded(check: str, findings: list[Finding]) -> list[Finding]:
    if len(findings) <= MOST_OF_A_CHECK + 1:
        return findings
    rest = f"The same holds for {len(findings) - MOST_OF_A_CHECK:,} more, and so does the advice."
    return [*findings[:MOST_OF_A_CHECK], Finding(check, "", rest)]
