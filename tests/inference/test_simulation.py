"""A short, seeded run of the simulation whose full results are in docs/statistics.md."""

import subprocess
import sys
from pathlib import Path

import numpy as np


def simulated(arguments):
    command = [sys.executable, "-m", "benchmarks.coverage", *arguments.split()]
    printed = subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True)
    return [line.strip("| ").split(" | ") for line in printed.splitlines() if line.startswith("| ")][1:]


def test_intervals_cover_and_equal_models_are_seldom_called_different():
    rows = simulated("--draws 200 --fits 3 --runs 6000 --noise 0 --metrics error balanced_error auc mse")
    covered, different = np.array([[cell.split(" / ") for cell in row[2:]] for row in rows], float).T
    assert covered.shape == (6, 7)
    # 200 draws leave one cell a standard error of 1.5 points, and the mean of a row 0.6.
    assert covered.min() >= 89
    assert different.max() <= 10
    assert np.all((covered.mean(axis=0) >= 93) & (covered.mean(axis=0) <= 98))
    assert np.all(different.mean(axis=0) <= 6.5)


def test_on_noise_a_model_is_often_recommended_but_a_gain_seldom_claimed():
    ((_, tables, recommended, claimed),) = simulated("--draws 0 --noise 200 --metrics error --families least_squares")
    assert (int(tables), int(recommended) > 30, int(claimed) <= 10) == (200, True, True)
