"""A real Slurm with one node. `tests/cluster/run` provides its programs and a private network."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

CONFIGURATION = """\
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthInfo=socket={folder}/munge.socket
PluginDir={plugins}
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
SchedulerParameters=batch_sched_delay=0
SlurmdParameters=config_overrides
MailProg=/bin/true
ReturnToService=2
NodeName=localhost NodeAddr=127.0.0.1 CPUs=4 RealMemory=16000
PartitionName=other Nodes=ALL Default=YES State=UP
PartitionName=chosen Nodes=ALL State=UP
"""

# The plugin keeps SLURM_CONF from `srun`. Each step also gets a temporary folder that no other job sees.
SRUN = """\
#!/bin/sh
SLURM_CONF={folder}/slurm.conf TMPDIR=$(mktemp -d -p {folder}) exec {srun} "$@"
"""


class Slurm:
    def __init__(self, folder):
        self.environment = {
            "SLURM_CONF": str(folder / "slurm.conf"),
            "PATH": f"{folder / 'bin'}:{os.environ['PATH']}",
            # Not even root can write here.
            "HOME": "/dev/null/home",
        }

    def call(self, *command):
        return subprocess.run(command, env=os.environ | self.environment, capture_output=True, text=True).stdout

    def jobs(self, under):
        """The jobs that were submitted from this folder or one below it."""
        fields = {"id": "%i", "state": "%T", "rule": "%k", "account": "%a", "partition": "%P", "folder": "%Z"}
        lines = self.call("squeue", "--noheader", "--states=all", f"--format={'|'.join(fields.values())}")
        jobs = [dict(zip(fields, line.split("|"), strict=True)) for line in lines.splitlines()]
        return [job for job in jobs if Path(job["folder"]).is_relative_to(under)]


def wait_for(condition, what):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.2)


@contextmanager
def daemon(slurm, *command):
    process = subprocess.Popen(command, env=os.environ | slurm.environment)
    try:
        yield
    finally:
        process.terminate()
        process.wait()


@pytest.fixture(scope="session")
def slurm(tmp_path_factory):
    private = [name for _, name in socket.if_nameindex()] == ["lo"]
    if not (private and "SLURM_PLUGINS" in os.environ):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no private Slurm here: use tests/cluster/run")

    folder = tmp_path_factory.mktemp("slurm")
    (folder / "slurm.conf").write_text(CONFIGURATION.format(folder=folder, plugins=os.environ["SLURM_PLUGINS"]))
    (folder / "bin").mkdir()
    (folder / "bin" / "srun").write_text(SRUN.format(folder=folder, srun=shutil.which("srun")))
    (folder / "bin" / "srun").chmod(0o755)
    subprocess.run(["mungekey", f"--keyfile={folder}/munge.key-file"], check=True)
    munge_files = [f"--{name}={folder}/munge.{name}" for name in ("socket", "key-file", "pid-file", "seed-file")]

    slurm = Slurm(folder)
    with ExitStack() as running:
        # Forced, because other users cannot reach a socket in pytest's folder.
        running.enter_context(daemon(slurm, "munged", "--foreground", "--force", *munge_files))
        wait_for((folder / "munge.socket").exists, "munged")
        running.enter_context(daemon(slurm, "slurmctld-wlm", "-D"))
        running.enter_context(
            daemon(slurm, "slurmd-wlm", "-D", "-N", "localhost", "-d", shutil.which("slurmstepd-wlm"))
        )
        wait_for(lambda: "idle" in slurm.call("sinfo"), "the node")
        yield slurm
        slurm.call("scancel", "--user=root")
        wait_for(lambda: not slurm.call("squeue", "--noheader"), "the jobs to end")
