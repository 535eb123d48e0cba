"""The front page: the datasets side by side, and those that failed."""

from pathlib import Path
from typing import Any

from firstfit.report.page import render


def comparison(results: Path, datasets: list[str]) -> list[Any]:
    """What front/comparison.html needs, as `studies`."""
    return [{"name": name} for name in datasets if (results / name / "report.html").is_file()]


def front_page(results: Path, datasets: list[str], failures: dict[str, str]) -> str:
    """`failures` says why, for each dataset that has no report."""
    finished = [name for name in datasets if name not in failures]
    return render("front/page.html", studies=comparison(results, finished), failures=failures)
