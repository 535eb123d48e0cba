"""Standing in for Snakemake's standard error: its words go to a log, and the terminal gets the progress."""

import io
import re
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Self

from rich import progress as bars
from rich.console import Console
from rich.table import Column

from firstfit.job import out_of_room
from firstfit.pipeline.lifecycle import ERROR_PREFIX, STOPPED

SECONDS_BETWEEN_LINES = 5
# The last exception in Snakemake's words, whose message is on the same line or the next.
EXCEPTION = re.compile(r"^ *[\w.]+(?:Error|Exception)\b[^:\n]*:\s*(?!Error:)(\S.*)", re.MULTILINE)
NOT_SUBMITTED = re.compile(r"(?:sbatch failed\. The error message was|submission failed with exception:) (.*)")


class Progress(io.TextIOBase):
    def __init__(self, log_path: Path) -> None:
        self.worked = False
        """Whether Snakemake ran jobs or found none to run, and was not just asked for a graph or a list."""
        self._log_path = log_path
        # Unbuffered, so that the log is whole however the run ends.
        self._log = log_path.open("wb", buffering=0)
        self._lines: list[str] = []
        self._unfinished_line = ""
        self._running: dict[str, str] = {}
        self._failed: dict[str, str] = {}
        self._done = 0
        self._last_line_at = time.monotonic()
        self._console = Console(file=sys.stderr)
        # Leave room for the terminal's "^C". If it wrapped, the bar would not be erased.
        self._console.width -= 3
        self._bar = bars.Progress(
            bars.SpinnerColumn(),
            bars.BarColumn(bar_width=20),
            bars.TimeElapsedColumn(),
            bars.TextColumn("{task.description}", markup=False, table_column=Column(no_wrap=True, ratio=1)),
            console=self._console,
            transient=True,
            expand=True,
            refresh_per_second=4,
            redirect_stdout=False,
            redirect_stderr=False,
            disable=not self._console.is_terminal,
        )
        self._task = self._bar.add_task("", total=None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar.live.is_started:
            self._bar.stop()
        self._log.close()

    def write(self, text: str) -> int:
        # The disk may be full, and a cluster's plugin still logs when the run is over.
        with suppress(OSError, ValueError):
            self._log.write(text.encode(errors="replace"))
        *lines, self._unfinished_line = (self._unfinished_line + text).split("\n")
        for line in lines:
            self._lines.append(line)
            self._follow(line)
        return len(text)

    def closing_words(self, failed: bool) -> str:
        """firstfit's own errors if there are any. Otherwise Snakemake's words, where they matter."""
        lines = [line for line in self._lines if line.startswith(ERROR_PREFIX)]
        if failed and (cause := self._cause(explained=bool(lines))):
            lines = [f"{ERROR_PREFIX}{cause}"]
        elif self._failed and any(STOPPED in line for line in lines):
            lines.append(f"Unfinished: {'; '.join(self._failed.values())}. The details are in {self._log_path}.")
        elif not lines and not self.worked:
            lines = self._lines
        return "".join(f"{line}\n" for line in lines)

    def _cause(self, explained: bool) -> str | None:
        """Why the run failed, where only Snakemake knows."""
        said = "\n".join(self._lines)
        details = f"The details are in {self._log_path}."
        if refusal := NOT_SUBMITTED.search(said):
            return f"Slurm refused a job: {refusal[1].rstrip('.')}. Check the account and the partition. {details}"
        if explained:
            return None
        causes = EXCEPTION.findall(said) or ["no reason was given"]
        return out_of_room(said) or f"the run failed: {causes[-1].rstrip('.')}. {details}"

    def _follow(self, line: str) -> None:
        if started := re.match(r"Job (\d+): (.*)", line):
            self.worked = True
            self._running[started[1]] = started[2]
            self._show()
        elif ended := re.match(r"(Finished)? +jobid: (\d+)", line):
            job = self._running.pop(ended[2], None)
            if ended[1]:
                self._failed.pop(ended[2], None)
            elif job:
                self._failed[ended[2]] = job
            self._bar.update(self._task, description="; ".join(self._running.values()))
        elif steps := re.match(r"(\d+) of (\d+) steps", line):
            self._done = int(steps[1])
            self._bar.update(self._task, completed=self._done, total=int(steps[2]))
        elif line.startswith("Nothing to be done"):
            self.worked = True

    def _show(self) -> None:
        doing = "; ".join(self._running.values())
        if self._console.is_terminal:
            self._bar.update(self._task, description=doing)
            self._bar.start()
        elif time.monotonic() - self._last_line_at > SECONDS_BETWEEN_LINES:
            self._last_line_at = time.monotonic()
            print(f"[{self._done} steps done] {doing}", file=self._console.file, flush=True)
