"""The memory and the time that each job declares, estimated from the table's shape."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import psutil

from firstfit.families.family import Cost
from firstfit.families.table import family_named
from firstfit.pipeline.run import Run, Wildcards

MB = 2**20
# Python with its libraries, and Numba while it compiles.
INTERPRETER_MB = 600
# A cluster's node may be several times slower than the estimates, and a killed job costs more than a late start.
TIME_MARGIN = 5
LEAST_MINUTES = 10


def machine_memory_mb() -> int:
    """What the jobs of a local run may declare together. The rest is for the system and the user's other programs."""
    return int(0.8 * psutil.virtual_memory().total / MB)


def reading_cost(run: Run, dataset: str) -> Cost:
    size_mb = sum(path.stat().st_size for path in map(Path, run.own_tables(dataset)) if path.is_file()) / MB
    return Cost(size_mb / 10, 20 * size_mb)


@dataclass(frozen=True)
class Needs:
    run: Run

    def of(self, step: str) -> dict[str, Callable[[Wildcards, int], int]]:
        """A rule's resources. Each retry asks for twice as much."""
        estimate = {"split": self._split, "normalize": self._split, "fit": self._fit}.get(step, self._after_fits)
        return {
            "mem_mb": lambda wildcards, attempt: (
                math.ceil(INTERPRETER_MB + estimate(wildcards).memory_mb) * 2 ** (attempt - 1)
            ),
            "runtime": lambda wildcards, attempt: (
                math.ceil(LEAST_MINUTES + TIME_MARGIN * estimate(wildcards).seconds / 60) * 2 ** (attempt - 1)
            ),
        }

    def _split(self, wildcards: Wildcards) -> Cost:
        return reading_cost(self.run, wildcards.dataset)

    def _fit(self, wildcards: Wildcards) -> Cost:
        plan = self.run.plan(wildcards.dataset)
        assert plan is not None
        sweep = plan.sweeps[wildcards.family]
        part = next(part for part in sweep.parts if part.name == wildcards.part)
        settings = [sweep.grid.settings[index] for index in part.indices]
        cost = family_named(wildcards.family).cost(plan.shape, settings, sweep.grid.options)
        return Cost(cost.seconds * len(part.fits), cost.memory_mb + self._data_mb(wildcards, len(settings)))

    def _after_fits(self, wildcards: Wildcards) -> Cost:
        plan = self.run.plan(wildcards.dataset)
        settings = max(len(sweep.grid.settings) for sweep in plan.sweeps.values()) if plan else 0
        data_mb = self._data_mb(wildcards, settings)
        return Cost(data_mb / 10, data_mb)

    def _data_mb(self, wildcards: Wildcards, settings: int) -> float:
        outline = self.run.outline(wildcards.dataset)
        per_row = 8 * 4 * outline.columns + 8 * settings * max(len(outline.labels), 2)
        return (outline.rows + outline.validation_rows) * per_row / MB
