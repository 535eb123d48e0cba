# One sweep per family, cut into as many jobs as its cost is worth.


rule fit:
    """Fit a family's grid for some folds, or on all training rows."""
    input:
        PREPARED,
        recipe=recipes.fit,
    output:
        "<results>/{dataset}/fits/{family}/{part}.npz",
    log:
        "<results>/{dataset}/logs/fit-{family}-{part}.log",
    priority: needs.longest_first
    conda:
        ENVIRONMENT
    resources:
        **needs.of("fit"),
    message:
        "{wildcards.dataset}: fitting {wildcards.family} ({wildcards.part})"
    shell:
        STEP % "fit"
