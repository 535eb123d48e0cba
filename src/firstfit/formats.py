"""How numbers, names and lists are written, on pages, in figures and in messages."""

import math
from collections.abc import Iterable, Mapping, Sequence

UNDEFINED = "–"
MINUS = "−"
PREFIXES = ((1e12, "T"), (1e9, "bn"), (1e6, "M"), (1e3, "k"))
RATES = ("error", "balanced_error")


def is_defined(value: float | None) -> bool:
    return value is not None and not math.isnan(value)


def number(value: float | None, digits: int = 3) -> str:
    """So many significant digits, but all those before the point: 0.0120, 12.3, 45,678, 1.23bn."""
    if value is None or math.isnan(value):
        return UNDEFINED
    if value == 0 or math.isinf(value):
        return short(value)
    if 1e7 <= abs(value) < 1e15:
        size, prefix = _prefix(value)
        return number(value / size, digits) + prefix
    scientific = f"{value:.{digits - 1}e}"
    power = int(scientific.partition("e")[2])
    text = f"{value:,.{max(digits - 1 - power, 0)}f}" if -4 <= power < 7 else scientific
    return _signed(text)


def short(value: float, digits: int = 3) -> str:
    """A number without padding, for settings and ticks: 1, 0.01, 10,000, ∞."""
    if math.isinf(value):
        return "∞" if value > 0 else f"{MINUS}∞"
    return _signed(f"{value + 0:,.0f}" if 10 ** (digits - 1) <= abs(value) < 1e7 else f"{value + 0:,.{digits}g}")


def compact(value: float, digits: int = 3) -> str:
    """A number in the few letters that a figure has room for: 0.25, 1,500, 250k, 4.5bn."""
    if 1e4 <= abs(value) < 1e15:
        size, prefix = _prefix(value)
        return short(value / size, digits) + prefix
    return short(value, digits)


def fixed(value: float | None, decimals: int = 3) -> str:
    return UNDEFINED if value is None or math.isnan(value) else _signed(f"{value:z,.{decimals}f}")


def percent(share: float | None, decimals: int = 1) -> str:
    """With more decimals where rounding would pass a few mistakes off as none."""
    if share is None or math.isnan(share):
        return UNDEFINED
    distance = 100 * min(share, 1 - share)
    if 1e-9 < distance < 0.5 * 10**-decimals:
        decimals = -math.floor(math.log10(distance))
    return fixed(100 * share, decimals) + "%"


def score(value: float | None, metric: str) -> str:
    if metric in RATES:
        return percent(value)
    return fixed(value) if metric in ("auc", "r2") else number(value)


def p_value(value: float | None) -> str:
    if value is None or math.isnan(value):
        return UNDEFINED
    return "< 0.001" if value < 0.001 else fixed(value, 3 if value < 0.1 else 2)


def setting(values: Mapping[str, float]) -> str:
    return ", ".join(f"{name} = {short(value)}" for name, value in values.items())


def count_of(amount: int, noun: str, plural: str | None = None) -> str:
    return f"{amount:,} {noun if amount == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    *others, last = [*items] or [""]
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def quote(value: str) -> str:
    """A cell or a name for a message."""
    return repr(value if len(value) <= 60 else value[:57] + "...")


def quote_some(values: Sequence[str], most: int = 5) -> str:
    rest = f" and {len(values) - most:,} more" if len(values) > most else ""
    return ", ".join(map(quote, values[:most])) + rest


def capital(text: str) -> str:
    """Unlike `str.capitalize`, it leaves "SVM" as it is."""
    return text[:1].upper() + text[1:]


def _prefix(value: float) -> tuple[float, str]:
    return next((size, prefix) for size, prefix in PREFIXES if abs(value) >= size)


def _signed(text: str) -> str:
    return MINUS + text[1:] if text.startswith("-") else text
