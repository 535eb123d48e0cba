"""The manual's commands, run as they stand, with the installed wheel."""

import re
import shutil

import pandas as pd
import pytest

# What these start is run by .ci/run itself, by tests/cluster, or by another test here.
RUN_ELSEWHERE = re.compile(r"^(make |pip install|pipx |uv tool|conda |\.venv/bin/python -m benchmarks).*", re.MULTILINE)


def follow(page, folder, installed, shell):
    blocks = re.findall(r"^```(sh|python)\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)
    assert blocks
    for language, code in blocks:
        command = ["python", "-c", code] if language == "python" else ["bash", "-ec", RUN_ELSEWHERE.sub("", code)]
        shell(*command, cwd=folder, first_on_path=[installed])


def test_the_pages_on_your_own_table(checkout, installed, shell, tmp_path):
    for page in ("docs/your-table.md", "docs/python.md"):
        follow(checkout / page, tmp_path, installed, shell)
    truth = pd.read_csv(tmp_path / "wine.csv").target
    assert (pd.read_csv(tmp_path / "predictions.csv").prediction == truth).mean() > 0.95
    assert (tmp_path / "two/alcohol/report.html").is_file()


def test_the_readme_and_the_page_on_the_textbook(checkout, installed, shell, tmp_path):
    clone = tmp_path / "a clone"
    shell("git", "clone", checkout, clone)
    rows = [{"mass": 3700 + row % 2 * 900 + row**2 % 47, "Species": "AG"[row % 2]} for row in range(60)]
    pd.DataFrame(rows).to_csv(clone / "penguins.csv", index=False)
    shutil.copy(clone / "penguins.csv", clone / "new.csv")
    for page in ("README.md", "docs/textbook.md"):
        follow(checkout / page, clone, installed, shell)
    assert (clone / "study/penguins/report.html").is_file()
    assert (clone / "results/report.html").is_file()


def test_the_example_that_needs_no_download(checkout, installed, shell, tmp_path):
    shell(installed / "firstfit", "run", "--configfile", checkout / "examples/breast_cancer.yaml", "--out", tmp_path)
    assert pd.read_csv(tmp_path / "breast_cancer/summary.csv").query("recommended").validation.item() < 0.07


@pytest.fixture
def importer(checkout, installed, shell, tmp_path):
    shutil.copy(checkout / "examples/module/Snakefile", tmp_path)
    return lambda *arguments, **variables: shell(
        installed / "python", "-m", "snakemake", "--cores", "2", *arguments, cwd=tmp_path, **variables
    )


def test_another_workflow_imports_this_one_and_feeds_it_a_table(importer, tmp_path):
    importer()
    assert set(pd.read_csv(tmp_path / "analysis/wine/summary.csv").family) == {"baseline", "logistic", "knn"}
    assert not (tmp_path / "results").exists()
    assert "Nothing to be done" in importer()
