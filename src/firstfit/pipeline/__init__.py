"""What the Snakefile asks about a run. Plain Python: nothing here imports Snakemake."""
