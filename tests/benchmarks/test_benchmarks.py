import subprocess
import sys
from pathlib import Path

import pytest

from firstfit.families.table import FAMILY_NAMES


def table_rows(*arguments):
    command = [sys.executable, "-m", "benchmarks", "families", "--rows", "100", *arguments]
    printed = subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True)
    header, _, *rows = (line.strip("| ").split(" | ") for line in printed.splitlines() if line.startswith("|"))
    return [dict(zip(header, row, strict=False)) for row in rows]


def test_every_peer_of_the_regression_families_reaches_the_same_answers():
    families = [name for name in FAMILY_NAMES if "ridge" in name]
    rows = table_rows("--built-in", "smooth", "--family", *families)
    assert {row["Family"] for row in rows} == set(families)
    for row in rows:
        assert float(row["Differs"]) < 1e-6
        # The CV estimators scale once, and not inside each fold.
        assert float(row["CV gap"]) == pytest.approx(0, abs=0.02 if row["Against"] == "CV estimator" else 1e-6)


def test_a_contestant_past_the_cap_is_stopped_and_gets_no_ratio():
    (row,) = table_rows("--built-in", "smooth", "--family", "ridge", "--cap", "1e-9")
    assert row["firstfit (s)"] == "over 1e-09"
    assert not row.get("Ratio")
