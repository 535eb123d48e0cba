# `--profile slurm`. Any of these can be overridden on the command line; see docs/cluster.md.
__use_yte__: true
__definitions__:
  - from os import environ

executor: slurm
# Jobs in the queue at once, and light rules at once on the machine that submits them.
jobs: 100
local-cores: 2
# Each retry asks for twice the memory and the time.
retries: 2
# A shared file system may be slow to show what another node wrote.
latency-wait: 60

# Slurm's own variables, which the plugin would override with its guesses.
default-resources:
  slurm_account: ?repr(environ.get("SBATCH_ACCOUNT", ""))
  slurm_partition: ?repr(environ.get("SBATCH_PARTITION", ""))

slurm-jobname-prefix: firstfit
# With `sacct`, a run waits for ever on a cancelled job.
slurm-status-command: squeue
# Most steps take seconds, and the default of 40 is paid by each step in a chain.
slurm-init-seconds-before-status-checks: 10
# As a script, the command is not expanded by a second shell.
slurm-pass-command-as-script: true
