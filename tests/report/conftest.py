"""One study whose datasets are hard to present, and a browser to read it with."""

import numpy as np
import pandas as pd
import pytest
import yaml
from playwright.sync_api import sync_playwright

TARGET = r"<b>$t$</b> _{x}|*y* 5% & \input{a}"
COLUMNS = ["<img src=x onerror=alert(1)> $a_1$ " + "W" * 60, "=SUM(A1) 温度"]
LABELS = ["<script>alert(1)</script>", r"=1+$\frac{a$", "_很长的类别名称 مرحبا"]


def hostile_table(rows, random):
    classes = np.arange(rows) % 3
    first, second = classes + random.normal(0, 0.5, rows), (classes == 1) + random.normal(0, 1, rows)
    return pd.DataFrame({COLUMNS[0]: first, COLUMNS[1]: second, TARGET: np.array(LABELS)[classes]})


def write_tables(folder):
    random = np.random.default_rng(0)
    train, validation = hostile_table(150, random), hostile_table(90, random)
    validation.loc[0, TARGET] = "unseen"
    train.to_csv(folder / "train.csv", index=False)
    pd.concat([validation, train[:20]]).to_csv(folder / "validation.csv", index=False)

    letters = np.arange(520) % 26
    wide = pd.DataFrame(random.normal(size=(520, 500)) + 3 * (np.arange(500) % 26 == letters[:, None]))
    wide = wide.add_prefix("a_long_name_for_the_sensor_number_").add_suffix("_mean_value").round(2)
    wide.assign(letter=[chr(ord("A") + index) for index in letters]).to_csv(folder / "wide.csv", index=False)

    # With one value of the target among the validation rows, R² has no value.
    pd.DataFrame(random.normal(size=(10, 2)), columns=["x", "y"]).to_csv(folder / "ten.csv", index=False)
    pd.DataFrame({"x": [0.5, -0.3], "y": 0.25}).to_csv(folder / "two.csv", index=False)


DATASETS = {
    "hostile": {
        "table": "train.csv",
        "validation": "validation.csv",
        "target": TARGET,
        "refit": True,
        "models": {"logistic": {}, "svm_rbf": {"C": [1, 10], "method": "nystroem"}},
    },
    "wide": {"table": "wide.csv", "target": "letter", "models": {"logistic": {"C": [1]}}},
    "tiny": {"table": "ten.csv", "validation": "two.csv", "target": "y", "metric": "r2", "models": {"knn": {}}},
}


@pytest.fixture(scope="session")
def study(once, firstfit):
    def build(folder):
        write_tables(folder)
        (folder / "study.yaml").write_text(yaml.safe_dump({"datasets": DATASETS}, sort_keys=False), encoding="utf-8")
        firstfit("run", "--configfile", folder / "study.yaml", "--out", folder / "out")

    return once("hard to present", build) / "out"


@pytest.fixture(scope="session")
def hostile_names():
    return TARGET, COLUMNS, LABELS


@pytest.fixture(scope="module")
def browser(chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)
