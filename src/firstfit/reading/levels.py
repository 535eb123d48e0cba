"""Categories and labels: which spellings are one value, and in what order the values stand."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from decimal import Decimal
from functools import lru_cache

import numpy as np

from firstfit.arrays import Ints
from firstfit.reading.names import fold
from firstfit.reading.rows import Cells
from firstfit.table import GAP, UNSEEN

TRUTHS = {
    **dict.fromkeys(("true", "t", "yes", "y", "wahr", "vrai", "verdadero"), 1),
    **dict.fromkeys(("false", "f", "no", "n", "falsch", "faux", "falso"), 0),
}
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d{1,3})?")


def value_of(text: str) -> Decimal | None:
    """The exact value of a plain number, however long."""
    return Decimal(text.replace(",", ".")) if _NUMBER.fullmatch(text.lower()) else None


def _word_key(text: str) -> str:
    return fold(text).removesuffix(".") or text


def loose_key(text: str) -> Decimal | str:
    """Equal for two spellings that a spreadsheet or a typist could turn into each other."""
    value = value_of(text)
    return _word_key(text) if value is None else value


def is_boolean(levels: Sequence[str]) -> bool:
    return len(levels) == 2 and {TRUTHS.get(fold(level)) for level in levels} == {0, 1}


def in_order(levels: Iterable[str]) -> tuple[str, ...]:
    """Sorted, by value if all are numbers."""
    levels = sorted(levels)
    values = {level: value for level in levels if (value := value_of(level)) is not None}
    return tuple(sorted(levels, key=values.__getitem__) if len(values) == len(levels) else levels)


def count_values(cells: Cells, gaps: Collection[str]) -> Counter[str]:
    """How often each value other than a gap occurs."""
    counts: Counter[str] = Counter()
    for value, count in zip(cells.distinct.values.to_pylist(), cells.distinct.counts.tolist(), strict=True):
        if not _is_gap(value, gaps):
            counts[unicodedata.normalize("NFC", value)] += count
    return counts


def _is_gap(value: str, gaps: Collection[str]) -> bool:
    return value in gaps or _without_zero_decimals(value) in gaps


def _without_zero_decimals(text: str) -> str:
    return re.sub(r"^(-?\d+)[.,]0{1,2}$", r"\1", text) if text.endswith("0") else text


def merge_spellings(counts: Counter[str]) -> dict[str, list[str]]:
    """Each level, under its commonest spelling, with its other spellings."""
    alike = defaultdict(list)
    for value in sorted(counts, key=lambda value: (-counts[value], value)):
        alike[_without_zero_decimals(_word_key(value))].append(value)
    if _case_has_meaning(alike):
        return {value: [] for value in counts}
    return {first: others for first, *others in alike.values()}


def _case_has_meaning(alike: dict[str, list[str]]) -> bool:
    """The letters a and A, or the genotypes AaBb and aaBB, are not slips of the shift key."""
    if alike.keys() <= TRUTHS.keys() | {"m"}:
        return False
    for key, spellings in alike.items():
        cases = {" ".join(spelling.split()).removesuffix(".") for spelling in spellings}
        if len(cases) > 1 and key != key.upper() and key not in TRUTHS:
            unusual = [case for case in cases if case not in (key, key.upper(), key.title(), key.capitalize())]
            if len(key) <= 2 or len(unusual) > 1:
                return True
    return False


@lru_cache(maxsize=256)
def _lookup(levels: tuple[str, ...]) -> tuple[dict[str, int], dict[Decimal | str, int]]:
    keys = list(map(loose_key, levels))
    shared = Counter(keys)
    loose = {key: code for code, key in enumerate(keys) if shared[key] == 1}
    truths = [TRUTHS.get(key) if isinstance(key, str) else key for key in keys]
    if len(levels) == 2 and set(truths) == {0, 1}:
        for spelling, truth in TRUTHS.items():
            loose[spelling] = loose[Decimal(truth)] = truths.index(truth)
    return {level: code for code, level in enumerate(levels)}, loose


def encode(cells: Cells, levels: tuple[str, ...], gaps: Collection[str]) -> Ints:
    """Each row's index into the levels, by its spelling or else by an equivalent one; `GAP`; or `UNSEEN`."""
    exact, loose = _lookup(levels)

    def code(value: str) -> int:
        known = exact.get(unicodedata.normalize("NFC", value))
        if known is not None:
            return known
        if _is_gap(value, gaps):
            return GAP
        return exact.get(_without_zero_decimals(value), loose.get(loose_key(value), UNSEEN))

    return np.array(list(map(code, cells.distinct.values.to_pylist())), np.int32)[cells.distinct.index]
