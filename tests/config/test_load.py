import math

import jsonschema
import pytest
import yaml

from firstfit.config.load import DEFAULT_FILE, load_configuration, to_yaml
from firstfit.config.reference import MADE_FILES
from firstfit.errors import InputError
from firstfit.files import read_json
from firstfit.locations import WORKFLOW_ROOT


@pytest.fixture
def load(tmp_path):
    def loaded(text):
        (tmp_path / "c.yaml").write_text(text)
        return load_configuration([tmp_path / "c.yaml"], {})

    return loaded


def dataset(keys):
    return f"datasets:\n  d: {{table: t.csv, target: y, {keys}}}\n"


def test_a_files_datasets_replace_the_default_ones(load):
    assert list(load(dataset(""))["datasets"]) == ["d"]


def test_a_file_without_datasets_keeps_the_default_ones(load):
    configuration = load("seed: 3")
    assert configuration["seed"] == 3
    assert "mixture" in configuration["datasets"]


def test_tables_are_found_from_the_configuration_file(load, tmp_path):
    keys = load(dataset("validation: sub/v.csv"))["datasets"]["d"]
    assert (keys["table"], keys["validation"]) == (str(tmp_path / "t.csv"), str(tmp_path / "sub/v.csv"))


def test_exponents_without_a_point_are_numbers(load):
    models = load(dataset("models: {logistic: {C: [1e-3, 1e4, .inf]}, knn: {k: 3}, ridge: }"))["datasets"]["d"][
        "models"
    ]
    assert models["logistic"]["C"] == [0.001, 10000, math.inf]
    assert models["knn"] == {"k": [3], "ties": "nearest"}
    assert list(models) == ["ridge", "logistic", "knn"]


@pytest.mark.parametrize("typed", ["no", "01", "1.50", "on", "2024-01-01", "TRUE"])
def test_a_name_or_label_stays_as_typed(load, typed):
    keys = load(dataset(f"positive: {typed}, drop: [{typed}]"))["datasets"]["d"]
    assert (keys["positive"], keys["drop"]) == (typed, [typed])


@pytest.mark.parametrize("typed", ["0.3", "3e-1", "30%", "'0,3'"])
def test_a_share_may_be_spelled_in_the_usual_ways(load, typed):
    assert load(dataset(f"validation: {typed}"))["datasets"]["d"]["validation"] == 0.3


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("sed: 1", "unknown key `sed`. Did you mean `seed`?"),
        (dataset("scalng: none"), "datasets.d: unknown key `scalng`. Did you mean `scaling`?"),
        (dataset("models: {svm_rfb: {}}"), "Did you mean `svm_rbf`?"),
        (dataset("models: {svm_rbf: {c: [1]}}"), "Did you mean `C`?"),
        (dataset("scaling: standrad"), "datasets.d.scaling cannot be 'standrad'. Did you mean `standard`?"),
        (dataset("models: {knn: {k: [0]}}"), "whole numbers above 0"),
        (dataset("models: {knn: {k: [1.5]}}"), "whole numbers above 0"),
        (dataset("models: {knn: {k: []}}"), "whole numbers above 0"),
        (dataset("models: {svm_rbf: {C: [.inf]}}"), "numbers above 0"),
        (dataset("models: {svm_rbf: {C: [.nan]}}"), "numbers above 0"),
        (dataset("models: {svm_rbf: {gamma: big}}"), "`scale` or `auto`"),
        (dataset(f"models: {{knn: {{k: {list(range(1, 1002))}}}}}"), "1,001 settings, and the limit is 1,000"),
        (dataset("folds: 1"), "greater than or equal to 2"),
        (dataset("folds: many"), "valid integer"),
        (dataset("validation: 25"), "between 0 and 1"),
        (dataset("builtin: iris"), "exactly one of"),
        (dataset("target: z"), "line 2: `target` is given twice"),
        ("datasets:\n  d: {table: t.csv}", "name the column to predict"),
        ("datasets:\n  ../up: {builtin: iris}", "becomes a folder's"),
        ("datasets:\n  d: {generator: mixtur}", "Did you mean `mixture`?"),
        ("datasets: {a: {builtin: iris}, A: {builtin: iris}}", "differ only in letter case"),
        ("datasets: {}", "at least 1 item"),
        ("datasets:\n\t- d", "line 2"),
        ("", "a YAML mapping"),
    ],
)
def test_a_mistake_gets_one_line_that_names_the_file_and_the_remedy(load, text, expected):
    with pytest.raises(InputError) as error:
        load(text)
    assert "c.yaml" in str(error.value)
    assert expected in str(error.value)
    assert "\n" not in str(error.value)


def test_a_resolved_configuration_loads_as_itself(load):
    typed = dataset("positive: 'null', read: {header: false, sheet: '2'}, models: {logistic: {C: [.inf, 1e-5]}}")
    for configuration in (load_configuration([], {}), load(typed)):
        assert load(to_yaml(configuration)) == configuration


@pytest.mark.parametrize("name", MADE_FILES)
def test_the_schema_and_the_reference_page_are_current(name):
    assert (WORKFLOW_ROOT / name).read_text() == MADE_FILES[name](), "run `make reference`"


def test_the_json_schema_accepts_the_defaults_and_refuses_a_typo():
    schema = read_json(WORKFLOW_ROOT / "workflow/schemas/config.schema.json")
    jsonschema.validate(yaml.safe_load(DEFAULT_FILE.read_text().replace("1e4", "10000")), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"datasets": {"d": {"tabel": "t.csv"}}}, schema)
