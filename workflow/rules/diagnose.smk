# What could make the verdict untrue, and what the recommended model rests on.


rule survey:
    """Check the data, and fit the yardstick. It needs no sweep, so it runs beside them."""
    input:
        PREPARED,
        recipe=recipes.before_fits("survey", "seed", "metric", "positive", "generator"),
    output:
        "<results>/{dataset}/diagnostics/survey.json",
        "<results>/{dataset}/diagnostics/yardstick.npz",
    log:
        "<results>/{dataset}/logs/survey.log",
    conda:
        ENVIRONMENT
    resources:
        **needs.of("survey"),
    message:
        "{wildcards.dataset}: checking the data"
    shell:
        STEP % "survey"


rule diagnose:
    """Check the fits, and probe the recommended model."""
    input:
        *SCORED,
        rules.survey.output,
        rules.compare.output,
        recipe=recipes.after_fits("diagnose", "seed", "scaling"),
    output:
        checks=report(
            "<results>/{dataset}/checks.csv",
            caption="../report/captions/checks.rst",
            category="{dataset}",
            labels={"result": "Checks"},
        ),
        probes="<results>/{dataset}/diagnostics/probes.json",
    log:
        "<results>/{dataset}/logs/diagnose.log",
    conda:
        ENVIRONMENT
    resources:
        **needs.of("diagnose"),
    message:
        "{wildcards.dataset}: probing the recommended model"
    shell:
        STEP % "diagnose"
