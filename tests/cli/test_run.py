import json

import pandas as pd
import pytest

from firstfit.cli.flags import dataset_name

FLAGS = ("--target", "state", "--group", "plot", "--models", "logistic")


@pytest.fixture(scope="module")
def finished(firstfit, plants, tmp_path_factory):
    folder = tmp_path_factory.mktemp("run {here} $x")
    plants.to_csv(folder / "my plants.csv", index=False)
    return folder, firstfit("run", "--cores", "2", "my plants.csv", *FLAGS, "--out", "study", cwd=folder)


def snapshot(out):
    files = (path for path in out.rglob("*") if path.is_file())
    return {path: path.read_bytes() for path in files if not {".firstfit", "recipes"} & set(path.parts)}


def test_a_run_ends_with_what_it_assumed_the_ranking_and_the_reports_path(finished):
    folder, said = finished
    assert "Classification: 'state' has 2 classes" in said.stdout
    assert said.stdout.index("logistic") < said.stdout.index("baseline")
    assert said.stdout.endswith("Report: study/my plants/report.html\n")
    assert "jobid" not in said.stdout + said.stderr
    assert json.loads((folder / "study/versions.json").read_text())["pandas"] == pd.__version__


def test_the_saved_configuration_repeats_the_run_with_nothing_left_to_do(finished, firstfit):
    out = finished[0] / "study"
    before = snapshot(out)
    assert "logistic" in firstfit("run", "--configfile", out / "config.yaml", "--out", out).stdout
    assert snapshot(out) == before


BAD_TABLES = {
    "empty": (lambda plants: "", "empty"),
    "not a table": (lambda plants: "\x00\x01\x02" * 500, "my plants.csv"),
    "unknown target": (lambda plants: plants.rename(columns={"state": "states"}).to_csv(index=False), "states"),
    "one value": (lambda plants: plants.assign(state="01").to_csv(index=False), "state"),
    "infinity": (lambda plants: plants.assign(height=[float("inf"), *plants.height[1:]]).to_csv(index=False), "height"),
    "repeated name": (lambda plants: plants.rename(columns={"soil": "height"}).to_csv(index=False), "height"),
    "too few rows": (lambda plants: plants[:8].to_csv(index=False), "too few rows"),
    "missing": (lambda plants: None, "my plants.csv"),
}


@pytest.mark.parametrize("fault", BAD_TABLES)
def test_bad_input_gets_one_message_and_leaves_earlier_results_intact(finished, firstfit, plants, tmp_path, fault):
    content, expected = BAD_TABLES[fault]
    if (text := content(plants)) is not None:
        (tmp_path / "my plants.csv").write_text(text)
    out = finished[0] / "study"
    before = snapshot(out)
    said = firstfit("run", tmp_path / "my plants.csv", *FLAGS, "--out", out, status=2)
    assert len(said.stderr.splitlines()) == 1
    assert expected in said.stderr
    assert snapshot(out) == before


def test_a_dry_run_lists_the_first_jobs_and_runs_none(firstfit, tmp_path):
    assert "mixture: drawing points" in firstfit("run", "--out", tmp_path, "-n").stdout
    assert not list(tmp_path.rglob("*.csv"))


def test_two_targets_on_one_table(firstfit, plants, tmp_path):
    plants.to_csv(tmp_path / "plants.csv", index=False)
    datasets = {name: {"table": "plants.csv", "target": name, "models": {}} for name in ("state", "height")}
    (tmp_path / "both.yaml").write_text(json.dumps({"datasets": datasets}))
    firstfit("run", "--configfile", tmp_path / "both.yaml", "--out", tmp_path / "out")
    metrics = [pd.read_csv(tmp_path / "out" / name / "summary.csv").metric.item() for name in datasets]
    assert metrics == ["error", "mse"]


def test_a_folder_that_firstfit_did_not_make_is_left_alone(command, tmp_path):
    (tmp_path / "thesis.tex").write_text("mine")
    assert "did not make it" in command("run", "--out", tmp_path, status=2).err
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.tex"]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["t.csv"], "--target COLUMN"),
        (["--target", "y"], "none was given"),
        (["t.csv", "u.csv", "--target", "y"], "one table"),
        (["t.csv", "--target", "y", "--scaling", "minimax"], "Did you mean `minmax`?"),
        (["t.csv", "--target", "y", "--no-such-flag"], "--no-such-flag"),
        (["--configfile", "absent.yaml"], "absent.yaml"),
    ],
)
def test_a_mistaken_command_gets_one_line_and_writes_nothing(command, tmp_path, arguments, expected):
    said = command("run", *arguments, "--out", tmp_path / "out", status=2)
    assert expected in said.err
    assert len(said.err.splitlines()) == 1
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("table", "name"),
    [("a/spam.csv", "spam"), ("año v1.2.tsv.gz", "año v1.2"), ("$(x);{y}.csv", "_(x)__y_"), ("logs.csv", "logs_data")],
)
def test_a_dataset_is_named_after_its_file(table, name):
    assert dataset_name(table) == name
