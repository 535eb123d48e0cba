"""Running one contestant in a process group of its own, under a cap on its time."""

import gc
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import psutil

ROOT = Path(__file__).parents[1]
PATIENCE = 1.2
"""A peer is stopped once the goal is met by this margin."""
SHORTEST_CAP = 3.0
REPEAT_SECONDS = 0.5
"""A repeatable contestant is timed by the best of the runs that it starts within this time.

It must outlast the tenth of a second for which OpenBLAS's restarted threads occupy the cores after a fork.
"""


@dataclass(frozen=True)
class Result:
    seconds: float
    peak_mb: float
    """The most private memory that all its processes held together, by sampling."""
    answer: Any = None
    stopped: bool = False
    error: str = ""

    @property
    def finished(self) -> bool:
        return not self.stopped and not self.error


def run(contestant: Callable[[], Any], cap: float, repeatable: bool = False) -> Result:
    """The contestant is forked, so it starts with the data and the imports that this process has."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=_compete, args=(contestant, repeatable, sender))
    gc.freeze()  # Or a collection in the child would copy all of this process's objects, on its time.
    process.start()
    sender.close()
    started, peak, pause = time.perf_counter(), 0.0, 0.02
    leader = psutil.Process(process.pid)
    try:
        while (left := started + cap - time.perf_counter()) > 0:
            done = receiver.poll(min(pause, left))
            before = time.process_time()
            peak = max(peak, _private_mb(leader))
            # Sampling may take a fiftieth of a core.
            pause = max(0.02, 50 * (time.process_time() - before))
            if done:
                seconds, answer, error = receiver.recv()
                return Result(seconds, peak, answer, error=error)
        return Result(cap, peak, stopped=True)
    except EOFError:
        return Result(time.perf_counter() - started, peak, error="its process died")
    finally:
        for member in _members(leader):
            with suppress(psutil.NoSuchProcess):
                member.kill()
        with suppress(ProcessLookupError):
            os.killpg(leader.pid, signal.SIGKILL)
        process.join()


def peer_cap(ours: Result, goal: float, cap: float) -> float:
    return min(cap, max(SHORTEST_CAP, PATIENCE * goal * ours.seconds))


def command(program: str, *arguments: object) -> Callable[[], None]:
    """A contestant that runs a program of this environment from the checkout's top."""

    def contestant() -> None:
        words = [str(Path(sys.executable).with_name(program)), *map(str, arguments)]
        ended = subprocess.run(words, cwd=ROOT, capture_output=True, text=True, check=False)
        if ended.returncode:
            raise RuntimeError(f"exit status {ended.returncode}: {ended.stderr[-300:]}")

    return contestant


def _compete(contestant: Callable[[], Any], repeatable: bool, sender: Connection) -> None:
    os.setsid()
    times: list[float] = []
    try:
        while not times or (repeatable and sum(times) < REPEAT_SECONDS):
            started = time.perf_counter()
            answer = contestant()
            times.append(time.perf_counter() - started)
        sender.send((min(times), answer, ""))
    except Exception as failure:
        sender.send((0, None, " ".join(f"{type(failure).__name__}: {failure}".split())[:400]))
    # Stay until killed, so that even the shortest run has its memory sampled.
    time.sleep(10)


def _members(leader: psutil.Process) -> list[psutil.Process]:
    try:
        return [leader, *leader.children(recursive=True)]
    except psutil.NoSuchProcess:
        return []


def _private_mb(leader: psutil.Process) -> float:
    total = 0
    for member in _members(leader):
        with suppress(psutil.Error):
            total += member.memory_full_info().uss
    return total / 2**20
