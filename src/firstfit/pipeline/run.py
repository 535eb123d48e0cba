"""A configured run: its datasets, their plans, and the files that the rules ask for."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

from firstfit.data.generators import GENERATORS
from firstfit.data.normalization import Outline
from firstfit.data.sources import BUILTIN_FILE, BUILTIN_TARGET, TRAIN_FILE, VALIDATION_FILE
from firstfit.errors import InputError
from firstfit.fitting.parts import part_file
from firstfit.fitting.plan import Plan, make_plan

READING_KEYS = (
    "table",
    "target",
    "validation",
    "task",
    "drop",
    "keep",
    "categorical",
    "group",
    "time",
    "read",
)
PLANNING_KEYS = ("metric", "positive", "models")


class Wildcards(Protocol):
    dataset: str
    family: str
    part: str


@dataclass(frozen=True)
class Run:
    configuration: Mapping[str, Any]
    results: Path
    await_outline: Callable[[str], object]
    """Returns once a dataset's outline is up to date. Until then it raises, and Snakemake asks again later."""
    _plans: dict[str, Plan | None] = field(default_factory=dict)

    @property
    def datasets(self) -> Mapping[str, Any]:
        return self.configuration["datasets"]

    def keys(self, dataset: str, *keys: str) -> dict[str, Any]:
        available = {"seed": self.configuration["seed"], **self.datasets[dataset]}
        return {key: available[key] for key in keys}

    def generator(self, dataset: str) -> dict[str, Any]:
        """The generator's name, and the fields of its `Draw`."""
        keys = self.datasets[dataset]["generator"]
        following = GENERATORS[keys["name"]].book.seed + self.configuration["seed"]
        return keys | {"seed": following if keys["seed"] is None else keys["seed"]}

    def reading(self, dataset: str) -> dict[str, Any]:
        """The settings that read and split a dataset. A table that a rule writes is named from the dataset's folder."""
        keys = {"seed": self.configuration["seed"], **self.datasets[dataset]}
        if keys["generator"]:
            generator = GENERATORS[keys["generator"]["name"]]
            task = generator.task if keys["task"] == "auto" else keys["task"]
            target = keys["target"] or generator.columns[-1]
            keys |= {"table": TRAIN_FILE, "validation": VALIDATION_FILE, "target": target, "task": task}
        elif keys["builtin"]:
            keys |= {"table": BUILTIN_FILE, "target": keys["target"] or BUILTIN_TARGET}
        else:
            paths = {key: keys[key] for key in ("table", "validation") if isinstance(keys[key], str)}
            keys |= {key: str(Path(path).absolute()) for key, path in paths.items()}
        return {key: keys[key] for key in (*READING_KEYS, "folds", "seed")}

    def own_tables(self, dataset: str) -> list[str]:
        """The user's files, as the configuration names them."""
        paths = (self.datasets[dataset].get(key) for key in ("table", "validation"))
        return [path for path in paths if isinstance(path, str)]

    def made_tables(self, wildcards: Wildcards) -> list[str]:
        keys = self.datasets[wildcards.dataset]
        files = (TRAIN_FILE, VALIDATION_FILE) if keys["generator"] else (BUILTIN_FILE,) if keys["builtin"] else ()
        return [str(self.results / wildcards.dataset / file) for file in files]

    def outline(self, dataset: str) -> Outline:
        self.await_outline(dataset)
        return Outline.load(self.results / dataset)

    def plan(self, dataset: str) -> Plan | None:
        """None if the configuration does not suit the data. Scoring then fails with the reason."""
        self.await_outline(dataset)
        if dataset not in self._plans:
            try:
                self._plans[dataset] = make_plan(self.outline(dataset), self.keys(dataset, *PLANNING_KEYS))
            except InputError:
                self._plans[dataset] = None
        return self._plans[dataset]

    def families(self, dataset: str) -> list[str]:
        plan = self.plan(dataset)
        return list(plan.sweeps) if plan else []

    def fit_files(self, dataset: str) -> list[str]:
        plan = self.plan(dataset)
        sweeps = plan.sweeps if plan else {}
        folder = self.results / dataset
        return [str(folder / part_file(name, part.name)) for name in sweeps for part in sweeps[name].parts]

    def fits(self, wildcards: Wildcards) -> list[str]:
        return self.fit_files(wildcards.dataset)
