"""Running one step as a job: its recipe comes in, and its files appear whole or not at all.

A job is started as `python SCRIPT FOLDER/recipes/NAME.json THREADS MEMORY_MB`. It leaves FOLDER/logs/NAME.log,
with any traceback, and FOLDER/logs/NAME.json, with its time, its memory and any error in one line.
"""

import os
import resource
import shutil
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from firstfit.errors import InputError
from firstfit.files import read_json, replace_text, to_json

EXIT_INPUT_ERROR = 2


@dataclass
class Job:
    recipe_path: Path
    recipe: dict[str, Any]
    threads: int
    memory_mb: int
    _outputs: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.recipe_path.stem

    @property
    def folder(self) -> Path:
        return self.recipe_path.parents[1]

    @property
    def settings(self) -> dict[str, Any]:
        return self.recipe["settings"]

    @property
    def staging(self) -> Path:
        return self.folder / "logs" / f".{self.name}.partial"

    def output(self, name: str) -> Path:
        """Where to write the file or folder that becomes `folder / name` once the whole step has succeeded."""
        if name not in self._outputs:
            self._outputs.append(name)
        path = self.staging / name
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def amend(self, **settings: Any) -> None:
        """Record in the recipe what was not known when the run was planned."""
        self.settings.update(settings)
        replace_text(self.recipe_path, to_json(self.recipe))

    def commit(self) -> None:
        if read_json(self.recipe_path) != self.recipe:
            raise RuntimeError("the settings or the code changed while it ran")
        for name in self._outputs:
            destination = self.folder / name
            destination.parent.mkdir(parents=True, exist_ok=True)
            if destination.is_dir():
                shutil.rmtree(destination)
            (self.staging / name).replace(destination)


def run(step: Callable[[Job], None]) -> None:
    recipe_path = Path(sys.argv[1])
    job = Job(recipe_path, read_json(recipe_path), int(sys.argv[2]), int(sys.argv[3]))
    log = job.folder / "logs" / f"{job.name}.log"
    _send_output_to(log)
    threading.Thread(target=_end_with_parent, args=(os.getppid(),), daemon=True).start()

    started = time.perf_counter()
    status, error = _attempt(step, job, log)
    usage = {
        "seconds": round(time.perf_counter() - started, 3),
        "peak_mb": _peak_mb(),
        "declared_mb": job.memory_mb,
        "status": status,
        "error": error,
    }
    # On a full disk there is no room for the record either; the exit status still tells.
    with suppress(OSError):
        replace_text(log.with_suffix(".json"), to_json(usage))
        sys.stdout.flush()
        sys.stderr.flush()
    # Everything is on disk, and tearing down NumPy, pandas and Numba would add a tenth of a second per job.
    os._exit(status)


def _attempt(step: Callable[[Job], None], job: Job, log: Path) -> tuple[int, str | None]:
    shutil.rmtree(job.staging, ignore_errors=True)
    try:
        step(job)
        job.commit()
    except Exception as error:
        with suppress(OSError):
            traceback.print_exc()
        if isinstance(error, InputError):
            return EXIT_INPUT_ERROR, str(error)
        cause = (str(error).splitlines() or [type(error).__name__])[0]
        return 1, f"The step {job.name} failed: {cause}. The details are in {log.resolve()}."
    finally:
        shutil.rmtree(job.staging, ignore_errors=True)
    return 0, None


def _send_output_to(log: Path) -> None:
    log.parent.mkdir(parents=True, exist_ok=True)
    with log.open("w") as file:
        os.dup2(file.fileno(), sys.stdout.fileno())
        os.dup2(file.fileno(), sys.stderr.fileno())


def _end_with_parent(parent: int) -> None:
    """After `kill -9` of the run, a job left behind would compete with the run that resumes it."""
    while os.getppid() == parent:
        time.sleep(0.1)
    os._exit(1)


def _peak_mb() -> int:
    per_mb = 2**20 if sys.platform == "darwin" else 2**10
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // per_mb
