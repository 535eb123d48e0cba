"""How many cores this process may use."""

import os


def available_cores() -> int:
    # A cluster or a container may allow fewer than the machine has. macOS cannot restrict them.
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
