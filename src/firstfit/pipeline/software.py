"""The software that a run uses: its versions, and the same again as a conda environment for the jobs."""

import os
import platform
import re
import sys
from functools import cache
from importlib.metadata import requires
from pathlib import Path

import yaml

from firstfit.files import replace_text
from firstfit.locations import PACKAGE
from firstfit.pipeline.fingerprints import versions_of

# These run the workflow, and no job imports them.
NOT_FOR_JOBS = ("python", "firstfit", "snakemake")


@cache
def software_versions() -> dict[str, str | None]:
    needed = (re.split(r"[^\w-]", line)[0] for line in requires(PACKAGE.name) or () if "extra ==" not in line)
    return {"python": platform.python_version(), **versions_of([PACKAGE.name, *needed])}


@cache
def job_environment(results: Path) -> str:
    """Pinned to the versions that are running, so that recipes and provenance stay true under conda."""
    pins = [f"{name}=={version}" for name, version in software_versions().items() if name not in NOT_FOR_JOBS]
    python = f"python={sys.version_info.major}.{sys.version_info.minor}"
    environment = {"channels": ["conda-forge"], "dependencies": [python, "pip", {"pip": pins}]}
    path = results.resolve() / "recipes" / "environment.yaml"
    replace_text(path, yaml.safe_dump(environment))
    return str(path)


def job_interpreter(results: Path, in_conda: bool) -> tuple[str, str]:
    """The jobs' Python, and its PYTHONPATH."""
    if not in_conda:
        return sys.executable, os.environ.get("PYTHONPATH", "")
    # A folder with firstfit alone. Its real parent may be site-packages, which would hide conda's libraries.
    link = results.absolute() / "recipes" / "library" / PACKAGE.name
    if link.resolve() != PACKAGE:
        link.parent.mkdir(parents=True, exist_ok=True)
        link.unlink(missing_ok=True)
        link.symlink_to(PACKAGE)
    return "python", str(link.parent)
