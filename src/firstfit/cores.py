"""How many cores this process may use, and spreading work over them."""

import os
from collections import deque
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
    waiting = enumerate(tasks)
    results: dict[int, Result] = {}

    def take_tasks() -> None:
        try:
            for index, task in waiting:
                results[index] = work(task)
        finally:  # After an error or Ctrl-C, the other threads start nothing more.
            deque(waiting, maxlen=0)

    # The caller works too: a new thread must first touch fresh memory, which takes as long as a small fit.
    with _libraries().limit(limits=1), ThreadPoolExecutor(threads) as pool:
        helpers = [pool.submit(take_tasks) for _ in range(min(threads, len(tasks)) - 1)]
        take_tasks()
        for helper in helpers:
            helper.result()
    return [results[index] for index in range(len(tasks))]
