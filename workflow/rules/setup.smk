# Validate the configuration, and name what all rules share.

import os
import re
from pathlib import Path

from snakemake.exceptions import IncompleteCheckpointException
from snakemake.io import IOFile
from snakemake.settings.types import DeploymentMethod

from firstfit.config.load import load_configuration, resolve_imported
from firstfit.pipeline.lifecycle import Lifecycle, lock, stopping_on_input_errors
from firstfit.pipeline.needs import Needs, machine_memory_mb
from firstfit.pipeline.recipes import Recipes
from firstfit.pipeline.run import Run
from firstfit.pipeline.software import job_environment, job_interpreter
from firstfit.textbook.contents import has_textbook

RESULTS = Path(workflow.pathvars.apply("<results>"))
IMPORTED = not workflow.modifier.is_main_snakefile()

with stopping_on_input_errors():
    if IMPORTED:
        configuration = resolve_imported(config)
    else:
        # Not Snakemake's `config`, which merges files deeply and reads `no` as false.
        given = workflow.config_settings
        configuration = load_configuration(given.configfiles, given.config)
        folder_lock = lock(RESULTS) if workflow.is_main_process else None

run = Run(configuration, RESULTS, lambda dataset: checkpoints.normalize.get(dataset=dataset))
recipes = Recipes(run, writable=workflow.is_main_process)
# Only a cluster's profile says how many jobs to submit at once.
ON_CLUSTER = workflow.nodes is not None
needs = Needs(run, ON_CLUSTER, too_early=IncompleteCheckpointException)
lifecycle = Lifecycle(run, needs, forget=lambda path: workflow.persistence.cleanup_metadata(IOFile(path)))

if workflow.is_main_process and not (IMPORTED or ON_CLUSTER or "mem_mb" in workflow.global_resources):
    workflow.register_resource("mem_mb", machine_memory_mb())
if workflow.remote_exec:
    # A node may have no home folder to write to, and the job step's own Snakemake insists on a cache.
    os.environ.update(XDG_CACHE_HOME=os.path.abspath(".snakemake/cache"))

HAS_TEXTBOOK = has_textbook(configuration)
ROOT = Path(str(workflow.current_basedir)).parents[1]
IN_CONDA = DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method
ENVIRONMENT = lambda wildcards: job_environment(RESULTS) if IN_CONDA else None

# In the command or in `params`, these paths would rerun every job when the checkout or the environment moves.
python, libraries = job_interpreter(RESULTS, IN_CONDA)
os.environ.update(FIRSTFIT_PYTHON=python, FIRSTFIT_LIBRARIES=libraries, FIRSTFIT_ROOT=str(ROOT))

# `exec` and $PPID let a step notice when Snakemake is killed.
STEP = (
    'PYTHONPATH="$FIRSTFIT_LIBRARIES" exec "$FIRSTFIT_PYTHON" -P "$FIRSTFIT_ROOT"/scripts/%s.py'
    " {input.recipe:q} {threads} {resources.mem_mb} $PPID &> {log:q}"
)


wildcard_constraints:
    dataset="|".join(map(re.escape, run.datasets)),
    family=r"\w+",
    part=r"[\w-]+",


onstart:
    jobs = set(workflow.dag.needrun_jobs())
    refused = lifecycle.begin([path for job in jobs for path in job.output])
    # Snakemake never starts a job that it takes to be running, so these datasets keep their files.
    workflow.dag.register_running({job for job in jobs if job.wildcards.get("dataset") in refused})


onsuccess:
    lifecycle.end(jobs_failed=False)


onerror:
    lifecycle.end(jobs_failed=True)
