"""The last lines of a run: for each dataset what was assumed, the ranking and the verdict."""

import csv
import shutil
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path

from firstfit import formats
from firstfit.data.dataset import DESCRIPTION_FILE
from firstfit.files import read_json
from firstfit.report.verdict import verdict_sentences
from firstfit.scoring.metrics import METRIC_TITLES
from firstfit.scoring.tuning import Tuning

MAX_WIDTH = 110


def print_ranking(folders: Sequence[Path], front_page: Path) -> None:
    for folder in folders:
        print(*map(_printable, _dataset_lines(folder)), "", sep="\n")
    if len(folders) == 1:
        print(f"Front page: {front_page}")
    print(f"Report: {folders[0] / front_page.name if len(folders) == 1 else front_page}")


def _dataset_lines(folder: Path) -> Iterator[str]:
    tuning = Tuning.load(folder)
    yield f"{folder.name}: {METRIC_TITLES[tuning.objective.metric]}, best by cross-validation first"
    yield from _wrapped([*read_json(folder / DESCRIPTION_FILE)["notes"], *tuning.notes])
    yield ""
    rows = [["", "family", "setting", "cv", "validation", "95% interval", ""]]
    rows += [_ranking_row(row, tuning) for row in _rows(folder / "summary.csv")]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()
    yield ""
    yield from _wrapped([" ".join(verdict_sentences(folder))])
    if checks := dict.fromkeys(row["check"] for row in _rows(folder / "checks.csv")):
        yield from _wrapped([f"Read the checks in the report before relying on this: {', '.join(checks)}."])


def _ranking_row(row: dict[str, str], tuning: Tuning) -> list[str]:
    tuned = tuning.families[row["family"]]
    cv, validation, low, high = (
        formats.score(float(row[key]), row["metric"]) if row[key] else "" for key in ("cv", "validation", "low", "high")
    )
    return [
        "*" if row["family"] == tuning.recommended else "",
        row["family"],
        "did not converge" if tuned.chosen is None else formats.setting(tuned.setting),
        cv,
        validation,
        f"{low} to {high}" if low else "",
        tuned.approximation or "",
    ]


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def _wrapped(paragraphs: Sequence[str]) -> Iterator[str]:
    width = min(shutil.get_terminal_size((MAX_WIDTH, 0)).columns, MAX_WIDTH)
    for paragraph in paragraphs:
        yield from textwrap.wrap(paragraph, width, initial_indent="   ", subsequent_indent="   ")


def _printable(line: str) -> str:
    """A label must not be able to send the terminal a control sequence."""
    return "".join(character if character.isprintable() else " " for character in line)
