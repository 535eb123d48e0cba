# firstfit: generate or read -> split -> normalize -> fit -> score -> select -> figures -> report
#
# <results>/
#     report.html                 the front page: the textbook's chapters, or the datasets side by side
#     textbook/                   the chapters' figures and exercises
#     {dataset}/
#         data/                   generated or bundled tables
#         prepared/               typed and split rows, and their normalization
#         fits/{family}/          each sweep's models and predictions
#         *.csv                   rows, columns, scores, summary, predictions, weights, checks
#         model/  figures/  report.html
#         recipes/  logs/         what each job was given, and what it said

from snakemake.utils import min_version

min_version("9.27")


include: "workflow/rules/setup.smk"
include: "workflow/rules/data.smk"
include: "workflow/rules/fit.smk"
include: "workflow/rules/select.smk"
include: "workflow/rules/diagnose.smk"
include: "workflow/rules/report.smk"
include: "workflow/rules/textbook.smk"


report: "workflow/report/captions/workflow.rst"


rule all:
    default_target: True
    input:
        "<results>/report.html",
        collect(DATASET_RESULTS, dataset=run.datasets),
        TEXTBOOK_RESULTS,
    localrule: True
