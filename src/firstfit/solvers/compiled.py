"""The one way that firstfit compiles a function: without the interpreter lock, and cached on disk.

Numba keeps its cache beside the source or, for a read-only installation, in the user's cache folder;
NUMBA_CACHE_DIR overrides both. Call each compiled function with one set of argument types: every further
set costs a compilation, and Numba numbers their files without a lock.
"""

import hashlib
import inspect
import os
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numba
from llvmlite import binding
from numba.extending import is_jitted

Function = TypeVar("Function", bound=Callable[..., Any])

# Sums may be reordered and fused, which lets loops vectorize. Infinity and NaN keep their meaning.
_FAST_MATH = {"reassoc", "contract", "nsz"}


def compiled(function: Function) -> Function:
    """Compile on first call. The function may call compiled functions that its module imports by name."""
    # Numba names cache files after the function. With the digest in the name, jobs on different processors
    # never write the same file, and an edit to a callee in another module is noticed.
    function.__qualname__ += "_" + _digest(function)
    decorate: Callable[[Function], Any] = numba.njit(cache=True, nogil=True, error_model="numpy", fastmath=_FAST_MATH)
    try:
        return decorate(function)
    except RuntimeError:  # None of Numba's own places is writable, as on some cluster nodes.
        numba.config.CACHE_DIR = str(_private_folder())  # type: ignore[attr-defined]
        return decorate(function)


def _digest(function: Callable[..., Any]) -> str:
    callees = sorted(value.py_func.__qualname__ for value in function.__globals__.values() if is_jitted(value))
    source = Path(inspect.getfile(function)).read_bytes()
    return hashlib.sha256(_compiler() + source + " ".join(callees).encode()).hexdigest()[:12]


@cache
def _compiler() -> bytes:
    processor = binding.get_host_cpu_name() + binding.get_host_cpu_features().flatten()
    return f"{processor} {os.environ.get('NUMBA_CPU_NAME')} {numba.__version__}".encode() + Path(__file__).read_bytes()


def _private_folder() -> Path:
    """A temporary folder that no one else can write to, since the cache holds code that will be run."""
    folder = Path(tempfile.gettempdir()) / f"firstfit-compiled-{os.getuid()}"
    folder.mkdir(mode=0o700, exist_ok=True)
    status = folder.lstat()
    if status.st_uid == os.getuid() and not status.st_mode & 0o022:
        return folder
    return Path(tempfile.mkdtemp(prefix="firstfit-compiled-"))
