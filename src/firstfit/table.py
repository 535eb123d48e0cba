"""A table whose columns have their types, before anything is learned from its values."""

from dataclasses import dataclass, field
from typing import Any, Literal, Self

from firstfit.arrays import Array, Floats, Ints

Task = Literal["classification", "regression"]
Kind = Literal["number", "category", "boolean", "date", "text"]
Fate = Literal["used", "target", "group", "time", "dropped", "identifier", "free_text", "constant"]

GAP = -1
UNSEEN = -2


@dataclass(frozen=True)
class Column:
    """One column of the input, and what became of it."""

    name: str
    kind: Kind
    fate: Fate
    reason: str
    """A short phrase for the reader, such as "every value is different"."""
    gaps: int = 0
    numbers: tuple[str, ...] = ()
    """The names of the columns that it gives to `Features.numbers`: its own, or the parts of a date."""
    levels: tuple[str, ...] = ()
    """For a used category or boolean, the values as typed, sorted. It is then a column of `Features.codes`."""
    spelling: str = field(default="", compare=False)
    """What settles a doubt in new rows: the training file's decimal mark, or its order of day and month."""
    unit: str = field(default="", compare=False)
    """What followed each number, such as "%" or "kg"; or "share" if all lay within -1 and 1."""
    missing: tuple[str, ...] = field(default=(), compare=False)
    """The marks that `read: missing` added for a gap. They hold for new rows too, however those arrive."""


@dataclass(frozen=True)
class Schema:
    """The input's columns in file order, and the target."""

    columns: tuple[Column, ...]
    target: str
    task: Task
    labels: tuple[str, ...]
    """The classes as typed, sorted (by value if all are numbers). Empty for regression."""

    @property
    def number_names(self) -> list[str]:
        return [name for column in self.columns for name in column.numbers]

    @property
    def number_sources(self) -> list[str]:
        """The input column behind each column of `Features.numbers`."""
        return [column.name for column in self.columns for _ in column.numbers]

    @property
    def categories(self) -> list[Column]:
        """The input column behind each column of `Features.codes`."""
        return [column for column in self.columns if column.levels]

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        columns = tuple(
            Column(**column | {key: tuple(column.get(key, ())) for key in ("numbers", "levels", "missing")})
            for column in stored["columns"]
        )
        return cls(columns, stored["target"], stored["task"], tuple(stored["labels"]))


@dataclass(frozen=True)
class Features:
    """The used columns of some rows, in the input's own units."""

    numbers: Floats
    """(rows, number columns), float64, NaN for a gap."""
    codes: Ints
    """(rows, category columns), int32: an index into `Column.levels`, `GAP` or `UNSEEN`."""

    def __len__(self) -> int:
        return len(self.numbers)

    def take(self, rows: Array | slice) -> "Features":
        return Features(self.numbers[rows], self.codes[rows])


@dataclass(frozen=True)
class Finding:
    """A row of checks.csv. The message says what was found, what it means and what to do."""

    check: str
    column: str
    message: str


@dataclass(frozen=True)
class Table:
    """Every data row of the input in file order: the first file's, then the validation file's."""

    schema: Schema
    features: Features
    target: Floats
    """The number to predict, or an index into `Schema.labels`. NaN for a gap."""
    first_file_rows: int
    groups: Ints | None
    """The rank of each row's group among the sorted group values."""
    times: Floats | None
    """Numbers that order the rows in time."""
    findings: tuple[Finding, ...]
    notes: tuple[str, ...]
    """What was decided while reading and how to override it: the task, the marks taken for gaps."""
