"""What every part of the configuration has in common."""

from difflib import get_close_matches
from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        for key in value:
            if key not in cls.model_fields:
                raise ValueError(f"unknown key `{key}`. {suggestion(str(key), list(cls.model_fields))}")
        return value


def suggestion(typed: str, known: list[str]) -> str:
    by_lower = {name.lower(): name for name in known}
    if near := get_close_matches(typed.lower(), by_lower, n=1):
        return f"Did you mean `{by_lower[near[0]]}`?"
    return f"Choose among {', '.join(known)}." if known else "There are no keys to set here."


def as_list(value: Any) -> Any:
    """People write `drop: id` for `drop: [id]`, and Python callers pass ranges and arrays."""
    if value is None:
        return []
    return [value] if isinstance(value, str | int | float) else value
