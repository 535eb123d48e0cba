"""What the whole suite shares: seeded property tests, and things that a user may lack but CI may not."""

import os
import runpy
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings

from firstfit import load
from firstfit.config.load import resolve
from firstfit.files import read_json
from firstfit.job import Job
from firstfit.pipeline.recipes import Recipes
from firstfit.pipeline.run import Run

ROOT = Path(__file__).parents[1]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=20, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def require(found, reason):
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return found


@pytest.fixture(scope="session")
def required():
    return require


@pytest.fixture(scope="session")
def shared_data():
    folder = ROOT.parent / "shared" / "data"
    require(folder.is_dir(), "the public tables are not in ../shared/data")
    return folder


@pytest.fixture(scope="session")
def chromium():
    return require(shutil.which("chromium") or shutil.which("chromium-browser"), "Chromium is not on PATH")


def run_program(name, *arguments, cwd=None, status=0, env=None):
    """Run a program of this environment as a user would, and check its exit status."""
    command = [str(Path(sys.executable).parent / name), *map(str, arguments)]
    done = subprocess.run(command, cwd=cwd, env=os.environ | (env or {}), capture_output=True, text=True)
    assert done.returncode == status, done.stdout + done.stderr
    return done


@pytest.fixture(scope="session")
def firstfit():
    """`firstfit("run", table, "--out", folder, status=0, cwd=None)` gives the finished process."""
    return partial(run_program, "firstfit")


@pytest.fixture(scope="session")
def once(tmp_path_factory):
    """`once(name, build)` calls `build(folder)` once per test run, also across parallel workers."""
    base = tmp_path_factory.getbasetemp()
    base = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base

    def built(name, build):
        folder, done = base / name, base / f"{name}.done"
        with FileLock(base / f"{name}.lock"):
            if not done.exists():
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                build(folder)
                done.touch()
        return folder

    return built


class Clone:
    """A copy of the checkout that runs its own source."""

    def __init__(self, folder):
        self.folder = folder
        if not (folder / "Snakefile").exists():
            for name in ("src", "scripts", "workflow", "profiles"):
                shutil.copytree(ROOT / name, folder / name)
            for name in ("Snakefile", "config.yaml"):
                shutil.copy(ROOT / name, folder)

    def snakemake(self, *arguments, status=0):
        env = {"PYTHONPATH": str(self.folder / "src")}
        return run_program("snakemake", *arguments, cwd=self.folder, status=status, env=env)


@pytest.fixture(scope="session")
def clone_into():
    return Clone


@pytest.fixture(scope="session")
def default_run(once):
    """The results/ folder of `snakemake --cores 4` in a fresh clone whose path has a space in it."""
    return once("fresh clone", lambda folder: Clone(folder).snakemake("--cores", "4")) / "results"


def run_steps(folder, seed=0, steps=("score", "store"), **keys):
    """One dataset through the workflow's own recipes and scripts, in this process: quick enough for properties."""
    configuration = resolve({"seed": seed, "datasets": {"study": keys}}, Path(), "the test")
    run = Run(configuration, folder, await_outline=lambda dataset: None)
    recipes = Recipes(run, writable=True)
    wildcards = SimpleNamespace(dataset="study")

    def step(script, recipe):
        job = Job(Path(recipe), read_json(Path(recipe)), threads=1, memory_mb=1000)
        runpy.run_path(str(ROOT / "scripts" / f"{script}.py"))["main"](job)
        job.commit()

    step("split", recipes.split(wildcards))
    step("normalize", recipes.before_fits("normalize", "scaling")(wildcards))
    for path in map(Path, run.fit_files("study")):
        step("fit", recipes.fit(SimpleNamespace(dataset="study", family=path.parent.name, part=path.stem)))
    for name in steps:
        step(name, recipes.before_fits(name, "seed", *run.datasets["study"])(wildcards))
    return folder / "study"


@pytest.fixture(scope="session")
def quick_study(tmp_path_factory):
    """`quick_study(frame, target="y", ...)` opens the finished study. `validation` may be a frame too."""

    def study(table, target="y", **keys):
        folder = tmp_path_factory.mktemp("quick")
        keys["table"] = table
        for key in ("table", "validation"):
            if hasattr(keys.get(key), "to_csv"):
                keys[key].to_csv(folder / f"{key}.csv", index=False)
                keys[key] = folder / f"{key}.csv"
        keys = {key: str(value) if isinstance(value, Path) else value for key, value in keys.items()}
        return load(run_steps(folder, target=target, **keys))

    return study
