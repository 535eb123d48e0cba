"""summary.csv: each family at its chosen setting."""

from pathlib import Path

from firstfit.files import write_csv
from firstfit.inference.verdict import Verdict
from firstfit.scoring.tuning import Tuning

SCORE_COLUMNS = ("metric", "cv", "validation", "low", "high", "p_value", "recommended", "approximation")


def write_summary(tuning: Tuning, verdict: Verdict, path: Path) -> None:
    """Best by cross-validation first. A family without a converged setting comes last, with empty cells."""
    names = dict.fromkeys([*tuning.ranked, *tuning.families])
    rows = (_cells(name, tuning, verdict) for name in names)
    header = ["family", *tuning.setting_columns, *SCORE_COLUMNS]
    write_csv(path, header, (map(row.get, header) for row in rows))


def _cells(name: str, tuning: Tuning, verdict: Verdict) -> dict[str, object]:
    tuned = tuning.families[name]
    cells: dict[str, object] = {
        "family": name,
        **tuned.setting,
        "metric": verdict.metric,
        "recommended": name == verdict.recommended,
        "approximation": tuned.approximation,
    }
    if tuned.chosen is not None:
        score = verdict.scores[name]
        cells |= {"cv": tuned.cv[tuned.chosen], "validation": score.value, "low": score.low, "high": score.high}
    if name in verdict.comparisons:
        cells["p_value"] = verdict.comparisons[name].p_value
    return cells
