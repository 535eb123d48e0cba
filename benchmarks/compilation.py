"""The time that Numba takes to compile the solvers, which is paid once for an installation."""

import os
import sys

from benchmarks import contest, markdown
from benchmarks.families import exercise
from benchmarks.plan import Plan

NOTE = "The same small fits in two new processes, the first with an empty cache of compiled code."


def measure(plan: Plan) -> None:
    markdown.heading("Compilation", NOTE, "First (s)", "Second (s)", "Compiling (s)")
    fits = contest.command("python", "-m", __name__, *plan.families)

    def with_own_cache() -> None:
        os.environ["NUMBA_CACHE_DIR"] = str(plan.folder / "compiled")
        fits()

    first, second = (contest.run(with_own_cache, plan.cap) for _ in range(2))
    difference = f"{first.seconds - second.seconds:.3g}" if first.finished and second.finished else ""
    markdown.row(markdown.seconds(first), markdown.seconds(second), difference)


if __name__ == "__main__":
    exercise(sys.argv[1:])
