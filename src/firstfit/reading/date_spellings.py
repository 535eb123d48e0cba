"""Rewriting the rarer spellings of dates and times as the usual ones."""

import pyarrow as pa
import pyarrow.compute as pc

from firstfit.reading.arrow import matches

# CST, IST and others that stand for several zones are left out.
ZONES = {
    "-10:00": "hst",
    "-09:00": "akst",
    "-08:00": "pst|akdt",
    "-07:00": "mst|pdt",
    "-06:00": "mdt",
    "-05:00": "est|cdt",
    "-04:00": "edt",
    "+00:00": "wet",
    "+01:00": "cet|mez|bst|west|wat",
    "+02:00": "cest|mesz|eet|sast|cat",
    "+03:00": "eest|eat",
    "+08:00": "hkt|awst",
    "+09:00": "jst|kst",
    "+09:30": "acst",
    "+10:00": "aest",
    "+10:30": "acdt",
    "+11:00": "aedt",
    "+12:00": "nzst",
    "+13:00": "nzdt",
}

_RESPELLINGS = (
    # SAS and Stata: 31JAN2024 and 31JAN2024:09:30.
    (r"^(\d\d?[a-z]{3}\d{4}):", r"\1 "),
    (r"^(\d\d?)([a-z]{3})(\d{4})\b", r"\1-\2-\3"),
    # Unix: Wed Jan 31 09:30:00 UTC 2024.
    (r"^([a-z]{3} [a-z]{3} +\d\d?) (\d\d:.*) (\d{4})$", r"\1 \3 \2"),
    # Cameras and file names: 2024:01:31 09:30:00, 20240131T093000 and 2024-01-31_09-30-00.
    (r"^(\d{4}):(\d\d):(\d\d)", r"\1-\2-\3"),
    (r"^((?:19|20)\d\d)-?(\d\d)-?(\d\d)[t_](\d\d)-?(\d\d)-?(\d\d)", r"\1-\2-\3 \4:\5:\6"),
    (r"([ap])\. ?m\.", r"\1m"),
    # After a year or a whole date: 9.30, 9h30 and 9 AM.
    (r"(\d{4}|\d{4}-\d\d-\d\d)(,? | at )(\d\d?)[.h](\d\d)( ?[ap]m)?$", r"\1 \3:\4\5"),
    (r"(\d,? |\d,? at )(\d\d?)( ?[ap]m)\b", r"\1\2:00\3"),
    (r"(:\d\d:\d\d),(\d)", r"\1.\2"),
    # A zone's name after its offset adds nothing: +01:00[Europe/Paris] and GMT+0100 (Central European Time).
    (r"(z|[-+]\d\d:?\d\d) ?(?:\[.*\]|\(.*\))$", r"\1"),
    (r"(?:gmt|utc)([-+])(\d(?::\d\d)?)$", r"\10\2"),
)


def respelled(text: pa.Array) -> pa.Array:
    """The text is in lower case."""
    for pattern, replacement in _RESPELLINGS:
        text = pc.replace_substring_regex(text, pattern, replacement)
    if matches(text, r".*:.* [a-z]{3,4}").any():
        for offset, names in ZONES.items():
            text = pc.replace_substring_regex(text, f" (?:{names})$", offset)
    return text
