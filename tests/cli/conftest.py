import numpy as np
import pandas as pd
import pytest

from firstfit.cli.main import main


@pytest.fixture(scope="session")
def plants():
    random = np.random.default_rng(0)
    table = pd.DataFrame({"id": [f"P{row:03}" for row in range(120)], "height": random.normal(50, 9, 120).round(1)})
    table["soil"] = random.choice(["clay", "sand", "loam, wet"], 120)
    table["plot"] = [f"plot {row % 24}" for row in range(120)]
    table["state"] = np.where(table.height + 8 * (table.soil == "clay") + random.normal(0, 4, 120) > 52, "01", "=ill")
    return table


@pytest.fixture
def command(capfd):
    """Run the command in this process, for what starts no workflow."""

    def run(*arguments, status=0):
        assert main(list(map(str, arguments))) == status
        return capfd.readouterr()

    return run
