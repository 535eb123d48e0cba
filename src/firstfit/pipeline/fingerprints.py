"""What identifies the code of a step and the content of a table.

Snakemake sees neither an edit to an imported module, nor a library upgrade, nor a table replaced by an older file.
"""

import hashlib
import re
import sys
from collections.abc import Iterable
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from firstfit.files import digest_of, read_json, replace_text, to_json
from firstfit.locations import PACKAGE

# A pattern and not `ast`, which would add a quarter to a run that has nothing to do.
IMPORT = re.compile(r"^ *(?:from ([\w.]+) import (\([^)]*\)|.*)|import ([\w.]+))", re.MULTILINE)

# The distributions that decide an import's results, where that is not just its own name.
DISTRIBUTIONS = {
    "bs4": ("beautifulsoup4",),
    "dateutil": ("python-dateutil",),
    "markdown_it": ("markdown-it-py",),
    "mdit_py_plugins": ("mdit-py-plugins",),
    "mpl_toolkits": ("matplotlib",),
    "numba": ("numba", "llvmlite", "scipy"),
    "PIL": ("pillow",),
    "python_calamine": ("python-calamine",),
    "seaborn": ("seaborn", "matplotlib", "pandas"),
    "sklearn": ("scikit-learn", "scipy"),
    "yaml": ("pyyaml",),
}


@cache
def imports_of(path: Path) -> frozenset[str]:
    """Dotted names that may be modules, from anywhere in the file."""
    names = set()
    for package, members, module in IMPORT.findall(_content(path).decode()):
        names.add(package or module)
        if package.startswith(PACKAGE.name):
            names.update(f"{package}.{member}" for member in re.findall(r"\w+", members))
    return frozenset(names)


@cache
def source_of(module: str) -> Path | None:
    top, *parts = module.split(".")
    path = PACKAGE.joinpath(*parts).with_suffix(".py")
    return path if top == PACKAGE.name and parts and path.is_file() else None


@cache
def code_fingerprint(script: Path, modules: tuple[str, ...], templates: tuple[Path, ...]) -> dict[str, object]:
    """A digest of a script, these modules and all of the package that they import, and their libraries' versions."""
    sources, libraries = {script}, set()
    pending = [*imports_of(script), *modules]
    while pending:
        module = pending.pop()
        source = source_of(module)
        if source is None:
            libraries.add(module.partition(".")[0])
        elif source not in sources:
            sources.add(source)
            pending.extend(imports_of(source))
    digests = sorted(hashlib.sha256(_content(path)).digest() for path in (*sources, *templates))
    libraries -= {PACKAGE.name, *sys.stdlib_module_names}
    distributions = {name for library in libraries for name in DISTRIBUTIONS.get(library, (library,))}
    return {"source": hashlib.sha256(b"".join(digests)).hexdigest(), "libraries": versions_of(distributions)}


def versions_of(distributions: Iterable[str]) -> dict[str, str | None]:
    return {name: _version(name) for name in sorted(distributions)}


def table_digests(paths: Iterable[Path], memo_path: Path) -> list[str]:
    """Empty for a file that cannot be read. A file is read again only if its status has changed."""
    memo = read_json(memo_path) if memo_path.is_file() else {}
    digests = []
    for path in paths:
        try:
            status = path.stat()
            # The change time moves on every write, also one that puts the modification time back.
            identity = [status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino]
            if memo.get(str(path), {}).get("status") != identity:
                memo[str(path)] = {"status": identity, "sha256": digest_of(path)}
            digests.append(memo[str(path)]["sha256"])
        except OSError:
            digests.append("")
    replace_text(memo_path, to_json(memo))
    return digests


@cache
def _content(path: Path) -> bytes:
    return path.read_bytes()


@cache
def _version(distribution: str) -> str | None:
    try:
        return version(distribution)
    except PackageNotFoundError:
        return None
