"""Which of the chapters' jobs rerun after a change."""

import re
import shutil

import pytest

FIRST_CHAPTER = {"textbook_classifiers", "textbook_first_figures", "textbook_exercises", "textbook_page"}
SOURCE = "src/firstfit/textbook"


@pytest.fixture
def clone(default_run, clone_into, tmp_path):
    return clone_into(shutil.copytree(default_run.parent, tmp_path / "a copy"))


def planned(clone):
    """The rules that a run would start now, and all that it says about them."""
    done = clone.snakemake("--dry-run", "--cores", "1")
    said = done.stdout + done.stderr
    return set(re.findall(r"^(\w+) +\d+$", said, re.MULTILINE)) - {"all", "total"}, said


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


def test_a_changed_k_reruns_nothing_of_the_second_chapter(clone):
    edit(clone.folder / "config.yaml", "19, 20]", "19, 21]")
    rules, said = planned(clone)
    assert {rule for rule in rules if rule.startswith("textbook")} == FIRST_CHAPTER
    assert re.findall(r"(\w+): fitting (\w+)", said) == [("mixture", "knn")]


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        (f"{SOURCE}/drawing/margins.py", {"textbook_second_figures", "textbook_page"}),
        ("workflow/report/textbook/exercises/23.2.md", {"textbook_exercises", "textbook_page"}),
    ],
)
def test_an_edit_to_a_figure_or_to_the_text_refits_nothing(clone, path, expected):
    edit(clone.folder / path, "\n", "\n\n")
    assert planned(clone)[0] == expected


def test_a_deleted_page_is_remade_alone(clone):
    (clone.folder / "results/report.html").unlink()
    assert planned(clone)[0] == {"textbook_page"}
