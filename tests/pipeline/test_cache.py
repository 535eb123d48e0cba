"""The cache is exact: a change reruns what depends on it, and nothing else."""

import os
import re
import shutil
from contextlib import contextmanager

import numpy as np
import pandas as pd
import pytest

CONFIGURATION = """
datasets:
  d:
    table: table.csv
    target: y
    models: {knn: {k: [1, 3]}, svm_rbf: {C: [1], gamma: [0.5]}}
"""
AFTER_FITS = {"score", "store", "compare", "diagnose", "figures", "dataset_report", "front_page"}


@pytest.fixture(scope="module")
def clone(clone_into, tmp_path_factory):
    clone = clone_into(tmp_path_factory.mktemp("a cache"))
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.normal(size=(80, 3)).round(3), columns=list("abc"))
    # Past a megabyte, Snakemake itself no longer compares a file's content.
    table.assign(y=np.where(table.a > 0, "p", "q"), note="n" * 14000).to_csv(clone.folder / "table.csv", index=False)
    (clone.folder / "config.yaml").write_text(CONFIGURATION)
    clone.snakemake("--cores", "2")
    return clone


def jobs(clone, *arguments):
    """The jobs of a run, by their logs' names."""
    said = clone.snakemake("--cores", "2", "--printshellcmds", *arguments)
    names = re.findall(r"^Shell command: .*recipes/([\w-]+)\.json", said.stdout + said.stderr, re.MULTILINE)
    return {re.sub(r"(fit-\w+)-.*", r"\1", name) for name in names}


@contextmanager
def changed(path, edit):
    before = path.read_text()
    path.write_text(edit(before))
    try:
        yield
    finally:
        path.write_text(before)


def test_a_second_run_does_nothing(clone):
    assert "Nothing to be done" in clone.snakemake("--cores", "2").stderr


def test_a_touched_table_and_a_respelled_configuration_rerun_nothing(clone):
    (clone.folder / "table.csv").touch()
    with changed(clone.folder / "config.yaml", lambda text: text.replace("C: [1]", "C: 1e0") + "    folds: 5\n"):
        assert jobs(clone, "-n") == set()


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("src/firstfit/solvers/smo.py", {"fit-svm_rbf", *AFTER_FITS}),
        ("src/firstfit/solvers/nearest.py", {"fit-knn", *AFTER_FITS}),
        ("src/firstfit/solvers/kernel_ridge.py", set()),
        ("src/firstfit/figures/regions.py", {"figures", "dataset_report"}),
        ("src/firstfit/scoring/calibration.py", AFTER_FITS),
    ],
)
def test_an_edit_reruns_what_imports_it(clone, path, expected):
    with changed(clone.folder / path, lambda text: text + "# edited\n"):
        assert jobs(clone, "-n") == expected


@pytest.mark.parametrize(
    ("library", "expected"),
    [
        ("llvmlite", {"fit-knn", "fit-svm_rbf", *AFTER_FITS}),
        ("matplotlib", {"figures", "dataset_report"}),
    ],
)
def test_an_upgrade_reruns_what_uses_the_library(clone, library, expected):
    metadata = clone.folder / "src" / f"{library}-999.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text(f"Name: {library}\nVersion: 999\n")
    try:
        assert jobs(clone, "-n") == expected
    finally:
        shutil.rmtree(metadata)


def test_a_deleted_front_page_is_remade_alone(clone):
    (clone.folder / "results/report.html").unlink()
    assert jobs(clone) == {"front_page"}


def test_a_deleted_report_is_remade_alone(clone):
    (clone.folder / "results/d/report.html").unlink()
    assert jobs(clone) == {"dataset_report"}


def test_a_table_replaced_by_an_older_file_of_the_same_size_is_noticed(clone):
    table = clone.folder / "table.csv"
    with changed(table, lambda text: text.replace(",p,", ",q,", 1)):
        os.utime(table, (1e9, 1e9))
        assert "split" in jobs(clone, "-n")


def test_a_changed_k_reruns_knn_and_what_follows_even_without_snakemakes_records(clone):
    assert jobs(clone) == set()
    configuration = clone.folder / "config.yaml"
    configuration.write_text(CONFIGURATION.replace("[1, 3]", "[1, 5]"))
    shutil.rmtree(clone.folder / ".snakemake")
    # Without the records, Snakemake goes by time alone, and the tests above rewrote recipes.
    for recipe in clone.folder.glob("results/**/recipes/*.json"):
        os.utime(recipe, (1e9, 1e9))
    assert jobs(clone) == {"fit-knn", *AFTER_FITS}
    assert set(pd.read_csv(clone.folder / "results/d/scores.csv").k.dropna()) == {1, 5}


def test_a_typo_stops_the_run_before_any_job_with_one_message(clone):
    with changed(clone.folder / "config.yaml", lambda text: text.replace("target", "targte")):
        said = clone.snakemake("--cores", "2", status=2).stderr
    assert said.count("Did you mean `target`?") == 1
    assert "Traceback" not in said
    assert "Job " not in said
