"""Matching the columns that a request names with those of the file."""

from dataclasses import dataclass
from itertools import combinations

from firstfit.errors import InputError
from firstfit.formats import quote
from firstfit.reading.names import locate, unknown_column
from firstfit.reading.request import Request
from firstfit.reading.rows import Rows

_COMPATIBLE = ({"keep", "categorical"}, {"target", "keep"}, {"target", "categorical"}, {"group", "time"})


@dataclass(frozen=True)
class Roles:
    """Positions of columns in the training file."""

    target: int
    group: int | None
    time: int | None
    drop: set[int]
    keep: set[int]
    categorical: set[int]


def assign_roles(request: Request, rows: Rows) -> Roles:
    locate(rows.names, rows.names, rows.source)  # Refuses a repeated name.
    named = {
        "target": [request.target],
        "group": [request.group] if request.group else [],
        "time": [request.time] if request.time else [],
        "drop": request.drop,
        "keep": request.keep,
        "categorical": request.categorical,
    }
    found = {key: _positions(key, [str(name) for name in names], rows) for key, names in named.items()}
    for first, second in combinations(found, 2):
        # Group and time columns are no features, so dropping them or calling them codes changes nothing.
        harmless = {first, second} in _COMPATIBLE or (first != "target" and second == "categorical")
        harmless |= first in ("group", "time") and second == "drop"
        if not harmless and (both := found[first] & found[second]):
            raise InputError(
                f"{rows.source}: the column {quote(rows.names[min(both)])} is named under both `{first}` and "
                f"`{second}`. Remove it from one of them."
            )
    group, time = (min(found[key], default=None) for key in ("group", "time"))
    return Roles(min(found["target"]), group, time, found["drop"], found["keep"], found["categorical"])


def _positions(key: str, names: list[str], rows: Rows) -> set[int]:
    positions = locate(names, rows.names, rows.source) if names else {}
    for name in names:
        if name not in positions:
            raise unknown_column(name, f"named under `{key}`", rows.names, rows.source)
    return set(positions.values())
