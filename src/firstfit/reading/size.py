"""Refusing a table that is too large, before it is loaded."""

from firstfit import limits
from firstfit.errors import InputError


def check_shape(source: str, rows: int, columns: int) -> None:
    for count, limit, noun, remedy in (
        (columns, limits.MAX_COLUMNS, "columns", "Keep fewer columns"),
        (rows, limits.MAX_ROWS, "rows", "Use a random sample of the rows"),
        (rows * columns, limits.MAX_CELLS, "cells", "Use a random sample of the rows, or fewer columns"),
    ):
        if count > limit:
            raise InputError(f"{source} has more than the limit of {limit:,} {noun}. {remedy}.")


def check_bytes(source: str, size: int) -> None:
    if size > limits.MAX_DECOMPRESSED_BYTES:
        raise InputError(
            f"{source} holds more than the limit of {limits.MAX_DECOMPRESSED_BYTES / 2**30:g} GiB once "
            "decompressed. Use a random sample of the rows, or fewer columns."
        )
