"""The front page: the datasets side by side, and those that failed."""

from dataclasses import dataclass
from pathlib import Path

from firstfit.data.dataset import DESCRIPTION_FILE
from firstfit.families.table import BASELINE, FAMILY_NAMES
from firstfit.files import read_json
from firstfit.inference.verdict import Verdict
from firstfit.report.checks import Check, read_checks
from firstfit.report.page import render
from firstfit.report.ranking import Entry, ranking
from firstfit.report.verdict import sentences
from firstfit.scoring.metrics import METRIC_TITLES
from firstfit.scoring.tuning import Tuning


@dataclass(frozen=True)
class Overview:
    """One finished dataset."""

    name: str
    target: str
    metric_title: str
    verdict: Verdict
    sentences: list[str]
    entries: dict[str, Entry | None]
    """For every family that exists, simplest first. None for one that was not run."""
    recommended: Entry
    baseline: Entry
    checks: list[Check]


def comparison(results: Path, datasets: list[str]) -> list[Overview]:
    """What front/comparison.html needs, as `studies`."""
    return [_overview(results / name) for name in datasets if (results / name / "report.html").is_file()]


def front_page(results: Path, datasets: list[str], failures: dict[str, str]) -> str:
    """`failures` says why, for each dataset that has no report."""
    finished = [name for name in datasets if name not in failures]
    return render("front/page.html", studies=comparison(results, finished), failures=failures)


def _overview(folder: Path) -> Overview:
    verdict, tuning = Verdict.load(folder), Tuning.load(folder)
    entries = {entry.family: entry for entry in ranking(verdict, tuning)}
    return Overview(
        folder.name,
        read_json(folder / DESCRIPTION_FILE)["schema"]["target"],
        METRIC_TITLES[verdict.metric],
        verdict,
        sentences(verdict, tuning),
        {family: entries.get(family) for family in FAMILY_NAMES},
        entries[verdict.recommended],
        entries[BASELINE],
        read_checks(folder),
    )
