"""The cache of compiled code, seen from fresh processes."""

import os
import subprocess
import sys

import pytest

MODULE = """
from firstfit.solvers.compiled import compiled
{imports}

@compiled
def {name}(x):
    return {value}
"""
JOB = "from caller import outer; print(outer(1), sum(outer.stats.cache_hits.values()))"


@pytest.fixture
def installation(tmp_path):
    (tmp_path / "temporary").mkdir()
    write_callee(tmp_path, 1)
    caller = MODULE.format(imports="from callee import inner", name="outer", value="10 * inner(x)")
    (tmp_path / "caller.py").write_text(caller)
    return tmp_path


def write_callee(folder, added):
    (folder / "callee.py").write_text(MODULE.format(imports="", name="inner", value=f"x + {added}"))


def start(folder, **changes):
    home, temporary = str(folder / "home"), str(folder / "temporary")
    environment = {**os.environ, "HOME": home, "XDG_CACHE_HOME": home, "TMPDIR": temporary, **changes}
    environment.pop("NUMBA_CACHE_DIR", None)
    command = [sys.executable, "-B", "-c", JOB]
    return subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True)


def result_and_hits(job):
    return tuple(map(int, job.communicate()[0].split()))


def test_jobs_that_start_at_once_share_a_cache_which_an_edit_to_a_callee_renews(installation):
    jobs = [start(installation), start(installation), start(installation, NUMBA_CPU_NAME="generic")]
    assert [result_and_hits(job)[0] for job in jobs] == [20, 20, 20]
    assert len(list(installation.glob("__pycache__/caller*.nbi"))) == 2  # One for each processor.
    assert result_and_hits(start(installation)) == (20, 1)
    write_callee(installation, 2)
    assert result_and_hits(start(installation)) == (30, 0)


@pytest.mark.parametrize(("blocked", "used"), [(["__pycache__"], "home"), (["__pycache__", "home"], "temporary")])
def test_a_read_only_installation_is_cached_elsewhere(installation, blocked, used):
    for name in blocked:  # A file in the folder's place stops root too, as permissions would not.
        (installation / name).touch()
    assert [result_and_hits(start(installation)) for _ in range(2)] == [(20, 0), (20, 1)]
    assert list((installation / used).rglob("caller*.nbc"))
