# Scores, choices and stored models.


rule score:
    """Score every setting, and choose by cross-validation."""
    input:
        PREPARED,
        run.fits,
        recipe=recipes.after_fits("score", "metric", "positive", "models"),
    output:
        scores=report(
            "<results>/{dataset}/scores.csv",
            caption="../report/captions/scores.rst",
            category="{dataset}",
            labels={"result": "All scores"},
        ),
        tuning="<results>/{dataset}/tuning.json",
    log:
        "<results>/{dataset}/logs/score.log",
    conda:
        ENVIRONMENT
    resources:
        **needs.of("score"),
    message:
        "{wildcards.dataset}: scoring"
    shell:
        STEP % "score"


SCORED = [*PREPARED, run.fits, *rules.score.output]


rule store:
    """Store each family's chosen model, with its validation predictions and its weights."""
    input:
        *SCORED,
        recipe=recipes.after_fits("store", "refit", "read", "scaling", "seed"),
    output:
        model=directory("<results>/{dataset}/model"),
        predictions="<results>/{dataset}/predictions.csv",
        weights="<results>/{dataset}/weights.csv",
    log:
        "<results>/{dataset}/logs/store.log",
    conda:
        ENVIRONMENT
    resources:
        **needs.of("store"),
    message:
        "{wildcards.dataset}: storing the models"
    shell:
        STEP % "store"


rule compare:
    """Give each family's validation score an interval, and test the differences."""
    input:
        *SCORED,
        recipe=recipes.after_fits("compare", "seed"),
    output:
        summary=report(
            "<results>/{dataset}/summary.csv",
            caption="../report/captions/summary.rst",
            category="{dataset}",
            labels={"result": "Ranking"},
        ),
        verdict="<results>/{dataset}/verdict.json",
    log:
        "<results>/{dataset}/logs/compare.log",
    conda:
        ENVIRONMENT
    resources:
        **needs.of("compare"),
    message:
        "{wildcards.dataset}: comparing the families"
    shell:
        STEP % "compare"
