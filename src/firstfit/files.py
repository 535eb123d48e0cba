"""Writing and reading the formats that results are kept in."""

import csv
import hashlib
import json
import math
import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

# What a spreadsheet would evaluate. Labels such as "-1", "+" and "-ve" are left alone.
FORMULA = r"^'*\s*(?:=.|[-+@].*(?:\w.*[-+*/^&(|!=]|[*/^&(|!=]|[-+].*\w))"
NUMBER_WITH_EXPONENT = r"^[-+][\d.,]+[eE][-+]\d+$"


def as_text(cell: str) -> str:
    """Put an apostrophe before text that a spreadsheet would take for a formula."""
    is_formula = re.match(FORMULA, cell, re.DOTALL) and not re.match(NUMBER_WITH_EXPONENT, cell)
    return f"'{cell}" if is_formula else cell


def as_typed(cell: str) -> str:
    """Undo `as_text`."""
    return cell[1:] if as_text(cell[1:]) == cell else cell


def _cell(value: Any) -> Any:
    if isinstance(value, str):
        return as_text(value)
    if isinstance(value, float):
        return "" if math.isnan(value) else float(value)
    return value


def write_csv(path: Path, header: Sequence[str], rows: Iterable[Iterable[Any]]) -> None:
    """Write a table that is safe to open in a spreadsheet. None and NaN become empty cells."""
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(map(as_text, header))
        writer.writerows(map(_cell, row) for row in rows)


def to_json(content: Any) -> str:
    return json.dumps(content, indent=1, default=lambda array: array.tolist()) + "\n"


def write_json(path: Path, content: Any) -> None:
    path.write_text(to_json(content), encoding="utf-8")


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def replace_text(path: Path, text: str) -> None:
    """Give the file this text in one step, and leave it untouched if it has it already."""
    content = text.encode()
    if path.is_file() and path.read_bytes() == content:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
