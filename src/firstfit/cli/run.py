"""`firstfit run`: a thin launcher of the workflow."""

import io
import signal
import sys
import traceback
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Mapping
from contextlib import chdir, contextmanager, redirect_stderr, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NoReturn

import psutil
from snakemake.cli import args_to_api, parse_args

from firstfit.cli.flags import configuration_from
from firstfit.cli.progress import Progress
from firstfit.cli.ranking import print_ranking
from firstfit.config.load import to_yaml
from firstfit.cores import available_cores
from firstfit.errors import InputError
from firstfit.files import replace_text
from firstfit.job import out_of_room
from firstfit.locations import WORKFLOW_ROOT
from firstfit.pipeline.lifecycle import REPORT, lock

# Snakemake works in here and calls the results "..", so it never has to parse the user's path.
WORKING_FOLDER = ".firstfit"


def run(out: Path, configfile: Path | None, seed: str | None, keys: Mapping[str, Any], others: list[str]) -> int:
    working = out.resolve() / WORKING_FOLDER
    parser, arguments = _snakemake_arguments(working, others)
    # Only Snakemake's parser knows which of the other words are its flags' values.
    table, *extra = arguments.targets or [None]
    if extra:
        raise InputError(f"give one table, not also {extra[0]!r}. Several datasets need --configfile.")
    arguments.targets = []
    configuration = configuration_from(table, configfile, seed, keys)

    _claim(out)
    folder_lock = lock(out)
    try:
        replace_text(working / "config.yaml", to_yaml({**configuration, "pathvars": {"results": ".."}}))
        with Progress(working / "snakemake.log") as progress, chdir(Path.cwd()), _interruptible():
            status = _run_snakemake(parser, arguments, progress)
    except OSError as error:
        raise OSError(out_of_room(str(error)) or error) from error
    finally:
        folder_lock.release()

    if progress.worked and not arguments.dryrun:
        finished = [out / name for name in configuration["datasets"] if (out / name / REPORT).is_file()]
        if (out / REPORT).is_file() and finished:
            print_ranking(finished, out / REPORT)
    print(progress.closing_words(failed=bool(status)), end="", file=sys.stderr)
    return status


def _snakemake_arguments(working: Path, others: list[str]) -> tuple[ArgumentParser, Namespace]:
    words = [part for word in others for part in (word.split("=", 1) if word.startswith("--profile=") else [word])]
    for index, word in enumerate(words[1:], 1):
        if words[index - 1] == "--profile":
            words[index] = _profile_path(word)
    ours = [
        "--configfile",
        working / "config.yaml",
        "--directory",
        working,
        "-s",
        WORKFLOW_ROOT / "Snakefile",
    ]
    ours += ["--workflow-profile", WORKFLOW_ROOT / "profiles" / "default"]
    with redirect_stderr(io.StringIO()) as said:
        try:
            parser, arguments = parse_args([*map(str, ours), *words])
        except SystemExit:
            cause = said.getvalue().strip().splitlines()[-1].split("error: ")[-1]
            raise InputError(f"{cause}. See `firstfit run --help`.") from None
    if arguments.cores is None and arguments.jobs is None:
        arguments.cores = available_cores()
    if arguments.executor is None:
        # The limit is there to spare a cluster, and its timer would hold up the end of every run by a second.
        arguments.max_jobs_per_timespan = None
    return parser, arguments


def _profile_path(name: str) -> str:
    """A bundled profile's folder, unless the working folder has a profile of that name."""
    if name == "slurm" and not find_spec("snakemake_executor_plugin_slurm"):
        raise InputError("--profile slurm needs a plugin. Run `pip install snakemake-executor-plugin-slurm`.")
    bundled = WORKFLOW_ROOT / "profiles" / name
    return str(bundled) if bundled.is_dir() and not any(Path(name).glob("*.yaml")) else name


def _claim(out: Path) -> None:
    """Make the folder, or make sure that it is firstfit's."""
    ours = (out / WORKING_FOLDER).is_dir() or ((out / "versions.json").is_file() and (out / "recipes").is_dir())
    if out.exists() and not ours and not (out.is_dir() and not any(out.iterdir())):
        raise InputError(f"{out} is not empty, and firstfit did not make it. Give --out a new or empty folder.")
    try:
        (out / WORKING_FOLDER).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{out} cannot be written: {error.strerror}. Give --out another folder.") from error


@contextmanager
def _interruptible() -> Iterator[None]:
    """Snakemake takes Ctrl-C for a failure like any other, and waits for jobs that the signal did not reach."""

    def interrupt(*_: object) -> NoReturn:
        # A second Ctrl-C ends the run at once, which loses nothing either.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        for job in psutil.Process().children():
            with suppress(psutil.NoSuchProcess):
                job.terminate()
        raise KeyboardInterrupt

    earlier = signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    finally:
        if signal.getsignal(signal.SIGINT) is not interrupt:
            raise KeyboardInterrupt
        signal.signal(signal.SIGINT, earlier)


def _run_snakemake(parser: ArgumentParser, arguments: Namespace, progress: Progress) -> int:
    with redirect_stderr(progress):
        try:
            return 0 if args_to_api(arguments, parser) else 1
        except SystemExit as stop:
            return stop.code if isinstance(stop.code, int) else 1
        except Exception:
            traceback.print_exc()
            return 1
