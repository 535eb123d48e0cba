"""checks.csv, grouped under headings, with what can overturn the verdict first."""

import csv
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from firstfit.files import as_typed
from firstfit.formats import capital

# These can make the verdict's score untrue of new rows. The others describe what was done about an oddity.
GRAVE = {
    "leak": "A column may give the target away",
    "duplicates": "Validation rows repeat training rows",
    "overlap": "The two files overlap in groups or time",
    "disagreement": "Validation is far worse than cross-validation",
    "shift": "Validation rows look unlike the training rows",
    "few_validation_rows": "Too few validation rows",
    "unseen_label": "Classes that training never saw",
    "unscored_class": "Classes that no validation row has",
}
MILD = {
    "not_converged": "Fits that did not converge",
    "grid_edge": "A best setting at the edge of its grid",
    "rare_class": "Rare classes",
    "mixed_column": "Words among numbers",
    "unseen_category": "Categories that training never saw",
    "missing_target": "Rows without a target",
    "missing_group": "Rows without a group",
    "identifier": "Identifiers",
    "free_text": "Free text",
    "constant": "Constant columns",
}


@dataclass(frozen=True)
class Check:
    title: str
    grave: bool
    messages: list[str]
    advice: str
    """The closing sentences that all the messages had in common, said once."""


def read_checks(folder: Path) -> list[Check]:
    titles = GRAVE | MILD
    messages: dict[str, list[str]] = {name: [] for name in titles}
    with (folder / "checks.csv").open(newline="", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            messages.setdefault(row["check"], []).append(as_typed(row["message"]))
    return [
        Check(titles.get(name, capital(name.replace("_", " "))), name in GRAVE, *_without_repeats(found))
        for name, found in messages.items()
        if found
    ]


def _without_repeats(messages: list[str]) -> tuple[list[str], str]:
    backwards = zip(*(message.split(". ")[:0:-1] for message in messages), strict=False)
    shared = [sentences[0] for sentences in takewhile(lambda sentences: len(set(sentences)) == 1, backwards)]
    advice = ". ".join(reversed(shared)) if len(messages) > 1 else ""
    return [message.removesuffix(advice).rstrip() for message in messages], advice
