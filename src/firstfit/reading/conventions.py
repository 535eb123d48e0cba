"""Settling what one cell cannot: whether 1,234 is over a thousand, and whether 01/02/2024 is in January."""

from collections.abc import Iterator

import numpy as np

from firstfit.arrays import Floats
from firstfit.formats import quote
from firstfit.reading.arrow import holds, is_numeric
from firstfit.reading.dates import Dates, date_share, parse_dates
from firstfit.reading.numbers import OTHER_MARK, Numbers, parse_numbers
from firstfit.reading.request import DateOrder, ReadOptions
from firstfit.reading.rows import Cells, Rows

_OTHER_ORDER: dict[DateOrder, DateOrder] = {"day_first": "month_first", "month_first": "day_first"}


class Conventions:
    """What one file has shown so far of how it writes numbers and dates.

    A column's own cells count first. In the training file the options come next, then the other
    columns. In a later file the other columns come before the options, which were not written for it.
    """

    def __init__(self, options: ReadOptions, is_training_file: bool) -> None:
        self.missing = tuple(str(mark).strip() for mark in options.missing)
        self.notes: list[str] = []
        self._options = options
        self._is_training_file = is_training_file
        self._marks: set[str] = set()
        self._orders: dict[str, DateOrder] = {}
        self._searched: set[str] = set()

    def read(self, rows: Rows) -> None:
        """Move on to these rows of the file."""
        self._rows = rows
        self._searched.clear()

    def numbers(self, cells: Cells, parsed: Numbers, trained: str = "") -> tuple[Floats, str]:
        """The column's finite values and its decimal mark. `trained` is its mark in the training file."""
        if parsed.foreign is not None:
            raise cells.error(
                parsed.foreign,
                "is in another currency than other cells of the column, so the amounts cannot be compared. "
                "Convert them to one currency.",
            )
        values, decimal = parsed.values, min(parsed.shown, default="")
        self._marks |= parsed.shown
        for mark, doubtful in parsed.doubtful.items():
            decimal = self._decimal(parsed, mark, trained)
            if not decimal:
                raise cells.error(
                    doubtful,
                    f"can be read in two ways, since {mark!r} may mark decimals or thousands. "
                    "Name the decimal mark: `read: {decimal: '.'}` or `read: {decimal: ','}`.",
                )
            if decimal != mark:
                values = np.where(doubtful, np.round(values * 1000), values)
                if not parsed.shown and not self._options.decimal and self._is_training_file:
                    self.notes.append(
                        f"In {quote(cells.name)}, {mark!r} was taken to part thousands. "
                        f"If it marks decimals, set `read: {{decimal: {mark!r}}}`."
                    )
        if np.isinf(values).any():
            raise cells.error(
                np.isinf(values),
                "is infinite, and no model can use that. Correct it, or have infinities taken for gaps: "
                "`read: {missing: [inf, -inf]}`.",
            )
        return values, decimal

    def _decimal(self, parsed: Numbers, mark: str, trained: str) -> str:
        separator, stated = self._rows.separator or ",", self._options.decimal or ""
        if len(parsed.shown) == 1:
            return min(parsed.shown)
        if stated and self._is_training_file:
            return stated
        self._search_for_marks()
        if len(self._marks) == 1:
            return min(self._marks)
        if mark == "." and separator == ",":
            return mark
        if stated or trained == mark:
            return stated or mark
        if mark == ".":
            return "." if separator != ";" and trained != "," else ""
        # Where commas part the cells they are hardly decimal marks, but a lone column shows no separator.
        return "." if separator == "," and len(self._rows.names) > 1 else ""

    def _search_for_marks(self) -> None:
        for mark in OTHER_MARK.keys() - self._searched - self._marks:
            self._searched.add(mark)
            for cells in self._text_columns():
                if holds(cells.values, mark):
                    parsed = parse_numbers(cells, self.missing)
                    if mark in parsed.shown and not parsed.words.any():
                        self._marks.add(mark)
                        break

    def _text_columns(self) -> Iterator[Cells]:
        columns = map(self._rows.cells, range(len(self._rows.names)))
        return (cells for cells in columns if not is_numeric(cells.values))

    def seconds(self, cells: Cells, parsed: Dates, trained: str = "") -> tuple[Floats, str]:
        """The column's times, and the order of day and month if that mattered."""
        if np.array_equal(parsed.seconds["day_first"], parsed.seconds["month_first"], equal_nan=True):
            return parsed.seconds["day_first"], ""
        order = self._orders.get(cells.name) or _shown_order(parsed) or self._likely_order(parsed, trained)
        if order is None:
            raise cells.error(
                np.abs(parsed.seconds["day_first"] - parsed.seconds["month_first"]) > 0,
                "may have the day or the month first, and no other date settles it. "
                "Say which: `read: {dates: day_first}` or `read: {dates: month_first}`.",
            )
        self._orders[cells.name] = order
        contrary = np.isnan(parsed.seconds[order]) & ~np.isnan(parsed.seconds[_OTHER_ORDER[order]])
        if contrary.any():
            raise cells.error(
                contrary,
                f"is no date with the {order.replace('_', ' ')}, as others in the column were read. "
                "Write them all alike, best as 2024-01-31.",
            )
        return parsed.seconds[order], order

    def _likely_order(self, parsed: Dates, trained: str) -> DateOrder | None:
        stated = self._options.dates
        if stated and self._is_training_file:
            return stated
        others = (parse_dates(cells, self.missing) for cells in self._text_columns() if date_share(cells))
        shown = {_shown_order(other) for other in others if not other.words.any()} - {None}
        if len(shown) == 1:
            return shown.pop()
        if parsed.dotted and not stated:
            return "day_first"
        return stated or next((order for order in _OTHER_ORDER if order == trained), None)


def _shown_order(parsed: Dates) -> DateOrder | None:
    """The order under which more of the cells are dates."""
    failures = {order: np.isnan(seconds).sum() for order, seconds in parsed.seconds.items()}
    return next((order for order, other in _OTHER_ORDER.items() if failures[order] < failures[other]), None)
