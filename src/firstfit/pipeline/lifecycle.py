"""What happens around the jobs: refusing a run that would only do harm, and leaving the folder truthful."""

import os
import shutil
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn

from filelock import BaseFileLock, FileLock, Timeout

from firstfit.config.load import load_configuration, to_yaml
from firstfit.errors import InputError
from firstfit.files import read_json, replace_text, to_json
from firstfit.job import EXIT_INPUT_ERROR, STAGING_SUFFIX, out_of_room
from firstfit.pipeline.needs import Needs
from firstfit.pipeline.rehearsal import rehearse
from firstfit.pipeline.run import Run
from firstfit.pipeline.software import software_versions

ERROR_PREFIX = "firstfit: error: "
REPORT = "report.html"
OUTDATED_REPORT = "report.outdated.html"
STOPPED = (
    "A job was stopped before it finished: interrupted, killed, or out of memory, time or disk space. "
    "Repeat the command to resume."
)

Failure = tuple[int, str]
"""An exit status, and the reason."""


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
    except OSError as error:
        stop([out_of_room(str(error)) or str(error)], 1)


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
    needs: Needs
    forget: Callable[[str], object]
    """Drops Snakemake's record of how a file was made."""
    _refused: dict[str, Failure] = field(default_factory=dict)

    def begin(self, outputs: Collection[str]) -> Collection[str]:
        """Called before the first job, with the files about to be made. Gives the datasets whose jobs must not run."""
        coming = set(map(Path, outputs))
        for dataset in self.run.datasets:
            if error := rehearse(self.run, dataset, coming, self.needs.may_read_here(dataset)):
                self._refused[dataset] = (EXIT_INPUT_ERROR, str(error))
        if len(self._refused) == len(self.run.datasets):
            stop(dict.fromkeys(why for _, why in self._refused.values()))
        # The reports go first, so that none ever stands beside a configuration that it was not made from.
        for path in coming:
            if path.name == REPORT and path.is_file():
                path.replace(path.with_name(OUTDATED_REPORT))
        for folder in self._folders():
            for record in _failures_in(folder):
                record.unlink()
        self._remove_leftovers()
        with stopping_on_input_errors():
            self._record_provenance()
        return self._refused

    def end(self, jobs_failed: bool) -> None:
        self._remove_leftovers()
        if jobs_failed or self._refused:
            self._fail()

    def _fail(self) -> NoReturn:
        """Say which datasets failed and why, on the front page and on the terminal."""
        from firstfit.report.front_page import front_page

        results = self.run.results
        unfinished = {name: (1, STOPPED) for name in self.run.datasets if not (results / name / REPORT).is_file()}
        failed = {name: failure for name in self.run.datasets for failure in _failures_in(results / name).values()}
        reasons = unfinished | failed | self._refused
        if reasons:
            with suppress(OSError):
                page = front_page(results, list(self.run.datasets), {name: why for name, (_, why) in reasons.items()})
                replace_text(results / REPORT, page)
                # Unrecorded and older than all its inputs, the page is replaced by the next run that can.
                self.forget(str(results / REPORT))
                os.utime(results / REPORT, (1, 1))
        several = len(self.run.datasets) > 1
        told = [(status, f"dataset {name}: {why}" if several else why) for name, (status, why) in reasons.items()]
        told += [*_failures_in(results / "textbook").values(), *_failures_in(results).values()]
        told = told or [(1, STOPPED)]
        stop(dict.fromkeys(why for _, why in told), min(status for status, _ in told))

    def _folders(self) -> list[Path]:
        return [self.run.results / name for name in ("", "textbook", *self.run.datasets)]

    def _remove_leftovers(self) -> None:
        """What killed jobs had begun to write, and reports that have been replaced."""
        for folder in self._folders():
            for staging in folder.glob(f"logs/.*{STAGING_SUFFIX}"):
                shutil.rmtree(staging, ignore_errors=True)
            if (folder / REPORT).is_file():
                (folder / OUTDATED_REPORT).unlink(missing_ok=True)

    def _record_provenance(self) -> None:
        saved = self.run.results / "config.yaml"
        # If the run was started from this very file, the user's comments in it stay.
        if not _holds(saved, self.run.configuration):
            replace_text(saved, to_yaml(self.run.configuration))
        replace_text(self.run.results / "versions.json", to_json(software_versions()))


def _failures_in(folder: Path) -> dict[Path, Failure]:
    records = {path: read_json(path) for path in sorted(folder.glob("logs/*.json"))}
    return {path: (record["status"], record["error"]) for path, record in records.items() if record["error"]}


def _holds(path: Path, configuration: object) -> bool:
    try:
        return load_configuration([path], {}) == configuration
    except InputError:
        return False
