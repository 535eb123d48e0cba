"""The group and time columns, which decide the splits and are no features."""

from collections.abc import Sequence

import numpy as np
import pyarrow.compute as pc

from firstfit.arrays import Bools, Floats, Ints
from firstfit.formats import count_of, quote
from firstfit.reading.arrow import among, matches, only, to_floats
from firstfit.reading.conventions import Conventions
from firstfit.reading.dates import parse_dates
from firstfit.reading.gaps import CATEGORY_GAPS, NUMBER_GAPS
from firstfit.reading.levels import loose_key
from firstfit.reading.numbers import parse_numbers
from firstfit.reading.rows import Cells
from firstfit.table import Column, Finding

_PERIOD = r"(?i)(\d{4})[- ]?[qwhm](\d\d?)"
_TIME_REASON = "orders the rows for the splits"


def rank_groups(files: Sequence[Cells], missing: Sequence[str]) -> tuple[Column, Ints, list[Finding]]:
    """Each row's group, over all the files. Rows without one may belong together, so they form one group."""
    marks, name = CATEGORY_GAPS.union(missing), files[0].name
    keys = [
        ["" if value in marks else loose_key(value) for value in cells.distinct.values.to_pylist()] for cells in files
    ]
    ordered = sorted(set().union(*keys), key=lambda key: (isinstance(key, str), key))
    rank = {key: position for position, key in enumerate(ordered)}
    ranks = [np.array([rank[key] for key in own])[cells.distinct.index] for own, cells in zip(keys, files, strict=True)]
    gaps = [int((own == rank.get("", -1)).sum()) for own in ranks]
    message = (
        f"{quote(name)} is missing in {count_of(sum(gaps), 'row')}. They were held together as one group, "
        "in case they belong together. Fill in their groups to have them split like the rest."
    )
    column = Column(name, "category", "group", "holds rows together in the splits", gaps[0])
    return column, np.concatenate(ranks), [Finding("missing_group", name, message)] if sum(gaps) else []


def read_times(
    cells: Cells, conventions: Conventions, labelled: Bools, trained: Column | None = None
) -> tuple[Column, Floats]:
    """Numbers that order the rows. `trained` is the column as the training file had it."""
    column, times = _parse_times(cells, conventions, trained)
    gaps = np.isnan(times)
    if (gaps & labelled).any():
        raise cells.error(
            gaps & labelled,
            "gives no time, so its row has no place in the order "
            f"({count_of(int((gaps & labelled).sum()), 'row')} in all). Fill in the time or remove the row.",
        )
    # Rows without a target take no part, so any time will do for them.
    return column, np.where(gaps, np.nanmax(times), times)


def _parse_times(cells: Cells, conventions: Conventions, trained: Column | None) -> tuple[Column, Floats]:
    kind, spelling = (trained.kind, trained.spelling) if trained else (None, "")
    numbers = parse_numbers(cells, conventions.missing)
    if kind == "number" or (kind is None and not numbers.words.any()):
        words, kind = numbers.words, "number"
        times, spelling = conventions.numbers(cells, numbers, spelling)
    elif kind == "text" or (kind is None and matches(cells.distinct.values, _PERIOD).any()):
        (times, words), kind = _periods(cells, conventions), "text"
    else:
        dates = parse_dates(cells, conventions.missing, serials=True)
        # Among numbers with a stray word, the word is what needs correcting.
        mostly_numbers = kind is None and numbers.words.sum() < dates.words.sum()
        words, kind = numbers.words if mostly_numbers else dates.words, "date"
        times, spelling = conventions.seconds(cells, dates, spelling)
        times = times / 86_400
    if words.any():
        raise cells.error(
            words,
            "cannot be put in order with the other times. `time` needs all numbers, all dates such as "
            "2024-01-31, or all periods such as 2024-Q1.",
        )
    return Column(cells.name, kind, "time", _TIME_REASON, int(np.isnan(times).sum()), spelling=spelling), times


def _periods(cells: Cells, conventions: Conventions) -> tuple[Floats, Bools]:
    """Quarters, weeks and the like as numbers, and the cells that are none."""
    text, index = cells.distinct.values, cells.distinct.index
    found = matches(text, _PERIOD)
    year, period = (to_floats(pc.replace_substring_regex(only(text, found), _PERIOD, part)) for part in (r"\1", r"\2"))
    words = ~found & ~among(text, NUMBER_GAPS.union(conventions.missing))
    return (year + period / 100)[index], words[index]
