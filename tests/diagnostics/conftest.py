import numpy as np
import pandas as pd
import pytest


@pytest.fixture(scope="session")
def clean():
    """`clean(rows)` is a table with nothing to report: `a` matters most, then `colour` and `b`, and `c` not at all."""

    def table(rows=400, seed=0, classes=True):
        random = np.random.default_rng(seed)
        frame = pd.DataFrame(random.normal(size=(rows, 3)), columns=["a", "b", "c"])
        frame["colour"] = random.choice(["red", "green", "blue"], rows)
        signal = 2 * frame.a + frame.b / 2 + (frame.colour == "red") + random.normal(size=rows)
        return frame.assign(y=np.where(signal > 0, "yes", "no") if classes else signal)

    return table


@pytest.fixture(scope="session")
def examine(quick_study):
    """`examine(frame, ...)` gives the folder of a study that has been run up to its checks."""

    def folder(table, **keys):
        keys.setdefault("models", {"least_squares": {}})
        return quick_study(table, steps=("score", "store", "compare", "survey", "diagnose"), **keys).folder

    return folder
