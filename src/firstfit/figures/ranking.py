"""Every family's validation score with its interval, and the yardstick apart from them."""

import numpy as np
from matplotlib.axes import Axes

from firstfit import formats
from firstfit.diagnostics.probes import Yardstick
from firstfit.families.table import BASELINE, family_named
from firstfit.figures.drawing import Drawing, inches, score_axis
from firstfit.figures.style import BLUE, FAINT, GREY, INK, ORANGE, panel
from firstfit.inference.verdict import Estimate, Verdict
from firstfit.scoring.metrics import METRIC_TITLES
from firstfit.scoring.tuning import Tuning

ROW_INCHES = 0.27
# A score this many times further from the recommended one than the near intervals reach would squeeze them flat.
FAR = 4


def draw_ranking(tuning: Tuning, verdict: Verdict, yardstick: Yardstick) -> Drawing:
    names = list(verdict.scores)
    labels = [_label(name, tuning) for name in names] + ["Yardstick: boosting"]
    estimates = [*verdict.scores.values(), yardstick.score]
    cv = [tuning.families[name].cv[tuning.families[name].chosen or 0] for name in names]
    places = [*range(len(names)), len(names) + 0.4]
    colours = [BLUE if name == tuning.recommended else GREY for name in names] + [ORANGE]
    row_inches = ROW_INCHES * (1.25 if any("\n" in label for label in labels) else 1)
    left = inches("\n".join(labels).splitlines()) + 0.1
    figure, axes = panel((4.4, 0.8 + row_inches * (len(labels) + 0.4)), left=left, top=0.28, right=0.2)

    low, high = _limits(verdict, estimates, cv)
    for place, estimate, colour in zip(places, estimates, colours, strict=True):
        _draw_estimate(axes, place, estimate, colour, (low, high), verdict.metric)
    axes.plot([], [], "o-", color=GREY, markersize=4.5, label="Validation, 95% interval")
    axes.plot(cv, places[:-1], "|", color=INK, markersize=9, markeredgewidth=1, label="Cross-validation")
    axes.axhline(len(names) - 0.3, color=GREY, linewidth=0.6, linestyle=(0, (3, 3)))
    axes.set(xlim=(low, high), ylim=(places[-1] + 0.7, -0.6))
    axes.set_yticks(places, labels)
    axes.get_yticklabels()[names.index(tuning.recommended)].set(color=BLUE, fontweight="bold")
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    axes.grid(axis="x", color=FAINT)
    score_axis(axes.xaxis, verdict.metric)
    axes.xaxis.label.set_text(f"{axes.get_xlabel()} ({'lower' if tuning.objective.sign > 0 else 'higher'} is better)")
    axes.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=2, borderaxespad=0.3, borderpad=0)
    scores = (
        f"{label} {formats.score(estimate.value, verdict.metric)}".replace("\n", " ")
        for label, estimate in zip(labels, estimates, strict=True)
    )
    alt = f"Validation {METRIC_TITLES[verdict.metric]}: {'; '.join(scores)}."
    return Drawing("ranking", figure, alt, "An arrow points to a score far off the scale." if axes.texts else "")


def _label(name: str, tuning: Tuning) -> str:
    title, approximation = formats.capital(family_named(name).title), tuning.families[name].approximation
    return f"{title}\n({approximation.partition(',')[0]})" if approximation else title


def _limits(verdict: Verdict, estimates: list[Estimate], cv: list[float]) -> tuple[float, float]:
    """Wide enough for all but the scores that are far from the rest, as a baseline's usually is."""
    rows = [[one.value, one.low, one.high, other] for one, other in zip(estimates, [*cv, np.nan], strict=True)]
    values = np.array(rows)
    centre = verdict.score.value if np.isfinite(verdict.score.value) else cv[0]
    reaches = np.nan_to_num(np.fmax.reduce(np.abs(values - centre), axis=1), posinf=0)
    models = np.delete(reaches, list(verdict.scores).index(BASELINE))
    distances = np.nan_to_num(np.abs(values[:, 0] - centre))
    near = values[distances <= (FAR * np.quantile(models, 0.75) or np.inf)]
    low, high = near[np.isfinite(near)].min(), near[np.isfinite(near)].max()
    margin = 0.05 * (high - low) or 0.05 * abs(high) or 0.01
    return low - margin, high + margin


def _draw_estimate(
    axes: Axes, place: float, estimate: Estimate, colour: str, limits: tuple[float, float], metric: str
) -> None:
    low, high = limits
    written = formats.score(estimate.value, metric)
    if estimate.value > high:
        axes.text(high, place, f"{written} →", color=colour, ha="right", va="center")
    elif estimate.value < low:
        axes.text(low, place, f"← {written}", color=colour, ha="left", va="center")
    else:
        ends = np.clip([estimate.low, estimate.high], low, high)
        axes.plot(ends, [place, place], color=colour, linewidth=1.8, solid_capstyle="butt")
        axes.plot(estimate.value, place, "o", color=colour, markersize=5)
