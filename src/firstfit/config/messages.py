"""Validation that fails with one sentence."""

import re
import reprlib
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from firstfit.config.section import suggestion
from firstfit.errors import InputError

Checked = TypeVar("Checked", bound=BaseModel)


def validated(section: type[Checked], content: Any, source: str) -> Checked:
    try:
        return section.model_validate(content)
    except ValidationError as failure:
        error = failure.errors()[0]
    place = ".".join(str(key) for key in error["loc"] if key != "[key]" and not isinstance(key, int))
    value = error["input"]
    if error["type"] == "value_error":
        remedy = str(error["ctx"]["error"])
    elif error["type"] == "literal_error":
        remedy = suggestion(str(value), re.findall("'([^']*)'", error["ctx"]["expected"]))
    elif error["type"] in ("model_type", "dict_type"):
        remedy = "give `key: value` pairs here, each on an indented line of its own"
    elif error["type"] == "missing":
        remedy = "this key is required"
    else:
        remedy = re.sub(r"^Input|^\w+(?= should)", "it", error["msg"]).split(", unable")[0]
        remedy = remedy.replace(" after validation", "")
    if isinstance(value, dict):
        problem = f"{place}: {remedy}" if place else remedy
    else:
        shown = "empty" if value is None else reprlib.repr(value)
        problem = f"{place} cannot be {shown}. {remedy[0].upper()}{remedy[1:]}"
    raise InputError(f"{source}: {problem}{'' if problem[-1] in '.?' else '.'}")
