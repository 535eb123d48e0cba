from itertools import product
from math import inf

import pytest

from firstfit.families.family import Shape
from firstfit.figures.style import save
from firstfit.figures.tuning import draw_tuning
from firstfit.fitting.objective import Objective
from firstfit.scoring.outputs import Link
from firstfit.scoring.scoreboard import SPLITS, Scoreboard
from firstfit.scoring.tuning import Tuned, Tuning


@pytest.fixture
def draw(tmp_path):
    def drawn(family, grid, cv, converged, chosen):
        settings = [dict(zip(grid, values, strict=True)) for values in product(*grid.values())]
        tuned = Tuned(settings, {}, None, [], converged, [], cv, chosen, Link("margins", None))
        tuning = Tuning(Objective("error", [5, 5], 1), Shape(10, 2, 2), {family: tuned}, family, family, [])
        scores = dict.fromkeys(product(SPLITS, tuning.objective.metrics), cv)
        Scoreboard(tuning, {family: scores}).write(tmp_path / "scores.csv")
        (drawing,) = draw_tuning(tuning, tmp_path / "scores.csv")
        save(drawing.figure, tmp_path / "figure.svg")
        return drawing.figure.axes[0]

    return drawn


def test_a_curve_marks_the_chosen_and_the_unconverged_setting(draw):
    axes = draw("logistic", {"C": [0.1, 1, inf]}, [0.3, 0.2, 0.1], [True, True, False], 1)
    marks = {line.get_marker(): line.get_xydata().tolist() for line in axes.lines}
    assert (marks["o"], marks["x"]) == ([[1, 0.2]], [[2, 0.1]])
    assert [label.get_text() for label in axes.get_xticklabels()] == ["0.1", "1", "∞"]


def test_a_map_puts_each_score_in_its_cell(draw):
    grid = {"C": [1, 10, 100], "gamma": [0.1, 1]}
    axes = draw("svm_rbf", grid, [0.6, 0.5, 0.4, 0.1, 0.3, 0.05], [True] * 5 + [False], 3)
    cells = {text.get_position(): text.get_text() for text in axes.texts}
    assert (cells[0, 1], cells[2, 0], cells[2, 1]) == ("50.0%", "30.0%", "×")
    assert axes.patches[0].get_center().tolist() == [1, 1]


def test_a_large_grid_in_which_nothing_converged_is_still_drawn(draw):
    axes = draw("svm_rbf", {"C": range(1, 13), "gamma": range(1, 11)}, [0.5] * 120, [False] * 120, None)
    assert [text.get_text() for text in axes.texts] == ["×"] * 120
    assert not axes.patches
