"""The text takes its numbers and its verdicts from the results."""

import re

import pytest
from bs4 import BeautifulSoup

from firstfit.textbook.contents import EXERCISES
from firstfit.textbook.topics import load_numbers

DATASETS = ("mixture", "blobs_separable", "blobs_overlapping", "curve")
KERNELS = ("linear", "poly", "rbf")
CHANGES = {
    "another seed": {"seed": 1},
    "many rows": {"mixture.generator.train": 3200} | {f"mixture.models.svm_{kind}": {"C": [1]} for kind in KERNELS},
    "other grids": {
        "seed": 5,
        "mixture.generator.train": 31,
        "mixture.generator.validation": 50,
        "mixture.scaling": "minmax",
        "mixture.models.knn": {"k": [2, 4, 9, 40]},
        "mixture.models.logistic": {"C": [0.01, 0.1]},
        "mixture.models.svm_rbf": {"C": [3], "gamma": "auto"},
        "blobs_separable.generator.spread": 2,
        "blobs_overlapping.models.svm_linear": {"C": [0.1, 3, 30]},
        "curve.models.knn": {"k": [4]},
        "curve.models.kernel_ridge_poly": {},
    },
    "fewest rows": {f"{name}.generator.train": 10 for name in DATASETS}
    | {f"{name}.generator.validation": 2 for name in DATASETS},
}
SAID = {
    "default": [
        "integrates numerically to 14.825%",
        "here without a penalty",
        "As the classes are equally large",
        "A tie goes to class 0",
        "Answer: similar, but not the same",
        "from 19.50% to 15.00%",
        "validation error is lowest at k = 15",
        "it falls on the way to k = 9, 13, 15, 17, 19 and 20",
        "are all perfect on the 200 training points",
        "lets 1 point into the band",
        "concerns 329 validation points",
    ],
    "another seed": [
        "So kNN is the better model here",
        "lets no point into the band",
        "a line happens to separate blobs_overlapping",
    ],
    "other grids": [
        "31 points in the plane",
        "weakest penalty of the configured grid, C = 0.1",
        "between inputs scaled to [0, 1]",
        "A tie goes to the class of the nearest neighbour",
        "kNN for k = 2, 4 and 9",
        "kNN is ahead of the line for no value of k",
        "Answer: anything from similar to very different",
        "blobs_separable overlap",
    ],
    "many rows": ["The optimum has to be searched for", "The first 500 training points are drawn"],
    "fewest rows": ["With k = 9, a stray point"],
}


@pytest.fixture
def results_of(default_run, chapters_with):
    return lambda name: chapters_with(name, CHANGES[name]) if name in CHANGES else default_run


def text_of(results):
    page = BeautifulSoup((results / "report.html").read_text(encoding="utf-8"), "html.parser")
    return " ".join(page.main.get_text().split())


@pytest.mark.parametrize("name", SAID)
def test_each_configuration_gets_its_own_verdicts(results_of, name):
    text = text_of(results_of(name))
    assert [sentence for sentence in SAID[name] if sentence not in text] == []
    assert not re.findall(r"\bnan\b|\binf\b|None\b|\$|\\|\*\*|\||!\[|Table:", text.replace("|yi−y^i|", ""))


def test_no_verdict_of_the_default_run_is_said_regardless(results_of):
    texts = [text_of(results_of(name)) for name in CHANGES]
    assert [sentence for sentence in SAID["default"] if all(sentence in text for text in texts)] == []
    default = text_of(results_of("default"))
    assert [sentence for name in CHANGES for sentence in SAID[name] if sentence in default] == []


@pytest.mark.parametrize("name", CHANGES)
def test_the_answer_to_23_3_quotes_its_own_run(results_of, name):
    folder = results_of(name) / "textbook"
    numbers, answer = load_numbers(folder), (folder / "exercises/23.3.md").read_text(encoding="utf-8")
    lowest = min(row["validation_error"] for row in numbers["23.3"]["table"])
    assert re.search(rf"is lowest at .*, with {lowest:.2%}\.", answer)
    assert f"{numbers['mixture']['bayes_error']:.3%}" in answer


@pytest.mark.parametrize("number", EXERCISES)
def test_an_answer_is_a_handout_whose_figures_lie_beside_it(default_run, number):
    path = default_run / f"textbook/exercises/{number}.md"
    answer = path.read_text(encoding="utf-8")
    figures = re.findall(r"\]\((\S+\.svg)", answer)
    assert answer.startswith(f"# Exercise {number}: ")
    assert figures and all((path.parent / figure).is_file() for figure in figures)
