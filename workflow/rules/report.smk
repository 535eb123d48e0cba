# Figures and pages. They read results and fit nothing.


FINDINGS = [
    rules.store.output.predictions,
    rules.store.output.weights,
    *rules.compare.output,
    *rules.survey.output,
    *rules.diagnose.output,
]


rule figures:
    """Draw a dataset's figures."""
    input:
        *SCORED,
        FINDINGS,
        recipe=recipes.after_fits("figures"),
    output:
        directory("<results>/{dataset}/figures"),
    log:
        "<results>/{dataset}/logs/figures.log",
    conda:
        ENVIRONMENT
    resources:
        **needs.of("figures"),
    message:
        "{wildcards.dataset}: drawing figures"
    shell:
        STEP % "figures"


rule dataset_report:
    """Write a dataset's report, with its ranking and methods ready to paste."""
    input:
        *SCORED,
        FINDINGS,
        rules.figures.output,
        recipe=recipes.after_fits("dataset_report", "seed", "scaling", "refit", templates=["page/*", "dataset/*"]),
    output:
        page=report(
            "<results>/{dataset}/report.html",
            caption="../report/captions/dataset_report.rst",
            category="{dataset}",
            labels={"result": "Report"},
        ),
        latex="<results>/{dataset}/ranking.tex",
        markdown="<results>/{dataset}/ranking.md",
        methods="<results>/{dataset}/methods.md",
    log:
        "<results>/{dataset}/logs/dataset_report.log",
    localrule: needs.may_read_here(*run.datasets)
    conda:
        ENVIRONMENT
    resources:
        **needs.of("dataset_report"),
    message:
        "{wildcards.dataset}: writing the report"
    shell:
        STEP % "dataset_report"


# Snakemake remakes a missing file only if something asks for it.
DATASET_RESULTS = [
    rules.split.output.rows,
    rules.split.output.columns,
    rules.score.output.scores,
    rules.store.output.model,
    *FINDINGS,
    *rules.figures.output,
    *rules.dataset_report.output,
]

# The front page waits for the reports that it links to, but is not remade with one. `ancient` ignores only files
# that exist, so it names a report's sibling.
LINKED_REPORTS = ancient(collect(rules.dataset_report.output.methods, dataset=run.datasets))


if not HAS_TEXTBOOK:

    rule front_page:
        """Give the one dataset's verdict, or compare the datasets."""
        input:
            LINKED_REPORTS,
            collect(FINDINGS, dataset=run.datasets),
            recipe=recipes.publish(
                RESULTS,
                "front_page",
                "front_page",
                {"datasets": list(run.datasets)},
                templates=["page/*", "front/*"],
            ),
        output:
            "<results>/report.html",
        log:
            "<results>/logs/front_page.log",
        localrule: True
        conda:
            ENVIRONMENT
        resources:
            mem_mb=300,
        message:
            "writing the front page"
        shell:
            STEP % "front_page"
