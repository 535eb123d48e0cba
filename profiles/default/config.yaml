# Snakemake applies this to every run of the workflow, over any other profile.

# When one dataset fails, the others finish.
keep-going: true
# A killed run resumes by itself.
rerun-incomplete: true
# The workflow holds a lock that the system releases however the run ends. Snakemake's own outlives `kill -9`.
nolock: true
# The default scheduler starts a solver each time a job ends, which takes longer than most of the jobs.
scheduler: greedy
# All but `source-cache`, which would need a writable home folder on every node.
shared-fs-usage: [persistence, input-output, software-deployment, sources, storage-local-copies]
