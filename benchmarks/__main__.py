"""Measure firstfit beside its peers, and print Markdown tables."""

import argparse
import multiprocessing
import os
import platform
import tempfile
from importlib.metadata import version
from pathlib import Path

from benchmarks import commands, compilation, families, scale, tables, workflow
from benchmarks.plan import Plan
from firstfit.families.table import FAMILY_NAMES

PARTS = {
    "compile": compilation.measure,
    "families": families.measure,
    "command": commands.measure_run,
    "predict": commands.measure_predict,
    "workflow": workflow.measure,
    "scale": scale.measure,
}


def parser() -> argparse.ArgumentParser:
    options = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    add = options.add_argument
    add("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)} (default: all)")
    add(
        "--table",
        nargs="+",
        action="extend",
        default=[],
        metavar="FILE:TARGET",
        help="further clean CSV files",
    )
    add(
        "--built-in",
        nargs="*",
        choices=tables.BUILT_IN,
        default=tables.BUILT_IN,
        help="the bundled and generated tables to use (default: all; none if no name follows)",
    )
    add("--family", nargs="+", choices=FAMILY_NAMES, default=FAMILY_NAMES, help="default: all")
    add("--rows", type=int, default=5000, help="the most rows of any table (default: %(default)s)")
    add("--cap", type=float, default=120, help="the most seconds for any contestant (default: %(default)s)")
    add("--new-rows", type=int, default=100_000, help="the rows to predict (default: %(default)s)")
    add("--sizes", nargs="+", type=int, default=[10_000, 100_000, 1_000_000], help="the rows for `scale`")
    return options


def main() -> None:
    options = parser()
    given = options.parse_args()
    if unknown := set(given.parts) - set(PARTS):
        options.error(f"there is no part {unknown.pop()!r}; choose among {', '.join(PARTS)}")
    try:
        chosen = [tables.read(argument, given.rows) for argument in given.table]
    except (OSError, KeyError) as error:
        options.error(f"--table takes FILE:TARGET, a CSV file and one of its columns: {error}")
    chosen += [tables.built_in(name, given.rows) for name in given.built_in]
    multiprocessing.set_start_method("fork")
    python = f"Python {platform.python_version()}"
    libraries = ", ".join(f"{name} {version(name)}" for name in ("firstfit", "scikit-learn", "numpy", "numba"))
    print(f"# Benchmarks\n\n{os.cpu_count()} cores, {platform.machine()}, {python}, {libraries}.")
    print(
        "A ratio is the peer's wall time over firstfit's. A peer is stopped soon after it has lost.",
        flush=True,
    )
    # This also fills the cache of compiled code, so that no contestant pays for it.
    families.exercise(given.family)
    with tempfile.TemporaryDirectory(prefix="firstfit-benchmarks-") as folder:
        plan = Plan(chosen, given.family, given.cap, given.sizes, given.new_rows, Path(folder))
        for part in given.parts or PARTS:
            PARTS[part](plan)


if __name__ == "__main__":
    main()
