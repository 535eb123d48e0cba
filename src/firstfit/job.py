"""Running one step as a job: its recipe comes in, and its files appear whole or not at all.

A job is started as `python SCRIPT FOLDER/recipes/NAME.json THREADS MEMORY_MB PARENT_PID > FOLDER/logs/NAME.log`.
The log gets any traceback, and FOLDER/logs/NAME.json the job's time, its memory and any error in one line.
"""

import errno
import gc
import os
import re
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
STAGING_SUFFIX = ".partial"
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
COLLECTION_THRESHOLD = 20_000
"""At Python's own, an import of Numba or Snakemake spends a tenth of its time looking for garbage."""


@dataclass
class Job:
    recipe_path: Path
    recipe: dict[str, Any]
    threads: int
    memory_mb: int
    _outputs: list[str] = field(default_factory=list)
    # A cluster's job outlives a killed run, and must not share its files with the one that replaces it.
    _token: str = field(default_factory=lambda: os.urandom(4).hex())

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
        return self.folder / "logs" / f".{self.name}.{self._token}{STAGING_SUFFIX}"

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


def out_of_room(text: str) -> str | None:
    """What to tell the user if this text, an error or a log, shows that the disk or a quota is full."""
    cause = next((cause for cause in map(os.strerror, NO_ROOM) if cause in text), None)
    return cause and f"There is no room for the results ({cause}). Free some space, then repeat the command to resume."


def run(step: Callable[[Job], None]) -> None:
    gc.set_threshold(COLLECTION_THRESHOLD)
    recipe_path = Path(sys.argv[1])
    threads, memory_mb, parent = map(int, sys.argv[2:])
    threading.Thread(target=_end_with_parent, args=(parent,), daemon=True).start()
    job = Job(recipe_path, read_json(recipe_path), threads, memory_mb)
    log = job.folder / "logs" / f"{job.name}.log"

    started = time.perf_counter()
    status, error = _attempt(step, job, log)
    usage = {
        "seconds": round(time.perf_counter() - started, 3),
        "cpu_seconds": round(time.process_time(), 3),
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
    try:
        step(job)
        job.commit()
    except Exception as error:
        with suppress(OSError):
            traceback.print_exc()
        if isinstance(error, InputError):
            return EXIT_INPUT_ERROR, str(error)
        cause = (str(error).splitlines() or [type(error).__name__])[0]
        return 1, out_of_room(cause) or f"The step {job.name} failed: {cause}. The details are in {log.resolve()}."
    finally:
        shutil.rmtree(job.staging, ignore_errors=True)
    return 0, None


def _end_with_parent(parent: int) -> None:
    """After `kill -9` of the run, a job left behind would compete with the run that resumes it."""
    while os.getppid() == parent:
        time.sleep(0.1)
    os._exit(1)


def _peak_mb() -> int:
    if sys.platform == "darwin":
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 2**20
    # On Linux, ru_maxrss starts at the size of the process that started the job.
    return int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) // 2**10
