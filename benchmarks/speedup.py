"""Estimate a cluster's speed-up from a finished run: `python -m benchmarks.speedup DIR/DATASET`."""

import heapq
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

from firstfit.files import read_json

NODES = (10, 100)
# Submitting a job, starting Snakemake on its node and noticing its end, with an empty queue.
SUBMISSION_SECONDS = 15
CHAIN = ("split", "normalize", "score", "figures")


def side_by_side(seconds: Iterable[float], nodes: int) -> float:
    """Longest first, each to the node that is free soonest."""
    busy_until = [0.0] * nodes
    for job in sorted(seconds, reverse=True):
        heapq.heapreplace(busy_until, busy_until[0] + job)
    return max(busy_until)


def on_cluster(cpu_seconds: Mapping[str, float], nodes: int, submission_seconds: float) -> float:
    """The length of the job graph when each node runs one job at a time."""
    seconds = {name: cpu + submission_seconds for name, cpu in cpu_seconds.items()}
    sweeps = side_by_side((seconds[name] for name in seconds if name.startswith(("fit-", "survey"))), nodes)
    after_scoring = max(seconds["store"], seconds["compare"] + seconds["diagnose"])
    return sum(seconds[name] for name in CHAIN) + sweeps + after_scoring + cpu_seconds["dataset_report"]


def main(folder: Path) -> None:
    cpu_seconds = {path.stem: read_json(path)["cpu_seconds"] for path in folder.glob("logs/*.json")}
    total = sum(cpu_seconds.values())
    print(f"{len(cpu_seconds)} jobs, {total:.0f} s on one core, the longest {max(cpu_seconds.values()):.0f} s")
    for nodes in NODES:
        estimate, limit = (total / on_cluster(cpu_seconds, nodes, cost) for cost in (SUBMISSION_SECONDS, 0))
        print(f"{nodes} nodes: {estimate:.1f} times as fast, or {limit:.1f} if submitting cost nothing")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
