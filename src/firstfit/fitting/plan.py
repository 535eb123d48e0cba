"""Which sweeps a dataset gets, and how each is cut into jobs."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from firstfit.data.normalization import FINAL, Outline, fold_name
from firstfit.errors import InputError
from firstfit.families.family import Family, Shape
from firstfit.families.table import BASELINE, FAMILY_NAMES, family_named
from firstfit.fitting.bundles import independent_bundles
from firstfit.fitting.grid import Grid, expand_grid
from firstfit.fitting.objective import Objective, settle_objective
from firstfit.limits import MIN_TRAINING_ROWS

# A job costs about half a second to start, and a cluster's about fifteen.
LEAST_PART_SECONDS = 1.5
SPLIT_BY_SETTING_SECONDS = 20


@dataclass(frozen=True)
class Part:
    """One job: some of a sweep's settings, fitted for some folds or on all training rows."""

    name: str
    fits: list[str]
    """Fold names, and `FINAL`."""
    indices: list[int]
    """Into the sweep's settings."""


@dataclass(frozen=True)
class SweepPlan:
    grid: Grid
    parts: list[Part]
    tuning_rows: int
    approximation: str | None


@dataclass(frozen=True)
class Plan:
    objective: Objective
    shape: Shape
    sweeps: dict[str, SweepPlan]
    """By family, simplest first."""


def make_plan(outline: Outline, settings: Mapping[str, Any]) -> Plan:
    """`settings` holds the dataset's `metric`, `positive` and `models`."""
    objective = settle_objective(
        settings["metric"], settings["positive"], outline.labels, outline.class_counts, outline.source
    )
    shape = Shape(outline.rows, outline.columns, len(outline.labels))
    sweeps = {}
    for name, configured in _families(outline, settings["models"]).items():
        family = family_named(name)
        grid = expand_grid(family, configured, outline.gamma_scale, outline.fewest_fold_rows)
        sweeps[name] = SweepPlan(
            grid,
            _parts(family, grid, shape, outline.folds),
            family.tuning_rows(shape, grid.options),
            family.approximation(shape, grid.options),
        )
    return Plan(objective, shape, sweeps)


def _families(outline: Outline, models: Mapping[str, Any] | None) -> dict[str, Any]:
    task = "classification" if outline.labels else "regression"
    suitable = [name for name in FAMILY_NAMES if task in family_named(name).tasks]
    if models is None:
        return {name: {} for name in suitable}
    for name in models:
        if name not in suitable:
            raise InputError(
                f"{outline.source}: `models` names {name}, which cannot do {task}. "
                f"Choose among {', '.join(suitable)}, or set `task`."
            )
    return {name: models.get(name, {}) for name in suitable if name in models or name == BASELINE}


def _parts(family: Family, grid: Grid, shape: Shape, folds: int) -> list[Part]:
    fits = [FINAL, *map(fold_name, range(1, folds + 1))]
    everything = list(range(len(grid.settings)))
    # What even the smallest table costs, such as loading compiled code, each job pays anew: splitting cannot share it.
    smallest = replace(shape, rows=max(MIN_TRAINING_ROWS, shape.classes), columns=1)
    whole, fixed = (family.cost(size, grid.settings, grid.options).seconds for size in (shape, smallest))
    seconds = whole - fixed
    count = min(len(fits), int(seconds * len(fits) / LEAST_PART_SECONDS))
    if count <= 1:
        return [Part("all", fits, everything)]
    if seconds < SPLIT_BY_SETTING_SECONDS:
        # The final fit comes first, and costs most, so the first group is never the largest.
        groups = (fits[len(fits) * part // count : len(fits) * (part + 1) // count] for part in range(count))
        return [Part(own[0] if len(own) == 1 else f"{own[0]}-{own[-1]}", own, everything) for own in groups]
    bundles = independent_bundles(family, grid.settings)
    return [Part(f"{fit}-{number}", [fit], indices) for fit in fits for number, indices in enumerate(bundles, 1)]
