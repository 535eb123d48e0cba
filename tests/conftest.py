"""What the whole suite shares: seeded property tests, and things that a user may lack but CI may not."""

import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

ROOT = Path(__file__).parents[1]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=20, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def require(found, reason):
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return found


@pytest.fixture(scope="session")
def shared_data():
    folder = ROOT.parent / "shared" / "data"
    require(folder.is_dir(), "the public tables are not in ../shared/data")
    return folder


@pytest.fixture(scope="session")
def chromium():
    return require(shutil.which("chromium") or shutil.which("chromium-browser"), "Chromium is not on PATH")
