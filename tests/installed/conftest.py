"""Environments of their own, outside the checkout. `make test-install` runs these tests; they download packages."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
UV = Path(sys.executable).with_name("uv")


def call(*command, cwd=None, **variables):
    """Run a command with nothing of the checkout's environment in reach."""
    outside = (folder for folder in os.environ["PATH"].split(os.pathsep) if Path(folder) != UV.parent)
    inherited = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "VIRTUAL_ENV")}
    path = os.pathsep.join([*map(str, variables.pop("first_on_path", [])), *outside])
    env = inherited | {"PATH": path} | {name: str(value) for name, value in variables.items()}
    done = subprocess.run(list(map(str, command)), cwd=cwd, env=env, capture_output=True, text=True)
    assert done.returncode == 0, (done.stdout + done.stderr)[-5000:]
    return done.stdout + done.stderr


@pytest.fixture(scope="session")
def shell():
    return call


@pytest.fixture(scope="session")
def uv():
    return UV


@pytest.fixture(scope="session")
def checkout():
    return ROOT


@pytest.fixture(scope="session")
def wheel(once):
    return next(once("dist", lambda folder: call(UV, "build", ROOT, "--out-dir", folder)).glob("*.whl"))


@pytest.fixture(scope="session")
def installed(once, wheel):
    """The bin/ folder of a clean environment, with a space in its path, into which pip has put the wheel."""

    def install(folder):
        call(sys.executable, "-m", "venv", folder)
        call(folder / "bin/python", "-m", "pip", "install", "--constraint", ROOT / "requirements.txt", wheel)

    return once("clean environment", install) / "bin"
