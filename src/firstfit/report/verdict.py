"""The verdict in plain sentences, for the report, the front page and the terminal."""

from collections.abc import Iterator
from pathlib import Path

from firstfit import formats
from firstfit.families.table import BASELINE, family_named
from firstfit.inference.verdict import Estimate, Verdict
from firstfit.scoring.metrics import METRIC_TITLES
from firstfit.scoring.tuning import Tuning


def verdict_sentences(folder: Path) -> list[str]:
    return sentences(Verdict.load(folder), Tuning.load(folder))


def sentences(verdict: Verdict, tuning: Tuning) -> list[str]:
    """The first is the headline."""
    return [*_opening(verdict, tuning), _score(verdict), *_gain(verdict, tuning), *_others(verdict, tuning)]


def model_name(family: str, tuning: Tuning) -> str:
    """For a sentence. An approximation is part of the name, so that no score appears without it."""
    title, approximation = family_named(family).title, tuning.families[family].approximation
    return f"the {title}" if family == BASELINE else f"{title} ({approximation})" if approximation else title


def interval(estimate: Estimate, metric: str) -> str:
    """Empty if there is none."""
    if not (formats.is_defined(estimate.low) and formats.is_defined(estimate.high)):
        return ""
    return f"{formats.score(estimate.low, metric)} to {formats.score(estimate.high, metric)}"


def p_clause(written: str) -> str:
    return f"p {written}" if written.startswith("<") else f"p = {written}"


def _opening(verdict: Verdict, tuning: Tuning) -> list[str]:
    model = model_name(verdict.recommended, tuning)
    if setting := tuning.families[verdict.recommended].setting:
        model += f" with {formats.listed(formats.setting({name: value}) for name, value in setting.items())}"
    if verdict.gain_is_supported:
        return [f"Use {model}."]
    if verdict.recommended != BASELINE:
        return [
            "There is no evidence of a gain over the baseline.",
            f"Cross-validation picks {model}, but it often picks a model on pure noise too.",
        ]
    source = " in cross-validation" if verdict.families("better") else ""
    return [
        f"There is no evidence of a gain over the baseline{source}.",
        f"The recommended model is the baseline itself, which {_baseline_rule(tuning)}.",
    ]


def _baseline_rule(tuning: Tuning) -> str:
    if not tuning.shape.classes:
        return "always predicts the training mean"
    return f"always predicts the {'same' if tuning.objective.weighted else 'most frequent'} class"


def _score(verdict: Verdict) -> str:
    title, rows = METRIC_TITLES[verdict.metric], formats.count_of(verdict.rows, "validation row")
    if not formats.is_defined(verdict.score.value):
        return f"Its {title} cannot be computed on the {rows}."
    bounds = interval(verdict.score, verdict.metric)
    doubt = f"95% interval {bounds}" if bounds else f"too few {verdict.unit}s for an interval"
    miss = f", so a typical miss is {formats.number(verdict.score.value**0.5)}" if verdict.metric == "mse" else ""
    return f"On {rows} its {title} is {formats.score(verdict.score.value, verdict.metric)} ({doubt}){miss}."


def _gain(verdict: Verdict, tuning: Tuning) -> Iterator[str]:
    if verdict.recommended == BASELINE or not formats.is_defined(verdict.gain):
        return
    baseline = f"The baseline, which {_baseline_rule(tuning)}, scores "
    baseline += formats.score(verdict.baseline.value, verdict.metric)
    comparison = verdict.comparisons[BASELINE]
    p = p_clause(formats.p_value(comparison.p_value))
    if verdict.gain_is_supported:
        yield f"{baseline}, so {_size_of_gain(verdict)} ({p})."
    elif comparison.standing == "better":
        yield f"{baseline}, which is better ({p})."
    elif formats.is_defined(comparison.p_value):
        yield f"{baseline}, and the two cannot be told apart ({p})."
    else:
        yield f"{baseline}, and there are too few {verdict.unit}s to test the difference."


def _size_of_gain(verdict: Verdict) -> str:
    if verdict.metric in formats.RATES:
        return f"the gain is {formats.percent(verdict.gain).removesuffix('%')} percentage points"
    if verdict.metric in ("auc", "r2"):
        return f"the gain is {formats.score(verdict.gain, verdict.metric)}"
    return f"the model cuts that by {formats.percent(verdict.gain / verdict.baseline.value)}"


def _others(verdict: Verdict, tuning: Tuning) -> Iterator[str]:
    groups: dict[str, list[str]] = {}
    for name, comparison in verdict.comparisons.items():
        if name != BASELINE:
            standing = comparison.standing if formats.is_defined(comparison.p_value) else "untested"
            groups.setdefault(standing, []).append(model_name(name, tuning))
    endings = {
        "better": "scored better on these rows, but only cross-validation chooses, so that the score stays honest",
        "indistinguishable": "cannot be told apart from the recommended model on these rows",
        "worse": "scored clearly worse",
        "untested": "could not be tested against the recommended model",
    }
    for group, ending in endings.items():
        if group in groups:
            yield f"{formats.capital(formats.listed(groups[group]))} {ending}."
