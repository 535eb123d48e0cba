"""Checks on the sweeps: fits that did not converge, and grids that stop while the score still improves."""

import math
from collections.abc import Iterator

import numpy as np

from firstfit import formats
from firstfit.families.family import Parameter
from firstfit.families.table import family_named
from firstfit.scoring.metrics import METRIC_TITLES
from firstfit.scoring.selection import standard_error
from firstfit.scoring.tuning import Tuned, Tuning
from firstfit.table import Finding

# The last step of a grid must win this share of the loss, and this many standard errors over the folds:
# more than two, because folds share training rows and the chosen setting is the luckiest of many.
LEAST_IMPROVEMENT = 0.02
STANDARD_ERRORS = 3
MOST_NAMED = 3


def not_converged(tuning: Tuning) -> Iterator[Finding]:
    for name, tuned in tuning.families.items():
        failed = [setting for setting, done in zip(tuned.settings, tuned.converged, strict=True) if not done]
        if failed:
            named = "; ".join(map(formats.setting, failed[:MOST_NAMED])) or "its only one"
            named += "; ..." if len(failed) > MOST_NAMED else ""
            outcome = (
                "so the family has no model and no rank"
                if tuned.chosen is None
                else "and a better setting may be among them"
            )
            message = (
                f"{name} did not converge at {len(failed)} of {len(tuned.settings)} settings ({named}). Such "
                f"settings are never chosen, {outcome}. Use `scaling: standard`, look for extreme values, or "
                "give the family a more strongly regularized grid under `models`."
            )
            yield Finding("not_converged", "", message)


def grid_edges(tuning: Tuning) -> Iterator[Finding]:
    for name in tuning.ranked:
        tuned = tuning.families[name]
        for parameter in family_named(name).parameters:
            inner = _next_inward(tuned, parameter, name == tuning.recommended)
            if inner is not None and _still_improving(tuning, tuned, inner):
                yield Finding("grid_edge", "", _edge_message(name, parameter.name, inner, tuning))


def _next_inward(tuned: Tuned, parameter: Parameter, recommended: bool) -> int | None:
    """The setting one step from the chosen one, if that lies at an edge that is worth moving."""
    values = sorted({setting[parameter.name] for setting in tuned.settings})
    value = tuned.setting[parameter.name]
    # Of two degrees, both are edges.
    least = 3 if parameter.whole and not parameter.counts_rows else 2
    if len(values) < least or values[0] < value < values[-1]:
        return None
    if value in (0, math.inf) or (parameter.whole and value == 1):
        return None
    # An ever wider kernel only approaches a linear model, and then a simpler family is recommended already.
    if parameter.multiples_of_scale and value == values[0] and not recommended:
        return None
    inner = tuned.settings.index(tuned.setting | {parameter.name: values[1 if value == values[0] else -2]})
    return inner if tuned.converged[inner] else None


def _still_improving(tuning: Tuning, tuned: Tuned, inner: int) -> bool:
    assert tuned.chosen is not None
    gains = tuning.objective.sign * np.subtract(tuned.fold_scores[inner], tuned.fold_scores[tuned.chosen])
    gain = tuning.objective.sign * (tuned.cv[inner] - tuned.cv[tuned.chosen])
    loss = tuning.objective.loss(tuned.cv[inner])
    return gain > max(LEAST_IMPROVEMENT * loss, STANDARD_ERRORS * standard_error(gains))


def _edge_message(name: str, parameter: str, inner: int, tuning: Tuning) -> str:
    tuned = tuning.families[name]
    assert tuned.chosen is not None
    value, previous = tuned.setting[parameter], tuned.settings[inner][parameter]
    edge, beyond = ("largest", "larger") if value > previous else ("smallest", "smaller")
    metric = tuning.objective.metric
    before, after = (formats.score(tuned.cv[index], metric) for index in (inner, tuned.chosen))
    return (
        f"{name} did best at the {edge} {parameter} tried, {formats.short(value)}, and was still improving: its "
        f"cross-validated {METRIC_TITLES[metric]} went from {before} at {parameter} = {formats.short(previous)} "
        f"to {after}. The family may be better than it looks here. Add {beyond} values of `{parameter}` for it "
        "under `models`."
    )
