"""Other ways to install, other Pythons, the oldest libraries that are allowed, and conda."""

import json
import shutil
import zipfile

import pandas as pd
import pytest

QUICK = "datasets: {iris: {builtin: iris, models: {logistic: {}, knn: {}}}}"


def test_the_wheel_carries_the_workflow_its_types_and_its_licence(wheel):
    names = zipfile.ZipFile(wheel).namelist()
    assert {"firstfit/py.typed", "firstfit/bundled/Snakefile", "firstfit/bundled/profiles/slurm/config.yaml"} <= set(
        names
    )
    assert any(name.endswith("LICENSE") for name in names)


@pytest.fixture
def conda_program(required):
    return required(shutil.which("micromamba"), "micromamba is not on PATH")


def test_uv_tool_installs_from_git_on_the_newest_python_and_does_the_default_run(
    checkout, conda_program, shell, uv, tmp_path
):
    shell(conda_program, "create", "-y", "-p", tmp_path / "python", "-c", "conda-forge", "python=3.13")
    places = {"UV_TOOL_DIR": tmp_path / "tools", "UV_TOOL_BIN_DIR": tmp_path / "bin"}
    shell(uv, "tool", "install", "--python", tmp_path / "python/bin/python", f"git+{checkout.as_uri()}", **places)
    shell(tmp_path / "bin/firstfit", "run", "--out", "book", cwd=tmp_path)
    assert json.loads((tmp_path / "book/versions.json").read_text())["python"].startswith("3.13")
    errors = pd.read_csv(tmp_path / "book/mixture/scores.csv").query("metric == 'error' and split == 'validation'")
    assert errors.query("k == 15").value.item() == pytest.approx(0.1755)


def test_the_lower_bounds_run_both_tasks_and_open_stored_studies(checkout, shell, uv, wheel, tmp_path):
    python = tmp_path / "oldest/bin/python"
    shell(uv, "venv", "--python", uv.with_name("python"), tmp_path / "oldest")
    shell(uv, "pip", "install", "--python", python, "--resolution", "lowest-direct", "-r", checkout / "pyproject.toml")
    shell(uv, "pip", "install", "--python", python, wheel, "pytest", "hypothesis", "openpyxl")
    shell(python.with_name("firstfit"), "run", "--out", "book", cwd=tmp_path)
    tests = ("tests/models", "tests/reading", "tests/api", "tests/config/test_load.py", "-k", "not schema")
    assert " passed" in shell(python, "-m", "pytest", "-q", "-p", "no:cacheprovider", *tests, cwd=checkout)


def test_jobs_run_in_a_conda_environment(conda_program, installed, shell, tmp_path):
    shell(conda_program, "create", "-y", "-p", tmp_path / "conda", "-c", "conda-forge", "conda")
    (tmp_path / "quick.yaml").write_text(QUICK)
    command = ("run", "--configfile", "quick.yaml", "--out", "out", "--software-deployment-method", "conda")
    shell(installed / "firstfit", *command, cwd=tmp_path, first_on_path=[tmp_path / "conda/bin"])
    assert "Activating conda environment" in (tmp_path / "out/.firstfit/snakemake.log").read_text()
    assert pd.read_csv(tmp_path / "out/iris/summary.csv").query("recommended").validation.item() < 0.15
