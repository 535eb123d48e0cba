"""Small files written on the spot, and short ways to read them."""

from itertools import count

import numpy as np
import pytest

from firstfit.reading.labelled import read_table
from firstfit.reading.new_rows import stream_rows
from firstfit.reading.request import ReadOptions, Request
from firstfit.table import Features


@pytest.fixture(scope="session")
def write(tmp_path_factory):
    folder, numbers = tmp_path_factory.mktemp("tables"), count()

    def write(content, suffix=".csv"):
        if not isinstance(content, str | bytes):
            return content
        path = folder / f"table{next(numbers)}{suffix}"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture(scope="session")
def read(write):
    """Reads text, bytes or a path. Keywords are the request's, or `read:` keys."""

    def read(content, target="y", validation=None, **keys):
        options = {key: keys.pop(key) for key in list(keys) if key in ReadOptions.__dataclass_fields__}
        return read_table(Request(write(content), target, write(validation), read=ReadOptions(**options), **keys))

    return read


@pytest.fixture(scope="session")
def read_column(read):
    """Reads these cells as the first column, beside a plain feature and a target."""

    def read_column(cells, name="v", between=",", **keys):
        lines = [[name, "other", "y"]]
        lines += [[f'"{cell}"', str(row % 3), "ab"[row % 2]] for row, cell in enumerate(cells)]
        return read("\n".join(map(between.join, lines)), **keys)

    return read_column


@pytest.fixture(scope="session")
def new_rows(write):
    def new_rows(content, table, **options):
        parts = [batch.features for batch in stream_rows(write(content), table.schema, ReadOptions(**options))]
        return Features(np.vstack([part.numbers for part in parts]), np.vstack([part.codes for part in parts]))

    return new_rows
