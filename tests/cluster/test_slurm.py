"""The same study on Slurm and on this machine."""

import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from sklearn.datasets import load_iris

NAME = "my flowers (1)"
STUDY = f"""\
datasets:
  {NAME}:
    table: flowers.csv
    target: target
    models: {{knn: {{k: [1, 5]}}, least_squares: {{}}}}
"""
ON_SLURM = ("--profile", "slurm", "--slurm-init-seconds-before-status-checks", "3")
SITE = {"SBATCH_ACCOUNT": "my-lab", "SBATCH_PARTITION": "chosen"}


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("my study")
    load_iris(as_frame=True).frame.to_csv(folder / "flowers.csv", index=False)
    (folder / "study.yaml").write_text(STUDY)
    return folder / "study.yaml"


@pytest.fixture(scope="module")
def local(firstfit, study):
    firstfit("run", "--configfile", study, "--out", study.parent / "local")
    return study.parent / "local" / NAME


def cancel_a_running_fit(slurm, out, run):
    """Cancel a job whose step has begun and has not yet left its result."""
    while not run.done():
        for job in slurm.jobs(out):
            family = next((name for name in ("knn", "least_squares") if job["rule"].endswith(f"{name}_all")), None)
            if family and job["state"] == "RUNNING" and (out / NAME / "logs" / f"fit-{family}-all.log").exists():
                slurm.call("scancel", job["id"])
                return family
        time.sleep(0.02)
    return None


@pytest.fixture(scope="module")
def submitted(slurm, firstfit, clone_into, study, tmp_path_factory):
    """The command's folder, the family that was cancelled there, and a checkout. They share the queue."""
    out = study.parent / "on slurm"
    clone = clone_into(tmp_path_factory.mktemp("a checkout"))
    (clone.folder / "slurm").symlink_to((Path(__file__).parents[2] / "slurm").readlink())
    environment = slurm.environment | SITE
    snakemake = [sys.executable, "-m", "snakemake", f"results/{NAME}/scores.csv", "--configfile", study, *ON_SLURM]
    with ThreadPoolExecutor() as pool:
        run = pool.submit(firstfit, "run", "--configfile", study, "--out", out, *ON_SLURM, env=environment)
        source = {"PYTHONPATH": f"{clone.folder / 'src'}:{os.environ['PYTHONPATH']}"}
        checkout = pool.submit(
            subprocess.run, snakemake, cwd=clone.folder, env=os.environ | environment | source, check=True
        )
        cancelled = cancel_a_running_fit(slurm, out, run)
    run.result()
    checkout.result()
    return out, cancelled, clone.folder


@pytest.mark.parametrize("table", ["scores.csv", "summary.csv", "predictions.csv"])
def test_the_command_gets_the_results_of_a_local_run(submitted, local, table):
    out, _, _ = submitted
    assert (out / NAME / table).read_text() == (local / table).read_text()


def test_snakemake_in_a_checkout_gets_the_scores_of_a_local_run(slurm, submitted, local):
    _, _, checkout = submitted
    assert (checkout / "results" / NAME / "scores.csv").read_text() == (local / "scores.csv").read_text()
    assert [job["state"] for job in slurm.jobs(checkout)] == ["COMPLETED"] * 6


def test_a_cancelled_job_is_submitted_again_with_twice_the_memory(slurm, submitted, local):
    out, family, _ = submitted
    attempts = sorted(job["state"] for job in slurm.jobs(out) if job["rule"].endswith(f"{family}_all"))
    assert attempts == ["CANCELLED", "COMPLETED"]
    first, retried = (
        json.loads((folder / "logs" / f"fit-{family}-all.json").read_text()) for folder in (local, out / NAME)
    )
    assert retried["declared_mb"] == 2 * first["declared_mb"]


def test_jobs_go_to_the_account_and_partition_that_the_user_set(slurm, submitted):
    out, _, _ = submitted
    assert {(job["account"], job["partition"]) for job in slurm.jobs(out)} == {("my-lab", "chosen")}


def test_steps_that_read_all_rows_are_submitted_and_pages_are_not(slurm, submitted):
    out, _, _ = submitted
    rules = {job["rule"].removeprefix("rule_").partition("_wildcards")[0] for job in slurm.jobs(out)}
    assert rules == {"split", "normalize", "fit", "survey", "score", "store", "compare", "diagnose", "figures"}


def test_an_unknown_partition_gets_one_message_that_names_it(slurm, firstfit, study, tmp_path):
    environment = slurm.environment | SITE | {"SBATCH_PARTITION": "nowhere"}
    done = firstfit("run", "--configfile", study, "--out", tmp_path, *ON_SLURM, env=environment, status=1)
    [message] = [line for line in done.stderr.splitlines() if "steps done" not in line]
    assert "nowhere" in message
    assert "Check the account and the partition" in message
