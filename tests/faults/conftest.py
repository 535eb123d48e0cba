"""A small study, an undisturbed run of it, and runs that can be disturbed."""

import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
import yaml
from sklearn.datasets import load_iris

RESULT_TABLES = ("scores.csv", "summary.csv", "predictions.csv", "weights.csv", "checks.csv")


class Study:
    def __init__(self, table, folder):
        self.out, self.config = folder / "out", folder / "study.yaml"
        self.log = self.out / ".firstfit" / "snakemake.log"
        self.keys = {"table": str(table), "target": "target", "models": {"least_squares": {}}}
        self.configure(flowers={})

    def configure(self, **changes):
        """A dataset for each name, with these keys changed."""
        self.config.write_text(yaml.safe_dump({"datasets": {name: self.keys | changes[name] for name in changes}}))

    def start(self, env=None, **options):
        self.log.unlink(missing_ok=True)
        command = [Path(sys.executable).parent / "firstfit", "run", "--configfile", self.config, "--out", self.out]
        return subprocess.Popen(
            [*command, "--cores", "2"],
            env=os.environ | (env or {}),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
            **options,
        )

    def run(self, status=0, **options):
        return self.messages(self.start(**options), status)

    def messages(self, process, status):
        """What the terminal got besides progress. It is read to its end, so no job of the run is still alive."""
        said = process.communicate(timeout=600)[1]
        assert process.returncode == status, said
        assert "Traceback" not in said
        return [line for line in said.splitlines() if "steps done]" not in line]

    def await_jobs(self, process, count):
        """Until so many jobs have started, or the last one has."""
        while len(self.started()) < count and "front page" not in self._logged() and process.poll() is None:
            time.sleep(0.01)

    def started(self):
        """What the latest run's jobs do, by their numbers."""
        return dict(re.findall(r"^Job (\d+): (.*)", self._logged(), re.MULTILINE))

    def finished(self):
        started = self.started()
        return {
            started[job]
            for job in re.findall(r"^Finished jobid: (\d+)", self._logged(), re.MULTILINE)
            if job in started
        }

    def results(self):
        return {name: (self.out / "flowers" / name).read_text() for name in RESULT_TABLES}

    def reports(self):
        return sorted(str(path.relative_to(self.out)) for path in self.out.rglob("report.html"))

    def _logged(self):
        return self.log.read_text() if self.log.exists() else ""


@pytest.fixture(scope="session")
def undisturbed(once):
    def build(folder):
        load_iris(as_frame=True).frame.to_csv(folder / "flowers.csv", index=False)
        Study(folder / "flowers.csv", folder).run()

    folder = once("undisturbed", build)
    study = Study(folder / "flowers.csv", folder)
    assert len(study.finished()) > 10
    return study


@pytest.fixture
def fresh(undisturbed, tmp_path):
    return Study(undisturbed.keys["table"], tmp_path)


@pytest.fixture
def done(undisturbed, fresh):
    """A copy of the undisturbed run."""
    shutil.copytree(undisturbed.out, fresh.out)
    return fresh
