"""The `models` section, made from what each family declares."""

import math
from functools import partial
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field, PlainValidator, create_model, model_validator

from firstfit.config.section import Section, as_list
from firstfit.families.family import Family, Parameter
from firstfit.families.table import FAMILY_NAMES, family_named
from firstfit.limits import MAX_SETTINGS


class FamilySection(Section):
    @model_validator(mode="after")
    def _small_enough(self) -> "FamilySection":
        count = math.prod(len(values) for _, values in self if isinstance(values, list | tuple))
        if count > MAX_SETTINGS:
            raise ValueError(f"the grid has {count:,} settings, and the limit is {MAX_SETTINGS:,}. Thin it out")
        return self


def allowed_values(parameter: Parameter) -> str:
    kind = "whole numbers" if parameter.whole else "numbers"
    bound = "of 0 or more" if parameter.zero_allowed else "above 0"
    words = [*[".inf"] * parameter.infinity_allowed, *(parameter.multiples_of_scale or {})]
    return " or ".join([f"a list of {kind} {bound}", *(f"`{word}`" for word in words)])


def _grid_values(parameter: Parameter, value: Any) -> list[float] | str:
    refusal = ValueError(f"give {allowed_values(parameter)}")
    try:
        values = list(as_list(value))
        if len(values) == 1 and values[0] in (parameter.multiples_of_scale or {}):
            return values[0]
        numbers = [float(str(one).lower().replace(".inf", "inf")) for one in values]
    except (TypeError, ValueError):
        raise refusal from None
    if not numbers or not all(_is_allowed(parameter, number) for number in numbers):
        raise refusal
    return [int(number) for number in numbers] if parameter.whole else numbers


def _is_allowed(parameter: Parameter, number: float) -> bool:
    if number == math.inf:
        return parameter.infinity_allowed
    return (number >= 0 if parameter.zero_allowed else number > 0) and (number.is_integer() or not parameter.whole)


def _family_section(family: Family) -> type[BaseModel]:
    fields: dict[str, Any] = {}
    for parameter in family.parameters:
        check = PlainValidator(partial(_grid_values, parameter), json_schema_input_type=list[float] | float | str)
        default = parameter.default if isinstance(parameter.default, str) else list(parameter.default)
        fields[parameter.name] = (Annotated[Any, check], Field(default, description=parameter.description))
    for option in family.options:
        fields[option.name] = (
            Literal[*option.choices],
            Field(option.choices[0], description=option.description),
        )
    return create_model(family.name, __base__=FamilySection, **fields)


FAMILY_SECTIONS = {name: _family_section(family_named(name)) for name in FAMILY_NAMES}

_FIELDS: dict[str, Any] = {
    name: (Annotated[section | None, BeforeValidator(lambda keys: {} if keys is None else keys)], None)
    for name, section in FAMILY_SECTIONS.items()
}
Models = create_model("Models", __base__=Section, **_FIELDS)
