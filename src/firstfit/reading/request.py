"""What the user asks of a table. Importing this loads no numerical library."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

DateOrder = Literal["day_first", "month_first"]


@dataclass(frozen=True)
class ReadOptions:
    """The `read:` keys. Each settles something that is otherwise found from the file."""

    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    header: int | bool | Sequence[str] | None = None
    """The 1-based line of the names, False if there are none, or the names for a file without them."""
    sheet: str | int | None = None
    """A sheet's name, or its 1-based position."""
    missing: Sequence[str] = ()
    """Further marks for a gap."""
    dates: DateOrder | None = None

    @property
    def header_line(self) -> int | None:
        return self.header if isinstance(self.header, int) and not isinstance(self.header, bool) else None


@dataclass(frozen=True)
class Request:
    """A table, the column to predict, and the user's word on the other columns."""

    table: Path
    target: str
    validation: Path | None = None
    task: str = "auto"
    drop: Sequence[str] = ()
    keep: Sequence[str] = ()
    categorical: Sequence[str] = ()
    group: str | None = None
    time: str | None = None
    read: ReadOptions = field(default_factory=ReadOptions)
