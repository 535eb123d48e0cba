# conda env create -f environment.yml && conda activate firstfit
name: firstfit
channels:
  - conda-forge
dependencies:
  - python>=3.11,<3.14
  - pip
  # conda-forge has no Snakemake, and one pinned list serves both conda and make.
  - pip:
      - --requirement requirements.txt
      - --editable .
