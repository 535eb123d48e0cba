"""Recipes: for each job, a file with its settings, a digest of its code and its libraries' versions.

A recipe is an input of its job, and is rewritten only when its content changes. So exactly the affected jobs rerun,
and what identifies a result stays with the results when they are copied without `.snakemake/`.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from firstfit.families.table import module_of
from firstfit.files import replace_text, to_json
from firstfit.locations import TEMPLATES, WORKFLOW_ROOT
from firstfit.pipeline.fingerprints import code_fingerprint, table_digests
from firstfit.pipeline.run import Run, Wildcards


@dataclass(frozen=True)
class Recipes:
    """Each method gives a rule its recipe's path."""

    run: Run
    writable: bool
    """False on a cluster's node, which must take the recipes as the run that submitted it wrote them."""

    def publish(
        self,
        folder: Path,
        name: str,
        script: str,
        settings: Mapping[str, Any],
        *,
        modules: Iterable[str] = (),
        templates: Iterable[str] = (),
    ) -> str:
        """`modules` are those that the script imports by name; `templates` are patterns under workflow/report."""
        path = folder / "recipes" / f"{name}.json"
        if self.writable:
            files = tuple(file for pattern in templates for file in TEMPLATES.glob(pattern) if file.is_file())
            code = code_fingerprint(WORKFLOW_ROOT / "scripts" / f"{script}.py", tuple(modules), files)
            replace_text(path, to_json({"settings": settings, "code": code}))
        return str(path)

    def before_fits(self, step: str, *keys: str) -> Callable[[Wildcards], str]:
        """The recipe of a step that uses these keys of its dataset."""
        return lambda wildcards: self._of_dataset(wildcards, step, self.run.keys(wildcards.dataset, *keys))

    def after_fits(self, step: str, *keys: str, templates: Iterable[str] = ()) -> Callable[[Wildcards], str]:
        """The same, for a step that also calls on the dataset's families."""

        def recipe(wildcards: Wildcards) -> str:
            modules = map(module_of, self.run.families(wildcards.dataset))
            settings = self.run.keys(wildcards.dataset, *keys)
            return self._of_dataset(wildcards, step, settings, modules=modules, templates=templates)

        return recipe

    def generate(self, wildcards: Wildcards) -> str:
        return self._of_dataset(wildcards, "generate", self.run.generator(wildcards.dataset))

    def split(self, wildcards: Wildcards) -> str:
        settings = self.run.reading(wildcards.dataset)
        if self.writable and (tables := self.run.own_tables(wildcards.dataset)):
            memo = self.run.results / wildcards.dataset / "recipes" / ".digests.json"
            settings["sha256"] = table_digests(map(Path, tables), memo)
        return self._of_dataset(wildcards, "split", settings)

    def fit(self, wildcards: Wildcards) -> str:
        plan = self.run.plan(wildcards.dataset)
        assert plan is not None
        sweep = plan.sweeps[wildcards.family]
        part = next(part for part in sweep.parts if part.name == wildcards.part)
        settings = {
            "family": wildcards.family,
            "part": part.name,
            "fits": part.fits,
            "settings": [sweep.grid.settings[index] for index in part.indices],
            "options": sweep.grid.options,
            "shape": asdict(plan.shape),
            "weighted": plan.objective.weighted,
            "tuning_rows": sweep.tuning_rows,
        }
        folder, name = self.run.results / wildcards.dataset, f"fit-{wildcards.family}-{part.name}"
        return self.publish(folder, name, "fit", settings, modules=[module_of(wildcards.family)])

    def _of_dataset(self, wildcards: Wildcards, step: str, settings: Mapping[str, Any], **code: Any) -> str:
        return self.publish(self.run.results / wildcards.dataset, step, step, settings, **code)
