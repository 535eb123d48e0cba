"""Validate the configuration, and name what all rules share."""

import re
from pathlib import Path

from snakemake.settings.types import DeploymentMethod

from firstfit.config.load import load_configuration, resolve_imported
from firstfit.pipeline.lifecycle import Lifecycle, lock, stopping_on_input_errors
from firstfit.pipeline.needs import Needs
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
needs = Needs(run)
lifecycle = Lifecycle(run)

HAS_TEXTBOOK = has_textbook(configuration)
ROOT = Path(str(workflow.current_basedir)).parents[1]
ENVIRONMENT = job_environment(RESULTS, write=workflow.is_main_process)
PYTHON = job_interpreter(RESULTS, DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method)

# Every step is `scripts/<rule>.py RECIPE THREADS MEMORY_MB`. `exec` lets it notice when Snakemake is killed.
STEP = "exec {PYTHON:q} -P {ROOT:q}/scripts/%s.py {input.recipe:q} {threads} {resources.mem_mb}"


wildcard_constraints:
    dataset="|".join(map(re.escape, run.datasets)),
    family=r"\w+",
    part=r"[\w-]+",


onstart:
    lifecycle.begin([path for job in workflow.dag.needrun_jobs() for path in job.output])


onsuccess:
    lifecycle.succeed()


onerror:
    lifecycle.fail()
