"""A methods paragraph, made from what ran."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from firstfit import formats
from firstfit.data.dataset import Dataset
from firstfit.data.encoder import MAX_LEVELS, Encoder
from firstfit.diagnostics.probes import YARDSTICK_METHOD, Probes
from firstfit.families.table import family_named
from firstfit.inference.verdict import Method, Verdict
from firstfit.report.verdict import interval, model_name
from firstfit.scoring.metrics import METRIC_TITLES, PROBABILITY_FLOOR
from firstfit.scoring.tuning import Tuning

ONE_STANDARD_ERROR = (
    "Breiman, L., Friedman, J. H., Olshen, R. A. and Stone, C. J. (1984). Classification and Regression Trees. "
    "Wadsworth."
)
TEMPERATURE = (
    "Guo, C., Pleiss, G., Sun, Y. and Weinberger, K. Q. (2017). On calibration of modern neural networks. "
    "Proceedings of the 34th International Conference on Machine Learning, 1321–1330."
)
SCALINGS = {"standard": "standardized", "minmax": "scaled to the range 0 to 1", "none": "left unscaled"}
MOST_LISTED_VALUES = 7


@dataclass
class Methods:
    """`paragraph` cites by number, and leaves what it cited in `references`."""

    dataset: Dataset
    encoder: Encoder
    tuning: Tuning
    verdict: Verdict
    probes: Probes
    settings: Mapping[str, Any]
    version: str
    references: list[str] = field(default_factory=list)

    def paragraph(self) -> str:
        parts = (self._data(), self._encoding(), self._models(), self._choice(), self._assessment())
        return " ".join(sentence for part in parts for sentence in part)

    def _cite(self, reference: str) -> str:
        if not reference:
            return ""
        reference = reference.removesuffix(".") + "."
        if reference not in self.references:
            self.references.append(reference)
        return f" [{self.references.index(reference) + 1}]"

    def _named(self, method: Method) -> str:
        return method.name + self._cite(method.reference)

    def _data(self) -> Iterator[str]:
        dataset, schema = self.dataset, self.dataset.schema
        fates = {column.fate: column.name for column in schema.columns}
        used = formats.count_of(sum(column.fate == "used" for column in schema.columns), "column")
        kind = f"{dataset.classes} classes" if dataset.classes else "a number"
        software = f"firstfit {self.version}".strip()
        yield f"We predicted “{schema.target}” ({kind}) from {used} with {software} (seed {self.settings['seed']})."
        if len(dataset.files) > 1:
            source = "from a separate file"
        elif "time" in fates:
            source = f"that came last by “{fates['time']}”"
        else:
            source = "held out at random" + (", stratified by class" if dataset.classes else "")
        rows = formats.count_of(len(dataset.validation), "row")
        yield f"Models were fitted on {len(dataset.train):,} training rows and validated on {rows} {source}."
        if "group" in fates:
            where = "in the same fold" if len(dataset.files) > 1 else "on one side of every split"
            yield f"Rows with the same “{fates['group']}” stayed {where}."

    def _encoding(self) -> Iterator[str]:
        encoder, steps = self.encoder, []
        if len(encoder.with_gaps):
            steps.append("missing numbers were replaced by the median and flagged by an indicator")
        if len(encoder.medians):
            steps.append(f"numbers were {SCALINGS[self.settings['scaling']]}")
        if encoder.levels:
            pooled = any(levels.pooled for levels in encoder.levels)
            pooling = f" (all but the {MAX_LEVELS - 1} most frequent levels pooled)" if pooled else ""
            steps.append(f"categories were one-hot encoded{pooling}")
        yield f"{formats.capital(formats.listed(steps))}."
        yield "All preprocessing was fitted on training rows only, and again within each fold."

    def _models(self) -> Iterator[str]:
        *others, last = map(self._family, self.tuning.families)
        yield f"We compared {'; '.join(others)}; and {last}." if others else f"We fitted {last}."
        if self.tuning.objective.weighted:
            yield "Classes were weighted inversely to their frequency."
        if failed := sum(tuned.converged.count(False) for tuned in self.tuning.families.values()):
            yield f"We excluded {formats.count_of(failed, 'setting')} that did not converge."

    def _family(self, name: str) -> str:
        family, tuned = family_named(name), self.tuning.families[name]
        details = [
            _grid(parameter.name, sorted({setting[parameter.name] for setting in tuned.settings}))
            for parameter in family.parameters
        ]
        details += [
            f"{option.name}: {tuned.options[option.name]}"
            for option in family.options
            if tuned.options.get(option.name, option.choices[0]) != option.choices[0]
        ]
        details += filter(None, [tuned.approximation])
        return family.method + self._cite(family.citation) + (f" ({'; '.join(details)})" if details else "")

    def _choice(self) -> Iterator[str]:
        dataset, tuning = self.dataset, self.tuning
        order = "" if dataset.train.times is None else ", each fold being predicted from earlier rows only"
        yield (
            f"Each family's setting was chosen by {METRIC_TITLES[tuning.objective.metric]} in "
            f"{dataset.fold_count}-fold cross-validation on the training rows{order}, and the simplest family within "
            f"one standard error of the best was selected{self._cite(ONE_STANDARD_ERROR)}."
        )
        if tuning.families[tuning.recommended].link.temperature is not None:
            citation = self._cite(TEMPERATURE)
            yield f"Its probabilities were calibrated by temperature scaling on out-of-fold scores{citation}."
        if tuning.objective.metric == "cross_entropy":
            yield f"Cross entropy took probabilities below {PROBABILITY_FLOOR:g} as {PROBABILITY_FLOOR:g}."

    def _assessment(self) -> Iterator[str]:
        verdict, metric = self.verdict, self.verdict.metric
        units = {"row": "rows", "group": "groups", "block": "blocks of consecutive rows"}[verdict.unit]
        yield (
            f"Validation scores were given 95% intervals by {self._named(verdict.interval_method)}, and families were "
            f"compared with the selected one by {self._named(verdict.test_method)} with "
            f"{self._named(verdict.correction_method)}, treating {units} as independent."
        )
        setting = formats.setting(self.tuning.families[verdict.recommended].setting)
        model = model_name(verdict.recommended, self.tuning) + (f" ({setting})" if setting else "")
        if formats.is_defined(verdict.score.value):
            bounds = interval(verdict.score, metric)
            yield (
                f"The selected model, {model}, had a validation {METRIC_TITLES[metric]} of "
                f"{formats.score(verdict.score.value, metric)}{f' (95% interval {bounds})' if bounds else ''}; "
                f"as a yardstick outside the selection, {self._named(YARDSTICK_METHOD)}, had "
                f"{formats.score(self.probes.yardstick.score.value, metric)}."
            )
        else:
            yield f"The selected model was {model}; its validation {METRIC_TITLES[metric]} could not be computed."
        if not verdict.gain_is_supported:
            yield "There was no evidence that the selected model gains over the baseline."
        if self.settings["refit"]:
            yield "After scoring, the stored models were fitted again on all rows."


def _grid(name: str, values: list[float]) -> str:
    if len(values) > MOST_LISTED_VALUES:
        return f"{len(values)} values of {name} from {formats.short(values[0])} to {formats.short(values[-1])}"
    return f"{name} = {', '.join(formats.short(value).replace(',', '') for value in values)}"
