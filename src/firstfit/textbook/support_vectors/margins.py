"""Linear SVMs on the blobs. Everything is in the units that the models are fitted in."""

import numpy as np

from firstfit.arrays import Array, Floats
from firstfit.families.svm import dual_weights
from firstfit.fitting.sweep import Fitted
from firstfit.textbook.lines import activation, degrees_from, error_of, fewest_mistakes, is_exact, line_of
from firstfit.textbook.study import DRAWN_POINTS, Study, fit_classes
from firstfit.textbook.topics import Row, Topic, spread_over

# A functional margin this close to 1 is on the margin: the solver stops within its tolerance.
ON_MARGIN = 1e-5
# Each line's direction, as a share of the range that works, and its place across the gap.
EXAMPLE_LINES = ((0.05, 0.0), (0.3, 0.3), (0.7, -0.3), (0.95, 0.0))
DRAWN_COSTS = 4


def separating_lines(study: Study) -> Topic:
    """Some lines that separate the classes or, if none does, that make the fewest mistakes."""
    x, y = study.encode(study.x()), study.y()
    cuts = fewest_mistakes(x, y)
    by_angle = np.argsort(degrees_from(cuts.angles[0], cuts.angles))
    table = []
    for name, (share, shift) in zip("ABCD", EXAMPLE_LINES, strict=True):
        index = by_angle[int(share * len(by_angle))]
        line = cuts.line(index) + np.array([shift * cuts.gaps[index], 0, 0])
        margin = np.min((2.0 * y - 1) * activation(line, x))
        table.append({"line": name} | _described(study, line) | {"geometric_margin": margin})
    numbers = {"mistakes": cuts.mistakes[0], "exact": is_exact(len(x)), "widest_gap": cuts.gaps[0]}
    return Topic(table, study.facts | numbers, _drawn(study))


def widest_margin(study: Study, separation: Topic) -> Topic:
    """The maximal margin if there is one, then the largest C of the grid; each refitted on its support vectors."""
    x, y, sweep = study.encode(study.x()), study.y(), study.sweep("svm_linear")
    models = {"soft": (sweep.settings[-1]["C"], sweep.model(len(sweep.settings) - 1))}
    if not separation.numbers["mistakes"]:
        # The dual weights of a hard margin add up to 4 / width², so this bound is never reached.
        cost = 4 / separation.numbers["widest_gap"] ** 2
        models = {"hard": (cost, fit_classes("svm_linear", [{"C": cost}], x, y))} | models
    table = []
    arrays: dict[str, Array] = {}
    for kind, (cost, model) in models.items():
        support = dual_weights(model.fit, 0, len(x)) > 0
        refit = line_of(fit_classes("svm_linear", [{"C": cost}], x[support], y[support]))
        change = np.abs(refit - line_of(model))
        changes = {"refit_weight_change": change[1:].max(), "refit_bias_change": change[0]}
        table.append({"margin": kind} | _solution(study, cost, model) | changes)
        kept = {"x": x[support][:DRAWN_POINTS], "y": y[support][:DRAWN_POINTS], "refit": refit}
        arrays |= {f"{kind}_{name}": array for name, array in kept.items()}
    return Topic(table, arrays=arrays)


def soft_margins(study: Study) -> tuple[Topic, Topic]:
    """One row for each C, and one for each C and point."""
    sweep = study.sweep("svm_linear")
    models = [(setting["C"], sweep.model(index)) for index, setting in enumerate(sweep.settings)]
    drawn = spread_over(range(len(models)), DRAWN_COSTS)
    support = np.array([dual_weights(models[index][1].fit, 0, len(study.y())) > 0 for index in drawn])
    table = [_solution(study, cost, model) for cost, model in models]
    return (
        Topic(
            table,
            study.facts | {"shown": [table[index] for index in drawn]},
            _drawn(study) | {"support": support[:, :DRAWN_POINTS]},
        ),
        Topic([row for cost, model in models for row in _points(study, cost, model)]),
    )


def _drawn(study: Study) -> dict[str, Array]:
    return study.drawn | {"x": study.encode(study.drawn["x"])}


def _described(study: Study, line: Floats) -> Row:
    return {"w1": line[1], "w2": line[2], "b": line[0]} | {
        f"{split}_error": error_of(line, study.encode(study.x(split)), study.y(split))
        for split in ("train", "validation")
    }


def _margins(study: Study, line: Floats) -> tuple[Floats, Floats]:
    """Each training point's functional margin and slack."""
    functional = (2.0 * study.y() - 1) * activation(line, study.encode(study.x()))
    return functional, np.where(functional < 1 - ON_MARGIN, 1 - functional, 0)


def _solution(study: Study, cost: float, model: Fitted) -> Row:
    line, alpha = line_of(model), dual_weights(model.fit, 0, len(study.y()))
    _, slack = _margins(study, line)
    from_duals = (alpha * (2.0 * study.y() - 1)) @ study.encode(study.x())
    return (
        {"C": cost}
        | _described(study, line)
        | {
            "width": 2 / np.linalg.norm(line[1:]),
            "support_vectors": np.count_nonzero(alpha),
            "with_slack": np.count_nonzero(slack),
            "misclassified": np.count_nonzero(slack > 1),
            "total_slack": slack.sum(),
            "dual_w1": from_duals[0],
            "dual_w2": from_duals[1],
            "converged": model.converged[0],
        }
    )


def _points(study: Study, cost: float, model: Fitted) -> list[Row]:
    """The worst-placed point first."""
    line, x = line_of(model), study.encode(study.x())
    functional, slack = _margins(study, line)
    columns = {
        "row": study.dataset.train.positions + 1,
        "x1": x[:, 0],
        "x2": x[:, 1],
        "y": 2 * study.y().astype(int) - 1,
        "functional_margin": functional,
        "geometric_margin": functional / np.linalg.norm(line[1:]),
        "slack": slack,
        "alpha": dual_weights(model.fit, 0, len(x)),
        "place": np.select(
            [slack > 1, slack > 0, functional < 1 + ON_MARGIN],
            ["misclassified", "inside the margin", "on the margin"],
            "outside",
        ),
    }
    order = np.lexsort((columns["row"], functional.round(5)))
    rows = zip(*(values[order].tolist() for values in columns.values()), strict=True)
    return [{"C": cost} | dict(zip(columns, row, strict=True)) for row in rows]
