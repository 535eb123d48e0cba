# From a source to split, normalized rows.


rule generate:
    """Draw one of the textbook's datasets."""
    input:
        recipe=recipes.generate,
    output:
        "<results>/{dataset}/data/train.csv",
        "<results>/{dataset}/data/validation.csv",
    log:
        "<results>/{dataset}/logs/generate.log",
    localrule: needs.may_read_here(*run.datasets)
    conda:
        ENVIRONMENT
    resources:
        **needs.of("split"),
    message:
        "{wildcards.dataset}: drawing points"
    shell:
        STEP % "generate"


rule export_builtin:
    """Write out one of scikit-learn's bundled tables."""
    input:
        recipe=recipes.before_fits("export_builtin", "builtin"),
    output:
        "<results>/{dataset}/data/table.csv",
    log:
        "<results>/{dataset}/logs/export_builtin.log",
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        **needs.of("split"),
    message:
        "{wildcards.dataset}: writing the bundled table"
    shell:
        STEP % "export_builtin"


rule split:
    """Read the table, give its columns their types, and split its rows."""
    input:
        run.made_tables,
        # The recipe tracks a table by its content. Only an importing workflow can have a rule that makes it.
        lambda wildcards: run.own_tables(wildcards.dataset) if IMPORTED else [],
        recipe=recipes.split,
    output:
        description="<results>/{dataset}/prepared/dataset.json",
        arrays="<results>/{dataset}/prepared/rows.npz",
        rows="<results>/{dataset}/rows.csv",
        columns="<results>/{dataset}/columns.csv",
    log:
        "<results>/{dataset}/logs/split.log",
    conda:
        ENVIRONMENT
    resources:
        **needs.of("split"),
    message:
        "{wildcards.dataset}: reading and splitting"
    shell:
        STEP % "split"


checkpoint normalize:
    """Fit imputation, scaling and encoding on training rows. The sweeps are planned from its outline."""
    input:
        rules.split.output.description,
        rules.split.output.arrays,
        recipe=recipes.before_fits("normalize", "scaling"),
    output:
        encoders="<results>/{dataset}/prepared/normalization.json",
        outline="<results>/{dataset}/prepared/outline.json",
    log:
        "<results>/{dataset}/logs/normalize.log",
    conda:
        ENVIRONMENT
    resources:
        **needs.of("normalize"),
    message:
        "{wildcards.dataset}: normalizing"
    shell:
        STEP % "normalize"


PREPARED = [rules.split.output.description, rules.split.output.arrays, *rules.normalize.output]
