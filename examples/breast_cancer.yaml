# A real table that comes with scikit-learn, so nothing is downloaded:
#
#   firstfit run --configfile examples/breast_cancer.yaml --out study
#   snakemake --cores 4 --configfile examples/breast_cancer.yaml
datasets:
  breast_cancer:
    builtin: breast_cancer
    positive: malignant
