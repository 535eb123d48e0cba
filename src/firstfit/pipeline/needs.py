"""The memory and the time that each job declares, estimated from the table's shape.

The factors bound what jobs were measured to take: compare `peak_mb` and `declared_mb` in a run's logs/*.json.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import psutil

from firstfit.data.dataset import DESCRIPTION_FILE
from firstfit.data.encoder import MAX_LEVELS
from firstfit.families.family import Cost
from firstfit.families.table import family_named
from firstfit.files import read_json
from firstfit.pipeline.extent import Extent, extent_of
from firstfit.pipeline.run import Run, Wildcards
from firstfit.table import Schema

MB = 2**20
# Python with its libraries and Numba's compiler and, on a cluster, the two Snakemake processes around the job.
INTERPRETER_MB = 600
# A cluster's node may be several times slower than the estimates, and a killed job costs more than a late start.
TIME_MARGIN = 5
LEAST_MINUTES = 10
# What is fair to take, beyond the interpreter, on the machine that submits a cluster's jobs.
LOGIN_NODE_MB = 1000
# A column's description, and its encoders.
COLUMN_BYTES = 12_000


def machine_memory_mb() -> int:
    """What the jobs of a local run may declare together. The rest is for the system and the user's other programs."""
    return int(0.8 * psutil.virtual_memory().total / MB)


@dataclass(frozen=True)
class Needs:
    run: Run
    on_cluster: bool
    too_early: type[Exception]
    """What `run` raises while a dataset has no outline. Snakemake asks again when the job is ready."""

    def of(self, step: str) -> dict[str, Callable[[Wildcards, int], int]]:
        """A rule's resources. Each retry asks for twice as much."""
        return {
            "mem_mb": lambda wildcards, attempt: (
                math.ceil(INTERPRETER_MB + self._estimate(step, wildcards).memory_mb) * 2 ** (attempt - 1)
            ),
            "runtime": lambda wildcards, attempt: (
                math.ceil(LEAST_MINUTES + TIME_MARGIN * self._estimate(step, wildcards).seconds / 60)
                * 2 ** (attempt - 1)
            ),
        }

    def longest_first(self, wildcards: Wildcards) -> float:
        """A fit's priority, so that no long one is left to run alone. Other steps, at 0, go before all fits."""
        return -1 / (1 + self._estimate("fit", wildcards).seconds)

    def may_read_here(self, *datasets: str) -> bool:
        """False if these include a table that is too large for a cluster's login node."""
        return not self.on_cluster or all(self._reading(name).memory_mb <= LOGIN_NODE_MB for name in datasets)

    def _estimate(self, step: str, wildcards: Wildcards) -> Cost:
        try:
            return self._of_step(step, wildcards)
        except self.too_early:
            return Cost(0, 0)

    def _of_step(self, step: str, wildcards: Wildcards) -> Cost:
        dataset = wildcards.dataset
        if step == "split":
            return self._reading(dataset)
        if step == "normalize":
            return self._normalizing(dataset)
        if step == "fit":
            return self._fit(wildcards)
        if step == "survey":
            return self._holding(dataset, copies=3, settings=0)
        plan = self.run.plan(dataset)
        settings = max(len(sweep.grid.settings) for sweep in plan.sweeps.values()) if plan else 0
        if step == "diagnose":
            return _sum(self._holding(dataset, copies=2, settings=settings), self._fitting_again(dataset))
        if step == "store" and self.run.datasets[dataset]["refit"]:
            return _sum(self._holding(dataset, copies=6, settings=settings), self._fitting_again(dataset))
        return self._holding(dataset, copies=4 if step == "store" else 1, settings=settings)

    def _reading(self, dataset: str) -> Cost:
        extents = [extent_of(Path(path)) for path in self.run.own_tables(dataset)]
        if self.run.datasets[dataset]["generator"]:
            draw = self.run.generator(dataset)
            rows = draw["train"] + draw["validation"]
            extents = [Extent(60 * rows, rows, 3)]
        size = sum(2.5 * one.size + one.rows * (150 + 40 * one.columns) + COLUMN_BYTES * one.columns for one in extents)
        return _cost_of(size)

    def _normalizing(self, dataset: str) -> Cost:
        path = self.run.results / dataset / DESCRIPTION_FILE
        # Snakemake also asks before the table has been read, and again when the job is ready.
        if not path.is_file():
            return Cost(0, 0)
        description = read_json(path)
        schema = Schema.from_json(description["schema"])
        numbers = sum(len(column.numbers) * (2 if column.gaps else 1) for column in schema.columns)
        columns = numbers + sum(min(len(column.levels), MAX_LEVELS) + 1 for column in schema.categories)
        return _cost_of(_table_bytes(sum(file["rows"] for file in description["files"]), columns, copies=4))

    def _fit(self, wildcards: Wildcards) -> Cost:
        plan = self.run.plan(wildcards.dataset)
        assert plan is not None
        sweep = plan.sweeps[wildcards.family]
        part = next(part for part in sweep.parts if part.name == wildcards.part)
        settings = [sweep.grid.settings[index] for index in part.indices]
        cost = family_named(wildcards.family).cost(plan.shape, settings, sweep.grid.options)
        held = self._holding(wildcards.dataset, copies=3, settings=len(settings))
        return _sum(held, replace(cost, seconds=cost.seconds * len(part.fits)))

    def _fitting_again(self, dataset: str) -> Cost:
        """Each family in turn, at the costlier end of its grid, on all rows."""
        plan = self.run.plan(dataset)
        if plan is None:
            return Cost(0, 0)
        shape = replace(plan.shape, rows=plan.shape.rows + self.run.outline(dataset).validation_rows)
        costs = [
            family_named(name).cost(shape, [setting], sweep.grid.options)
            for name, sweep in plan.sweeps.items()
            for setting in (*sweep.grid.settings[:1], *sweep.grid.settings[-1:])
        ]
        return Cost(sum(cost.seconds for cost in costs), max(cost.memory_mb for cost in costs))

    def _holding(self, dataset: str, copies: int, settings: int) -> Cost:
        """Copies of the encoded table, so many settings' predictions twice, and the working out of probabilities."""
        outline = self.run.outline(dataset)
        rows, classes = outline.rows + outline.validation_rows, len(outline.labels)
        predictions = rows * (2 * settings * (8 if not classes else 1 + 4 * classes) + 48 * classes)
        return _cost_of(_table_bytes(rows, outline.columns, copies) + predictions)


def _table_bytes(rows: int, columns: int, copies: int) -> int:
    return rows * (8 * columns * copies + 100) + COLUMN_BYTES * columns


def _cost_of(size: float) -> Cost:
    """Outside the solvers, time goes with the bytes that a step handles."""
    return Cost(size / MB / 20, size / MB)


def _sum(first: Cost, second: Cost) -> Cost:
    return Cost(first.seconds + second.seconds, first.memory_mb + second.memory_mb)
