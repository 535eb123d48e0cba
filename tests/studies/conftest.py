import numpy as np
import pandas as pd
import pytest


def mixed_table(seed, rows=120, classes=2):
    """Numbers, gaps and a category, with a target that they explain in part. `classes=0` is regression."""
    random = np.random.default_rng(seed)
    table = pd.DataFrame(random.normal(size=(rows, 3)) * [1, 30, 0.01] + [0, 500, 0], columns=["a", "b", "c"])
    table["kind"] = random.choice(["red", "green", "blue"], rows, p=[0.5, 0.3, 0.2])
    signal = table.a + ((table.b - 500) / 30) ** 2 / 2 + (table.kind == "red") + random.normal(0, 0.7, rows)
    table.loc[random.random(rows) < 0.15, "c"] = np.nan
    table["y"] = pd.qcut(signal, classes, labels=list("pqrs"[:classes])).astype(str) if classes else 100 + 20 * signal
    return table


@pytest.fixture(scope="session")
def table_of():
    return mixed_table
