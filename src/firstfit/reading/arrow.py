"""Moving between Arrow, NumPy and Python.

`pa.array`, `pa.scalar` and `to_numpy` all import pandas, which takes longer than reading most files.
These go through the buffers instead.
"""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from firstfit.arrays import Array, Bools, Floats

TEXT = pa.large_string()
DIGITS = "0123456789"


def from_numpy(values: Array) -> pa.Array:
    buffer = pa.py_buffer(np.ascontiguousarray(values))
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), [None, buffer])


def from_strings(values: Iterable[str]) -> pa.Array:
    encoded = [value.encode(errors="replace") for value in values]
    offsets = np.cumsum([0, *map(len, encoded)], dtype=np.int64)
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded))]
    return pa.Array.from_buffers(TEXT, len(encoded), buffers)


EMPTY, _TRUE, _FALSE = from_strings(["", "True", "False"])
NULL = pa.nulls(1, TEXT)[0]
_NAN = from_numpy(np.array([np.nan]))[0]


def to_numpy(values: pa.Array) -> Array:
    """A read-only view of numbers without nulls."""
    return np.from_dlpack(values)


def to_bools(values: pa.Array) -> Bools:
    return to_numpy(values.cast(pa.uint8())).astype(bool)


def to_floats(values: pa.Array) -> Floats:
    """Numbers or their plain spellings, exactly, with NaN for null. Raises `pa.ArrowInvalid` for a word."""
    floats = values.cast(pa.float64(), safe=False)
    return to_numpy(floats.fill_null(_NAN) if floats.null_count else floats)


def is_numeric(values: pa.Array) -> bool:
    return bool(pa.types.is_integer(values.type) or pa.types.is_floating(values.type))


def plain(values: pa.Array | pa.ChunkedArray) -> pa.Array:
    """A column of any type as one array: numbers stay numbers, durations become seconds, the rest is text."""
    if isinstance(values, pa.ChunkedArray):
        values = values.chunk(0) if values.num_chunks == 1 else values.combine_chunks()
    if pa.types.is_dictionary(values.type):
        values = values.dictionary_decode()
    if pa.types.is_duration(values.type):
        return from_numpy(to_floats(values.cast(pa.duration("us"), safe=False).cast(pa.int64())) / 1e6)
    return values if is_numeric(values) else to_text(values)


def to_text(values: pa.Array) -> pa.Array:
    """Each value as a person would type it, with "" for null."""
    if pa.types.is_boolean(values.type):
        values = pc.if_else(values, _TRUE, _FALSE)
    elif pa.types.is_floating(values.type):
        values = pc.if_else(pc.is_nan(values), NULL, values.cast(TEXT))
    elif values.type != TEXT:
        try:
            values = values.cast(TEXT)
        except pa.ArrowException:  # Lists, structures and raw bytes have no cast to text.
            return from_strings("" if value is None else str(value) for value in values.to_pylist())
    return values.fill_null(EMPTY) if values.null_count else values


def holds(text: pa.Array, characters: str) -> bool:
    """Whether any value holds one of these ASCII characters, at the speed of a memory scan."""
    _, offsets, data = text.buffers()
    if not len(text) or data is None:
        return False
    bounds = memoryview(offsets).cast("q")
    content = data[bounds[text.offset] : bounds[text.offset + len(text)]].to_pybytes()
    return any(character in content for character in characters.encode())


def matches(text: pa.Array, pattern: str) -> Bools:
    """Which values are, as a whole, of this RE2 pattern."""
    return to_bools(pc.match_substring_regex(text, f"^(?:{pattern})$"))


def among(text: pa.Array, values: Iterable[str]) -> Bools:
    return to_bools(pc.is_in(text, options=_value_set(frozenset(values))))


@lru_cache(maxsize=32)
def _value_set(values: frozenset[str]) -> pc.SetLookupOptions:
    return pc.SetLookupOptions(from_strings(values))


def only(text: pa.Array, wanted: Bools) -> pa.Array:
    """The wanted values, with null in place of the others."""
    return pc.if_else(from_numpy(wanted.view(np.uint8)).cast(pa.bool_()), text, NULL)
