from bs4 import BeautifulSoup

from firstfit.report.front_page import front_page
from firstfit.report.verdict import verdict_sentences


def read(*arguments):
    page = BeautifulSoup(front_page(*arguments), "html.parser")
    return " ".join(page.main.get_text().split()), [link["href"] for link in page.select("a")]


def test_a_failure_is_told_when_nothing_else_exists(tmp_path):
    text, links = read(tmp_path / "absent", ["a"], {"a": "no column '<b>'"})
    assert "a failed. no column '<b>'" in text
    assert links == []


def test_a_failed_dataset_is_not_linked_even_if_it_has_a_report(study):
    _, links = read(study, ["hostile", "wide", "tiny"], {"wide": "out of memory"})
    assert links == ["hostile/report.html", "tiny/report.html"]


def test_one_dataset_gets_its_verdict_and_a_link(study):
    text, links = read(study, ["wide"], {})
    assert " ".join(verdict_sentences(study / "wide")) in text
    assert links[-1] == "wide/report.html"


def test_the_comparison_warns_where_there_is_no_gain(study):
    assert read(study, ["hostile", "tiny"], {})[0].count("No evidence of a gain") == 1
    assert "No evidence of a gain" not in read(study, ["hostile", "wide"], {})[0]
