import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml

from firstfit.config.load import DEFAULT_FILE, resolve
from firstfit.files import read_json
from firstfit.job import Job
from firstfit.locations import WORKFLOW_ROOT
from firstfit.pipeline.recipes import Recipes
from firstfit.pipeline.run import Run
from firstfit.pipeline.textbook_jobs import TextbookJobs
from firstfit.textbook.contents import COMPUTATIONS, FOLDER
from firstfit.textbook.page import textbook_page
from firstfit.textbook.topics import load_numbers


def changed_configuration(changes):
    """The default configuration with other values, each named like `mixture.generator.train`."""
    content = yaml.safe_load(DEFAULT_FILE.read_text())
    for path, value in changes.items():
        *parents, key = path.split(".")
        section = content["datasets"] if parents else content
        for parent in parents:
            section = section[parent]
        section[key] = value
    return resolve(content, Path(), "the test")


def run_step(script, recipe):
    job = Job(Path(recipe), read_json(Path(recipe)), threads=1, memory_mb=1000)
    runpy.run_path(str(WORKFLOW_ROOT / "scripts" / f"{script}.py"))["main"](job)
    job.commit()


def write_chapters(results, changes):
    """The workflow's own recipes and scripts, in this process and without the datasets' reports."""
    run = Run(changed_configuration(changes), results, await_outline=lambda dataset: None)
    recipes = Recipes(run, writable=True)
    for dataset in run.datasets:
        wildcards = SimpleNamespace(dataset=dataset)
        run_step("generate", recipes.generate(wildcards))
        run_step("split", recipes.split(wildcards))
        run_step("normalize", recipes.before_fits("normalize", "scaling")(wildcards))
        for path in map(Path, run.fit_files(dataset)):
            run_step("fit", recipes.fit(SimpleNamespace(dataset=dataset, family=path.parent.name, part=path.stem)))
    jobs = TextbookJobs(recipes)
    for computation in COMPUTATIONS:
        run_step(f"textbook_{computation.name}", jobs.computing(computation)(None))
    for name in ("first_figures", "second_figures", "exercises"):
        run_step(f"textbook_{name}", jobs.presenting(name)(None))
    (results / "report.html").write_text(textbook_page(results / FOLDER, []), encoding="utf-8")


@pytest.fixture(scope="session")
def configured():
    return changed_configuration


@pytest.fixture(scope="session")
def chapters_with(once):
    """`chapters_with(name, changes)` gives the results folder of a changed configuration."""
    return lambda name, changes: once(f"chapters {name}", lambda folder: write_chapters(folder, changes))


@pytest.fixture(scope="session")
def numbers(default_run):
    return load_numbers(default_run / FOLDER)
