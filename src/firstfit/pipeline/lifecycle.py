"""What happens around the jobs: refusing a run that would only do harm, and leaving the folder truthful."""

import sys
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn

from filelock import BaseFileLock, FileLock, Timeout

from firstfit.config.load import load_configuration, to_yaml
from firstfit.errors import InputError
from firstfit.files import read_json, replace_text, to_json
from firstfit.job import EXIT_INPUT_ERROR
from firstfit.pipeline.rehearsal import rehearse
from firstfit.pipeline.run import Run
from firstfit.pipeline.software import software_versions

ERROR_PREFIX = "firstfit: error: "
REPORT = "report.html"
OUTDATED_REPORT = "report.outdated.html"
STOPPED = "A job was stopped before it finished: interrupted, killed, or out of memory, time or disk space."


def stop(messages: Collection[str], status: int = EXIT_INPUT_ERROR) -> NoReturn:
    for message in messages:
        print(ERROR_PREFIX + " ".join(message.splitlines()), file=sys.stderr)
    sys.exit(status)


@contextmanager
def stopping_on_input_errors() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        stop([str(error)])


def lock(results: Path) -> BaseFileLock:
    """Hold the folder for this process. The system lets go when it ends, however it ends."""
    folder_lock = FileLock(results.resolve() / "recipes" / ".lock", is_singleton=True)
    try:
        folder_lock.acquire(timeout=0)
    except Timeout:
        raise InputError(
            f"{results.resolve()} is in use by another run. Wait for that one to end, or choose another folder."
        ) from None
    return folder_lock


@dataclass(frozen=True)
class Lifecycle:
    run: Run
    started: float = field(default_factory=time.time)

    def begin(self, outputs: Collection[str]) -> None:
        """Called before the first job, with the files that are about to be made."""
        coming = set(map(Path, outputs))
        errors = [rehearse(self.run, dataset, coming) for dataset in self.run.datasets]
        if all(errors):
            stop(dict.fromkeys(map(str, errors)))
        self._record_provenance()
        for path in coming:
            if path.name == REPORT and path.is_file():
                path.replace(path.with_name(OUTDATED_REPORT))

    def succeed(self) -> None:
        for folder in (self.run.results, *(self.run.results / dataset for dataset in self.run.datasets)):
            if (folder / REPORT).is_file():
                (folder / OUTDATED_REPORT).unlink(missing_ok=True)

    def fail(self) -> NoReturn:
        """Say which datasets failed and why, on the front page and on the terminal."""
        from firstfit.report.front_page import front_page

        self.succeed()
        results = self.run.results
        errors = {name: self._error_in(results / name) for name in self.run.datasets}
        failures = {name: error for name, error in errors.items() if error}
        elsewhere = self._error_in(results / "textbook") or self._error_in(results)
        unfinished = [name for name in self.run.datasets if not (results / name / REPORT).is_file()]
        reasons = {name: failures.get(name, (1, STOPPED)) for name in unfinished} | failures
        if reasons:
            with suppress(OSError):
                page = front_page(results, list(self.run.datasets), {name: why for name, (_, why) in reasons.items()})
                replace_text(results / REPORT, page)
        several = len(self.run.datasets) > 1
        told = [(status, f"dataset {name}: {why}" if several else why) for name, (status, why) in reasons.items()]
        told = told or [elsewhere or (1, STOPPED)]
        stop([why for _, why in told], min(status for status, _ in told))

    def _error_in(self, folder: Path) -> tuple[int, str] | None:
        records = (read_json(path) for path in folder.glob("logs/*.json") if path.stat().st_mtime >= self.started)
        return next(((record["status"], record["error"]) for record in records if record["error"]), None)

    def _record_provenance(self) -> None:
        saved = self.run.results / "config.yaml"
        # If the run was started from this very file, the user's comments in it stay.
        if not _holds(saved, self.run.configuration):
            replace_text(saved, to_yaml(self.run.configuration))
        replace_text(self.run.results / "versions.json", to_json(software_versions()))


def _holds(path: Path, configuration: object) -> bool:
    try:
        return load_configuration([path], {}) == configuration
    except InputError:
        return False
