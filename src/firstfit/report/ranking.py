"""The ranking as text cells, the same for the page, LaTeX and Markdown."""

from dataclasses import dataclass

from firstfit import formats
from firstfit.families.table import family_named
from firstfit.inference.verdict import Comparison, Verdict
from firstfit.report.verdict import interval
from firstfit.scoring.tuning import Tuning

NO_MODEL = "did not converge"
STANDINGS = {"better": "better", "worse": "worse", "indistinguishable": "no clear difference"}


@dataclass(frozen=True)
class Entry:
    family: str
    title: str
    approximation: str
    setting: str
    cv: str = formats.UNDEFINED
    validation: str = formats.UNDEFINED
    interval: str = ""
    p_value: str = ""
    standing: str = NO_MODEL

    @property
    def recommended(self) -> bool:
        return self.standing == "recommended"

    @property
    def name(self) -> str:
        return f"{self.title} ({self.approximation})" if self.approximation else self.title

    @property
    def cells(self) -> list[str]:
        """What follows the name in an exported table."""
        setting = self.standing if self.standing == NO_MODEL else self.setting
        return [setting, self.cv, self.validation, self.interval, self.p_value]


def ranking(verdict: Verdict, tuning: Tuning) -> list[Entry]:
    """Best first by cross-validation, then the families that have no model."""
    names = dict.fromkeys([*verdict.scores, *tuning.families])
    return [_entry(name, verdict, tuning) for name in names]


def _standing(comparison: Comparison) -> str:
    return STANDINGS[comparison.standing] if formats.is_defined(comparison.p_value) else "not tested"


def _entry(name: str, verdict: Verdict, tuning: Tuning) -> Entry:
    tuned, metric, comparison = tuning.families[name], verdict.metric, verdict.comparisons.get(name)
    names = (name, formats.capital(family_named(name).title), tuned.approximation or "")
    if tuned.chosen is None:
        return Entry(*names, setting="")
    return Entry(
        *names,
        setting=formats.setting(tuned.setting),
        cv=formats.score(tuned.cv[tuned.chosen], metric),
        validation=formats.score(verdict.scores[name].value, metric),
        interval=interval(verdict.scores[name], metric),
        p_value=formats.p_value(comparison.p_value) if comparison and formats.is_defined(comparison.p_value) else "",
        standing=_standing(comparison) if comparison else "recommended",
    )
