"""A linear model's weights in the input's own units, each category's against a reference level."""

from collections.abc import Iterator
from dataclasses import dataclass

from firstfit.arrays import Floats
from firstfit.data.encoder import Encoder
from firstfit.models.model import Model
from firstfit.table import GAP, Schema

INTERCEPT = "(intercept)"
GAP_LEVEL = "(gap)"
POOLED_LEVEL = "(rare levels)"


@dataclass(frozen=True)
class Weight:
    favours: str
    """The class whose score the weight adds to. Empty for regression."""
    against: str
    """The one class that it is set against, if there is one."""
    column: str
    level: str
    reference: str
    weight: float
    """Per unit of a number, or for this level instead of the reference."""
    scaled_weight: float
    """Per unit of the encoded column, which makes columns comparable."""


def weights_of(model: Model, schema: Schema) -> Iterator[Weight]:
    """Nothing for a family that is not linear."""
    linear = model.fitted.family.weights(model.fitted.fit, 0)
    if linear is None:
        return
    names = [(schema.labels[one], "" if other is None else schema.labels[other]) for one, other in linear.contrasts]
    for (favours, against), intercept, row in zip(
        names or [("", "")], linear.intercepts, linear.coefficients, strict=True
    ):
        for term in _terms(model.encoder, schema, float(intercept), row):
            yield Weight(favours, against, *term)


def _terms(
    encoder: Encoder, schema: Schema, intercept: float, coefficients: Floats
) -> list[tuple[str, str, str, float, float]]:
    start = len(encoder.centres)
    per_unit = coefficients[:start] * encoder.factors
    names = schema.number_names
    numbers = [(name, "", "") for name in names] + [(names[index], GAP_LEVEL, "") for index in encoder.with_gaps]
    terms = [(*number, *weights) for number, *weights in zip(numbers, per_unit, coefficients, strict=False)]
    for column, levels in zip(schema.categories, encoder.levels, strict=True):
        typed = [GAP_LEVEL if code == GAP else column.levels[code] for code in levels.own]
        typed += [POOLED_LEVEL] * bool(levels.pooled)
        reference, *others = coefficients[start : start + levels.width]
        intercept += reference
        for level, other in zip(typed[1:], others, strict=True):
            terms.append((column.name, level, typed[0], other - reference, other - reference))
        start += levels.width
    return [(INTERCEPT, "", "", intercept - per_unit @ encoder.centres, intercept), *terms]
