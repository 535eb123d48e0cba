"""A table past a limit is refused before it is loaded."""

import gzip
import io
import os
import subprocess
import sys

import numpy as np
import openpyxl
import pyarrow as pa
import pyarrow.parquet
import pytest

from firstfit import limits
from firstfit.errors import InputError

CAPPED = """
import resource, sys
from firstfit.errors import InputError
from firstfit.reading.labelled import Request, read_table
resource.setrlimit(resource.RLIMIT_DATA, (600 * 2**20,) * 2)
for path in sys.argv[1:]:
    try:
        read_table(Request(path, "y"))
    except InputError as error:
        print(error)
"""


def repeated(names, line, count):
    """A small gzip file of `count` lines. Members of one gzip file are read as one stream."""
    return gzip.compress(names) + gzip.compress(line * (count // 100)) * 100


def workbook(far_cell=None):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in [["x", "y"], *[[1, "a"], [2, "b"]] * 200]:
        book.active.append(row)
    if far_cell:
        book.active[far_cell] = "stray"
    book.save(content)
    return content.getvalue()


def parquet(rows):
    content = io.BytesIO()
    pyarrow.parquet.write_table(pa.table(dict.fromkeys("xy", np.zeros(rows, bool))), content)
    return content.getvalue()


@pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory is Linux's")
def test_tables_past_the_real_limits_are_refused_in_little_memory(write):
    def names(count):
        return "".join(f"x{number}," for number in range(count)).encode() + b"y\n"

    files = [
        (repeated(names(1), b"1,a\n", limits.MAX_ROWS + 100), "20,000,000 rows"),
        (repeated(names(999), b"," * 999 + b"a\n", limits.MAX_CELLS // 1000 + 100), "500,000,000 cells"),
        (names(limits.MAX_COLUMNS) + b"1," * limits.MAX_COLUMNS + b"a\n", "100,000 columns"),
        (workbook("XFD1048576"), "reaches XFD1048576"),
        (parquet(limits.MAX_ROWS + 1), "20,000,000 rows"),
    ]
    command = [sys.executable, "-c", CAPPED, *(write(content) for content, _ in files)]
    # Arrow's own allocator reserves a gigabyte that it never touches, which the cap would count.
    environment = os.environ | {"ARROW_DEFAULT_MEMORY_POOL": "system", "OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, env=environment)
    assert done.returncode == 0, done.stderr
    for message, (_, expected) in zip(done.stdout.splitlines(), files, strict=True):
        assert expected in message


@pytest.mark.parametrize(
    "content", [repeated(b"x,y\n", b"1,a\n", 5000), workbook(), parquet(200_000)], ids=["gzip", "excel", "parquet"]
)
def test_the_limit_on_bytes_is_on_the_decompressed_size(read, monkeypatch, content):
    monkeypatch.setattr(limits, "MAX_DECOMPRESSED_BYTES", len(content) + 1)
    with pytest.raises(InputError, match="once decompressed"):
        read(content)


def test_new_rows_have_no_limit_on_their_number(read, new_rows, monkeypatch):
    content = "x,y\n" + "1,a\n2,b\n" * 5
    monkeypatch.setattr(limits, "MAX_ROWS", 10)
    table = read(content)
    with pytest.raises(InputError, match="limit of 10 rows"):
        read(content + "3,a\n")
    assert len(new_rows(content + "3,a\n", table)) == 11
