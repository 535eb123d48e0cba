"""How many cores this process may use, and spreading work over them."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TypeVar

from threadpoolctl import ThreadpoolController

Task = TypeVar("Task")
Result = TypeVar("Result")

# Finding the loaded libraries takes longer than a small fit.
_libraries = cache(ThreadpoolController)


def available_cores() -> int:
    # A cluster or a container may allow fewer than the machine has. macOS cannot restrict them.
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_threads(work: Callable[[Task], Result], tasks: Sequence[Task], threads: int) -> list[Result]:
    """Each task has one core, so the result does not depend on how many there are."""
    with _libraries().limit(limits=1):
        if threads == 1 or len(tasks) == 1:
            return list(map(work, tasks))
        with ThreadPoolExecutor(threads) as pool:
            return list(pool.map(work, tasks))
