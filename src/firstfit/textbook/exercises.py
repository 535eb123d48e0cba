"""The exercises' answers as Markdown files, with LaTeX between dollars."""

from collections.abc import Callable
from pathlib import Path

from firstfit.report.page import environment
from firstfit.textbook.contents import CLASSIFIERS, EXERCISES, stem_of
from firstfit.textbook.topics import load_numbers


def write_exercises(folder: Path, path_for: Callable[[str], Path]) -> None:
    pages, numbers = environment(), load_numbers(folder, [CLASSIFIERS])
    for name, title in EXERCISES.items():
        answer = pages.get_template(f"textbook/exercises/{name}.md").render(numbers, answer=numbers[name])
        text = f"# Exercise {name}: {title}\n\n{answer.strip()}\n"
        path_for(f"{stem_of(name)}.md").write_text(text, encoding="utf-8")
