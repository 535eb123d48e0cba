"""Numbers as people write them, parsed exactly."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from firstfit.arrays import Bools, Floats
from firstfit.reading.arrow import DIGITS, among, holds, is_numeric, matches, only, to_floats, to_numpy, to_text
from firstfit.reading.gaps import NUMBER_GAPS
from firstfit.reading.rows import Cells, trim

OTHER_MARK = {".": ",", ",": "."}

_CURRENCY = r"(?:(?:US|R|A|C|NZ|HK)?\p{Sc}|USD|EUR|GBP|CHF|JPY|INR|kr\.?|zł|Kč)"
_SAME_CURRENCY = {"US$": "$", "USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "INR": "₹", "kr.": "kr"}
_TIDYING = (
    ("[−–]", "-"),
    # A spreadsheet's accounting format writes zero as a dash beside the currency.
    (rf"^{_CURRENCY} *-$|^- *{_CURRENCY}$", "0"),
    (rf"^([-+(]?) ?{_CURRENCY} ?| ?(?:{_CURRENCY}|%)(\)?)$", r"\1\2"),
    (r"^\((.*)\)$|^(.*)-$", r"-\1\2"),
)
_ROUGH = r"(?i)\W*(?:[a-z]{1,3}\W+|[a-z]{2,3})?\d[^/:]*|\W*inf.*"
_PROBE = 64


@dataclass(frozen=True)
class Numbers:
    """A column read as numbers, as far as it goes."""

    values: Floats
    """NaN for a gap or a word."""
    words: Bools
    """The cells that are neither numbers nor gaps."""
    shown: frozenset[str] = frozenset()
    """The decimal marks that some cell shows beyond doubt."""
    doubtful: dict[str, Bools] = field(default_factory=dict)
    """By mark, the cells such as 1,234 in which it may part thousands. `values` takes it as decimal."""
    percent: bool = False
    foreign: Bools | None = None
    """If there are several currencies, the cells that are not in the first one."""


def parse_numbers(cells: Cells, missing: Sequence[str], unit: str = "") -> Numbers:
    """Read the cells as numbers. `missing` are further marks for a gap; `unit` may follow each number."""
    if is_numeric(cells.values):
        numbers = Numbers(to_floats(cells.values), np.zeros(len(cells.values), bool))
    else:
        numbers = _plain(cells.values, missing) or _decorated(cells, missing, unit)
    # The mark -999 also stands for -999.0.
    marks = [value for value in map(as_float, missing) if value is not None]
    if not marks:
        return numbers
    return replace(numbers, values=np.where(np.isin(numbers.values, marks), np.nan, numbers.values))


def as_float(text: str) -> float | None:
    try:
        return None if "_" in text else float(text)
    except ValueError:
        return None


def _cast(text: pa.Array) -> Floats | None:
    try:
        # A cast that fails is slow, so try a few cells first.
        if len(text) > 8 * _PROBE:
            text.slice(0, 4 * _PROBE).cast(pa.float64())
        return to_floats(text)
    except pa.ArrowInvalid:
        return None


def _plain(text: pa.Array, missing: Sequence[str]) -> Numbers | None:
    """The quick way, for bare numbers that share one decimal mark."""
    if not holds(text.slice(0, _PROBE), DIGITS) and not holds(text, DIGITS):
        return None
    mark, values = ".", _cast(text)
    if values is None and (filled := to_numpy(pc.binary_length(text)) > 0).any() and not filled.all():
        values = _cast(only(text, filled))
    if values is None:
        text = trim(text)
        text = only(text, ~among(text, NUMBER_GAPS.union(missing)))
        if holds(text, ",") and not holds(text, "."):
            mark = ","
        values = _cast(text if mark == "." else pc.replace_substring(text, ",", "."))
    if values is None:
        return None
    words = np.zeros(len(values), bool)
    if not holds(text, mark):
        return Numbers(values, words)
    doubtful = _doubtful(text, values, mark)
    if doubtful is None:
        return Numbers(values, words, frozenset(mark))
    return Numbers(values, words, doubtful={mark: doubtful} if doubtful.any() else {})


def _doubtful(text: pa.Array, values: Floats, mark: str) -> Bools | None:
    """The cells with the mark if it may part thousands in all of them; None if it is surely decimal."""
    # Most columns are settled by their first values, without a look at the text.
    if any(0 < size < 1 or round(size, 3) < size for size in np.abs(values[:_PROBE]).tolist()):
        return None
    text, grouped = to_text(text), rf"[-+]?(?:[1-9]\d{{0,2}}[{mark}]\d{{3}}|\d*|(?i:nan))"
    if matches(text.slice(0, _PROBE), grouped).all() and matches(text, grouped).all():
        return matches(text, f".*[{mark}].*")
    return None


def _pattern(decimal: str) -> str:
    """A number with this decimal mark, whose thousands may be parted in the Western or the Indian way."""
    other = f"[{OTHER_MARK[decimal]}]"
    whole = rf"\d+|[1-9]\d{{0,2}}(?:(?:{other}\d{{3}})+|(?:[ '’]\d{{3}})+)"
    if decimal == ".":
        whole += r"|[1-9]\d?(?:,\d\d)+,\d{3}"
    return rf"[-+]?(?:(?:{whole})(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?|[-+]?(?i:inf|infinity)"


def _decorated(cells: Cells, missing: Sequence[str], unit: str) -> Numbers:
    """Numbers with signs, units or thousands marks, perhaps among words."""
    text, index = cells.distinct.values, cells.distinct.index
    gaps = among(text, NUMBER_GAPS.union(missing))
    # Compatibility forms turn full-width digits and no-break spaces into plain ones.
    bare = text if pc.all(pc.string_is_ascii(text)).as_py() else pc.utf8_normalize(text, "NFKC")
    if unit:
        bare = pc.replace_substring_regex(bare, rf" ?\Q{unit}\E$", "")
    # The patterns below are slow to compile, which tells in a wide table of codes such as A1 or 0/1.
    if not matches(bare, _ROUGH).any():
        return Numbers(np.full(len(index), np.nan), ~gaps[index])
    foreign = _foreign(bare, gaps)
    for pattern, replacement in _TIDYING:
        bare = pc.replace_substring_regex(bare, pattern, replacement)
    fits = {mark: matches(bare, _pattern(mark)) & ~gaps for mark in OTHER_MARK}
    read = {mark: _with_decimal(only(bare, fits[mark]), mark) for mark in OTHER_MARK}
    differ = fits["."] & fits[","] & (read["."] != read[","])
    # Of two readings, the one that takes the mark as decimal is the smaller.
    as_comma = fits[","] & (~fits["."] | (np.abs(read[","]) < np.abs(read["."])))
    doubtful = {".": differ & ~as_comma, ",": differ & as_comma}
    return Numbers(
        np.where(as_comma, read[","], read["."])[index],
        ~(fits["."] | fits[","] | gaps)[index],
        frozenset(mark for mark, other in OTHER_MARK.items() if (fits[mark] & ~fits[other]).any()),
        {mark: found[index] for mark, found in doubtful.items() if found.any()},
        holds(text, "%"),
        foreign[index] if foreign.any() else None,
    )


def _foreign(text: pa.Array, gaps: Bools) -> Bools:
    """The values in another currency than the first that has one."""
    found = pc.extract_regex(only(text, ~gaps), f"(?P<sign>{_CURRENCY})").flatten()[0]
    signs = pc.unique(found).drop_null().to_pylist()
    currencies = [_SAME_CURRENCY.get(sign, sign) for sign in signs]
    return among(to_text(found), [sign for sign, one in zip(signs, currencies, strict=True) if one != currencies[0]])


def _with_decimal(text: pa.Array, decimal: str) -> Floats:
    digits = pc.replace_substring_regex(text, f"[ '’{OTHER_MARK[decimal]}]", "")
    return to_floats(pc.replace_substring(digits, decimal, "."))


def shared_unit(cells: Cells, words: Bools) -> str:
    """The unit, such as kg, if every word in the column is a number followed by that one unit."""
    text = cells.distinct.values
    first = text.slice(int(cells.distinct.index[np.argmax(words)]), 1)
    found = pc.extract_regex(pc.utf8_normalize(first, "NFKC"), r"^[-+]?[\d.,]+ ?(?P<unit>[\pL°][\pL°/23]{0,9})$")
    return found[0]["unit"].as_py() if found[0].is_valid else ""
