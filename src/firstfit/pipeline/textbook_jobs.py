"""What the chapters' rules read, and the recipes that they are given."""

from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass
from typing import Any

from firstfit.data.dataset import ARRAYS_FILE, DESCRIPTION_FILE
from firstfit.data.normalization import ENCODERS_FILE
from firstfit.families.table import module_of
from firstfit.fitting.parts import part_file
from firstfit.fitting.plan import SweepPlan
from firstfit.pipeline.needs import INTERPRETER_MB, LEAST_MINUTES
from firstfit.pipeline.recipes import Recipes
from firstfit.pipeline.run import Wildcards
from firstfit.scoring.tuning import TUNING_FILE
from firstfit.textbook.contents import COMPUTATIONS, FOLDER, Computation

# The table of each point's margins for each C is the largest thing that a job holds.
ROWS_PER_MB = 60
ROWS_PER_MINUTE = 20_000


@dataclass(frozen=True)
class TextbookJobs:
    recipes: Recipes

    def fits(self, computation: Computation) -> Callable[[Wildcards], list[str]]:
        """The prepared rows, and the fits of just the families that it reads."""

        def files(_: Wildcards) -> list[str]:
            paths = []
            for dataset in computation.sweeps:
                sweeps = self._sweeps(computation, dataset)
                parts = [part_file(name, part.name) for name, sweep in sweeps.items() for part in sweep.parts]
                # A dataset without a plan fails in scoring, with the reason. The chapters wait for that.
                parts += [] if self.recipes.run.plan(dataset) else [TUNING_FILE]
                folder = self.recipes.run.results / dataset
                paths += [str(folder / file) for file in (DESCRIPTION_FILE, ARRAYS_FILE, ENCODERS_FILE, *parts)]
            return paths

        return files

    def computing(self, computation: Computation) -> Callable[[Wildcards], str]:
        families = {name for names in computation.sweeps.values() for name in names} | set(computation.refits)

        def recipe(_: Wildcards) -> str:
            plans = {dataset: self._plan(computation, dataset) for dataset in computation.sweeps}
            return self._publish(computation.name, plans, modules=map(module_of, sorted(families)))

        return recipe

    def presenting(self, name: str, templates: Iterable[str] = ()) -> Callable[[Wildcards], str]:
        """The recipe of a job that only draws or writes up."""
        return lambda _: self._publish(name, {}, templates=templates)

    def page(self, _: Wildcards) -> str:
        run, name = self.recipes.run, "textbook_page"
        modules = {module_of(family) for dataset in run.datasets for family in run.families(dataset)}
        templates = ["page/*", "front/*", "textbook/**/*"]
        settings = {"datasets": list(run.datasets)}
        return self.recipes.publish(run.results, name, name, settings, modules=sorted(modules), templates=templates)

    @property
    def needs(self) -> dict[str, Callable[[Wildcards, int], int]]:
        """Every rule's resources. Each retry asks for twice as much."""
        run = self.recipes.run
        draws = [run.generator(name) for computation in COMPUTATIONS for name in computation.sweeps]
        rows = max(draw["train"] + draw["validation"] for draw in draws)
        memory, minutes = INTERPRETER_MB + rows // ROWS_PER_MB, LEAST_MINUTES + rows // ROWS_PER_MINUTE
        return {
            "mem_mb": lambda wildcards, attempt: memory * 2 ** (attempt - 1),
            "runtime": lambda wildcards, attempt: minutes * 2 ** (attempt - 1),
        }

    def _sweeps(self, computation: Computation, dataset: str) -> dict[str, SweepPlan]:
        plan = self.recipes.run.plan(dataset)
        return {name: plan.sweeps[name] for name in computation.sweeps[dataset]} if plan else {}

    def _plan(self, computation: Computation, dataset: str) -> dict[str, Any]:
        sweeps = {
            name: {
                "settings": sweep.grid.settings,
                "options": sweep.grid.options,
                "parts": [asdict(part) for part in sweep.parts],
                "approximation": sweep.approximation,
            }
            for name, sweep in self._sweeps(computation, dataset).items()
        }
        run = self.recipes.run
        return {"generator": run.generator(dataset), **run.keys(dataset, "scaling"), "sweeps": sweeps}

    def _publish(self, name: str, settings: dict[str, Any], **code: Any) -> str:
        return self.recipes.publish(self.recipes.run.results / FOLDER, name, f"textbook_{name}", settings, **code)
