"""From a family's configuration to the settings that are fitted."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

from firstfit.families.family import Family, Parameter


@dataclass(frozen=True)
class Grid:
    settings: list[dict[str, float]]
    """Simplest first, so that the first of equally good settings is the one to choose."""
    options: dict[str, str]
    notes: list[str]


def expand_grid(family: Family, configured: Mapping[str, Any], gamma_scale: float, fold_rows: int) -> Grid:
    """A key that `configured` leaves out keeps its default. `fold_rows` is the fewest that a fold fits on."""
    axes, notes = {}, []
    for parameter in family.parameters:
        values = _values(parameter, configured.get(parameter.name, parameter.default), gamma_scale)
        if parameter.counts_rows and max(values) > fold_rows:
            values = {value for value in values if value <= fold_rows} or {fold_rows}
            notes.append(
                f"The grid of {family.title} is cut to {parameter.name} ≤ {max(values)}, "
                f"because a fold fits on only {fold_rows} rows."
            )
        axes[parameter.name] = sorted(values, reverse=parameter.simpler == "larger")
    settings = [dict(zip(axes, point, strict=True)) for point in product(*axes.values())]
    options = {option.name: configured.get(option.name, option.choices[0]) for option in family.options}
    return Grid(settings, options, notes)


def _values(parameter: Parameter, configured: Any, gamma_scale: float) -> set[float]:
    if isinstance(configured, str):
        multiples = (parameter.multiples_of_scale or {})[configured]
        return {float(f"{multiple * gamma_scale:.12g}") for multiple in multiples}
    return set(map(int if parameter.whole else float, configured))
