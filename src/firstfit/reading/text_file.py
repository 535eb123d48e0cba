"""A text file's bytes, its encoding and its separator."""

import codecs
import io
from pathlib import Path

import clevercsv
import pyarrow as pa
from bs4.dammit import UnicodeDammit

from firstfit.errors import InputError
from firstfit.reading.compression import compression_of
from firstfit.reading.size import check_bytes, check_shape

_CHUNK_BYTES = 2**20
_SAMPLE_LINES = 60
_SAMPLE_CHARACTERS = 8_000


def open_bytes(path: Path) -> pa.NativeFile:
    with path.open("rb") as file:
        start = file.read(4)
    return pa.input_stream(str(path), compression=compression_of(start))


def read_start(path: Path, encoding: str, characters: int) -> str:
    with io.TextIOWrapper(open_bytes(path), encoding, errors="replace", newline="") as text:
        return text.read(characters).removeprefix("\ufeff")


def check_size(path: Path, columns: int) -> None:
    """Count bytes and lines in constant memory, and stop at the first limit passed."""
    size = lines = 0
    with open_bytes(path) as stream:
        while chunk := stream.read(_CHUNK_BYTES):
            size += len(chunk)
            lines += chunk.count(b"\n" if b"\n" in chunk else b"\r")
            check_bytes(str(path), size)
            check_shape(str(path), lines - 1, columns)


def find_encoding(path: Path, stated: str | None) -> str:
    """UTF-8 goes before a stated code page, since text in one is hardly ever valid UTF-8 by chance."""
    encodings = ["utf-8", "cp1252"]
    if stated:
        try:
            encodings.insert(1 if "a".encode(stated) == b"a" else 0, stated)
        except LookupError:
            raise InputError(
                f"{path}: `read: encoding` is {stated!r}, which is no known encoding. "
                "Usual ones are utf-8, cp1252, cp1251, shift_jis and gbk."
            ) from None
    found = UnicodeDammit(_telling_bytes(path) or b" ", user_encodings=encodings).original_encoding
    return codecs.lookup(found or "utf-8").name


def _telling_bytes(path: Path) -> bytes:
    """The first stretch of the file that is not plain ASCII, which reads the same in every encoding."""
    with open_bytes(path) as stream:
        chunk = stream.read(_CHUNK_BYTES)
        while chunk.isascii() and b"\0" not in chunk and (following := stream.read(_CHUNK_BYTES)):
            chunk = following
        # End between two characters.
        ending = [chunk[-2:]]
        while not ending[-1].isascii() and len(ending) < _CHUNK_BYTES:
            ending.append(stream.read(2))
    return b"".join([chunk, *ending[1:]])


def find_separator(start: str) -> str:
    lines = [line for line in start[:_SAMPLE_CHARACTERS].replace("\0", "").splitlines() if line.strip()]
    whole = lines[:-1] if len(start) > _SAMPLE_CHARACTERS and len(lines) > 2 else lines
    dialect = clevercsv.Detector().detect("\n".join(whole[:_SAMPLE_LINES]), delimiters=list(",;\t|"))
    # A file of one column has no separator, and any will do.
    return (dialect and dialect.delimiter) or ","
