"""Dates and times of day as people write them, and the numbers that a model gets from them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from firstfit.arrays import Bools, Floats
from firstfit.reading.arrow import among, matches, only, to_bools, to_floats, to_numpy, to_text
from firstfit.reading.date_spellings import respelled
from firstfit.reading.gaps import NUMBER_GAPS
from firstfit.reading.request import DateOrder
from firstfit.reading.rows import Cells

PARTS = ("days", "month", "weekday", "hour")

# English, with the German, French and Spanish names that begin otherwise.
_MONTHS = (
    "jan(?:uary?|vier|v)?|ene(?:ro)?",
    "feb(?:ruary?|rero)?|f[ée]v(?:rier|r)?",
    "mar(?:ch|s|zo)?|märz?|mrz",
    "apr(?:il)?|a[vb]r(?:il)?",
    "mayo?|mai",
    "jun(?:e|io?)?|juin",
    "jul(?:y|io?)?|juil(?:let)?",
    "aug(?:ust)?|août|ago(?:sto)?",
    "sep(?:t|tember|tembre|tiembre)?",
    "o[ck]t(?:ober|obre|ubre)?",
    "nov(?:ember|embre|iembre)?",
    "de[cz](?:ember)?|déc(?:embre)?|dic(?:iembre)?",
)
_FIELD = rf"\d{{1,4}}|{'|'.join(_MONTHS)}"
_DATE = (
    r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
    rf"(?P<a>{_FIELD})(?:st|nd|rd|th)?(?P<between>[-/., 年]+)(?P<b>{_FIELD})(?:st|nd|rd|th)?"
    r"(?:[-/., 月]+(?P<c>\d{1,4})日?)?"
)
_CLOCK = (
    r"(?P<hour>\d\d?):(?P<minute>[0-5]\d)(?::(?P<second>[0-6]\d(?:\.\d+)?))?[ \x{202f}]?(?P<half>[ap]m)? ?"
    r"(?:z|utc|gmt)?(?:(?P<zone_hour>[-+]\d\d):?(?P<zone_minute>\d\d)?)?"
)
_USUAL = f"(?:{_DATE})?(?:(?:^|t|,? +|,? at )(?:{_CLOCK}))?"
_SPREADSHEET_EPOCH = 25_569
_DAY = 86_400


@dataclass(frozen=True)
class Dates:
    """A column read as dates, as far as it goes."""

    seconds: dict[DateOrder, Floats]
    """Since 1970 in UTC, by the order taken for day and month. NaN where that order gives no date."""
    words: Bools
    """The cells that are neither dates nor gaps."""
    dotted: bool
    """Whether day and month are parted by full stops, which no country does with the month first."""
    clock_only: bool


def date_share(cells: Cells) -> float:
    """The share of the rows that have the rough shape of a date or a time: a quick test before parsing."""
    shape = r".*(?:\d{4}[-/. 年]|[-/. ]\d{4}|\d:\d\d|[-/. ].*[-/. ]\d\d).*|\d\d?[A-Za-z]{3}\d{4}|\d{8}[T_]\d{6}.*"
    shaped = matches(cells.distinct.values, shape)
    return float(cells.distinct.counts[shaped].sum() / max(len(cells.values), 1))


def are_timestamps(cells: Cells) -> Bools:
    """The cells with a year, a time of day and at most one word after it, whether or not they can be read."""
    shape = r"[^:]{0,32}\b(?:19|20)\d\d\b[^:]{0,14}\d:[0-5]\d[\d:.,]*(?: ?[APap][Mm])? ?\S*"
    unix = r"[^:]{0,16}\d:[0-5]\d:\d\d \S+ (?:19|20)\d\d"
    return matches(cells.distinct.values, f"{shape}|{unix}")[cells.distinct.index]


def parse_dates(cells: Cells, missing: Sequence[str], serials: bool = False) -> Dates:
    """Read the cells as dates. With `serials`, so are 20240131 and a spreadsheet's count of days."""
    marks = NUMBER_GAPS.union(missing)
    if (standard := _standard_seconds(to_text(cells.values), marks)) is not None:
        return Dates({"day_first": standard, "month_first": standard}, np.zeros(len(standard), bool), False, False)
    text, index = cells.distinct.values, cells.distinct.index
    gaps = among(text, marks)
    text = pc.utf8_lower(text)
    if not (matches(text, _USUAL) | gaps).all():
        text = respelled(text)
    if serials:
        text = pc.replace_substring_regex(text, r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3")
    found = pc.extract_regex(text, f"^{_USUAL}$")
    fields = dict(zip(found.type.names, map(to_text, found.flatten()), strict=True))
    undated = among(fields["a"], [""])
    clock = np.where(to_bools(found.is_valid()) & ~gaps, _clock_seconds(fields), np.nan)
    clock_only = bool(undated.all())
    seconds = {order: (0 if clock_only else days * _DAY) + clock for order, days in _days(fields).items()}
    if serials:
        counted = matches(text, r"\d{5}(?:[.,]\d+)?") & ~gaps
        days = to_floats(only(pc.replace_substring(text, ",", "."), counted)) - _SPREADSHEET_EPOCH
        seconds = {order: np.where(counted, np.round(days * _DAY), each) for order, each in seconds.items()}
    words = np.isnan(seconds["day_first"]) & np.isnan(seconds["month_first"]) & ~gaps
    dotted = bool(matches(fields["between"], r"\. ?|").all())
    return Dates({order: each[index] for order, each in seconds.items()}, words[index], dotted, clock_only)


def _standard_seconds(text: pa.Array, gaps: frozenset[str]) -> Floats | None:
    """The quick way, for ISO 8601 with zones throughout or with none."""
    text = only(text, ~among(text, gaps))
    for zone in (None, "UTC"):
        with suppress(pa.ArrowInvalid):
            # A cast that fails is slow, so try a few cells first.
            text.slice(0, 64).cast(pa.timestamp("us", zone))
            return to_floats(text.cast(pa.timestamp("us", zone)).cast(pa.int64())) / 1e6
    return None


def _number(text: pa.Array) -> Floats:
    """A field's value, or NaN. Fields have few different values, so only those are looked at."""
    encoded = text.dictionary_encode()
    values = encoded.dictionary
    return to_floats(only(values, matches(values, r"[-+]?[\d.]+")))[to_numpy(encoded.indices)]


def _month_named(text: pa.Array) -> Floats:
    encoded = text.dictionary_encode()
    named = [matches(encoded.dictionary, pattern) for pattern in _MONTHS]
    return np.select(named, np.arange(1.0, 13.0), np.nan)[to_numpy(encoded.indices)]


def _clock_seconds(fields: dict[str, pa.Array]) -> Floats:
    hour, minute, second, zone_hour, zone_minute = (
        np.nan_to_num(_number(fields[name])) for name in ("hour", "minute", "second", "zone_hour", "zone_minute")
    )
    afternoon = among(fields["half"], ["pm"])
    hour = np.where(among(fields["half"], [""]), hour, hour % 12 + 12 * afternoon)
    zone = zone_hour * 60 + np.copysign(zone_minute, zone_hour)
    return np.where(hour < 24, (hour * 60 + minute - zone) * 60 + second, np.nan)


def _days(fields: dict[str, pa.Array]) -> dict[DateOrder, Floats]:
    a, b, c = (_number(fields[name]) for name in "abc")
    a_digits, b_digits, c_digits = (to_numpy(pc.utf8_length(fields[name])) for name in "abc")
    a_month, b_month = _month_named(fields["a"]), _month_named(fields["b"])
    dashed = among(fields["between"], "-/年")
    # Two digits are a year from 1969 to 2068, as in POSIX.
    year = np.select([c_digits == 4, c_digits == 2], [c, c + np.where(c < 69, 2000, 1900)], np.nan)
    year_first = (a_digits == 4) & ~np.isnan(a)
    settled = np.select(
        [
            year_first & (c_digits > 0),
            year_first & dashed & (b_digits > 1),
            b_month > 0,
            (a_month > 0) & (c_digits > 0),
        ],
        [
            _day_number(a, np.fmax(b, b_month), c),
            _day_number(a, np.fmax(b, b_month), 1),
            _day_number(year, b_month, a),
            _day_number(year, a_month, b),
        ],
        np.where(
            (b_digits == 4) & (c_digits == 0),
            _day_number(b, np.where(dashed, np.fmax(a, a_month), a_month), 1),
            np.nan,
        ),
    )
    # 1.2.10 is a version, and 1 2 10 a list.
    plausible = dashed | (among(fields["between"], [".", ". "]) & ((c_digits == 4) | (a_digits + b_digits == 4)))
    year = np.where(plausible, year, np.nan)
    return {
        "day_first": np.fmax(settled, _day_number(year, b, a)),
        "month_first": np.fmax(settled, _day_number(year, a, b)),
    }


def _day_number(year: Floats, month: Floats, day: Floats | int) -> Floats:
    """Days since 1970, or NaN if the calendar has no such day."""
    known = (year >= 1000) & (month >= 1) & (month <= 12)
    if not known.any():
        return np.full(len(year), np.nan)
    months = np.where(known, (year - 1970) * 12 + month - 1, 0).astype(np.int64)
    first, following = ((months + step).astype("datetime64[M]").astype("datetime64[D]").astype(int) for step in (0, 1))
    return np.where(known & (day >= 1) & (day <= following - first), first + day - 1, np.nan)


def date_part(seconds: Floats, part: str) -> Floats:
    """Days since 1970, the month (1 to 12), the weekday (0 is Monday) or the hour of the day."""
    if part == "days":
        return seconds / _DAY
    days = np.floor(seconds / _DAY)
    if part == "hour":
        return (seconds - days * _DAY) / 3600
    if part == "weekday":
        return days + 3 - 7 * np.floor((days + 3) / 7)
    months = np.nan_to_num(days).astype(np.int64).astype("datetime64[D]").astype("datetime64[M]")
    return np.where(np.isnan(days), np.nan, months.astype(int) % 12 + 1)


def varying_parts(seconds: Floats) -> list[str]:
    known = seconds[~np.isnan(seconds)]
    return [part for part in PARTS if part == "days" or (len(known) and np.ptp(date_part(known, part)) > 0)]


def part_name(column: str, part: str) -> str:
    return f"{column} ({part})"
