"""Time and memory as tables grow, from the records that the jobs leave."""

import json
import shutil
from pathlib import Path

import pyarrow as pa
from pyarrow import csv

from benchmarks import markdown, tables
from benchmarks.commands import run_families
from benchmarks.plan import Plan
from firstfit.families.table import BASELINE

NOTE = (
    "One `firstfit run` for each family and size, on 20 columns with the default grid. *Reading* and "
    "*Fits* add up their jobs' times; the memory is that of the fit that took most. *Fullest* is the job of "
    "any kind that came nearest to the memory that it declared."
)
COLUMNS = ("Run (s)", "Reading (s)", "Fits (s)", "Fit jobs", "Peak (MB)", "Declared (MB)", "Fullest")


def measure(plan: Plan) -> None:
    markdown.heading("Scale", NOTE, "Family", "Rows", *COLUMNS)
    for rows in plan.sizes:
        waiting = [name for name in plan.families if name != BASELINE]
        for name in ("noisy", "smooth"):
            table, file = tables.built_in(name, rows), plan.folder / "scale.csv"
            csv.write_csv(pa.Table.from_pandas(table.frame), file)
            for family in plan.families_for(table):
                if family in waiting:
                    waiting.remove(family)
                    markdown.row(family, f"{rows:,}", *_run(file, table.task, family, plan))


def _run(file: Path, task: str, family: str, plan: Plan) -> list[object]:
    out = plan.folder / "scale-study"
    result = run_families(file, task, [family], out, plan.cap)
    jobs = {log.stem: json.loads(log.read_text()) for log in (out / file.stem / "logs").glob("[!.]*.json")}
    shutil.rmtree(out, ignore_errors=True)
    fits = [job for name, job in jobs.items() if name.startswith(f"fit-{family}-")]
    if not fits:
        return [markdown.seconds(result), *[""] * 6]
    largest = max(fits, key=lambda job: job["peak_mb"])
    shares = {name: job["peak_mb"] / job["declared_mb"] for name, job in jobs.items()}
    fullest = max(shares, key=shares.__getitem__)
    return [
        markdown.seconds(result),
        f"{jobs['split']['seconds']:.3g}",
        f"{'' if result.finished else 'over '}{sum(job['seconds'] for job in fits):.3g}",
        len(fits),
        largest["peak_mb"],
        largest["declared_mb"],
        f"{fullest}, {shares[fullest]:.0%}",
    ]
