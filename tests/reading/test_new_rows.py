import pickle
import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from firstfit.errors import InputError
from firstfit.reading.new_rows import stream_rows
from firstfit.reading.request import ReadOptions
from firstfit.table import GAP, UNSEEN


@pytest.fixture(scope="module")
def table(read):
    return read("Body Mass (g),zip,y\n1.5,01,a\n2.5,02,b\n4,01,a\n8,02,b\n")


def test_columns_are_matched_by_name_and_cells_stay_as_typed(write, table):
    path = write("extra; ZIP ;body_mass_g\n007;2;1,50\n=1+1;03;NA\nx;;2\n")
    (batch,) = stream_rows(path, table.schema, ReadOptions())
    assert_array_equal(batch.features.numbers[:, 0], [1.5, np.nan, 2])
    assert batch.features.codes[:, 0].tolist() == [1, UNSEEN, GAP]
    typed = {"extra": ["007", "=1+1", "x"], "ZIP": ["2", "03", ""], "body_mass_g": ["1,50", "NA", "2"]}
    assert batch.cells.to_pydict() == typed


def test_a_missing_column_and_a_word_among_numbers_are_named(new_rows, table):
    with pytest.raises(InputError, match=r"lacks the column 'zip'.*Did you mean 'zips'"):
        new_rows("Body Mass (g),zips\n1,01\n", table)
    with pytest.raises(InputError, match=r"line 3, column 'Body Mass \(g\)': 'heavy' is not a number"):
        new_rows("Body Mass (g),zip\n1,01\nheavy,01\n", table)


def test_a_name_in_another_case_does_not_stand_in_for_a_different_column(read, new_rows):
    table = read("x,X,y\n1,5,a\n2,7,b\n2,7,b\n")
    assert new_rows("X,x\n1,2\n", table).numbers.tolist() == [[2, 1]]
    with pytest.raises(InputError, match="lacks the column 'x'"):
        new_rows("X,z\n1,2\n", table)


@pytest.mark.parametrize(
    ("content", "values"),
    [("x\n", []), ("x", []), ("x\n7", [7]), ("x\n1,5\n2,25\n", [1.5, 2.25]), ("x\n1\n\n3\n\n", [1, np.nan, 3])],
)
def test_a_file_may_have_one_column_and_one_row_or_none(read, new_rows, content, values):
    assert_array_equal(new_rows(content, read("x,y\n1,a\n2,b\n4,a\n")).numbers[:, 0], values)


def test_a_long_file_comes_in_order_with_its_conventions_remembered(write, table):
    count = 300_000
    lines = [
        f"{row},5;01\n" if row < 10 else f"{row % 900 + 1}.000;02{';' * (row % 999 == 0)}\n" for row in range(count)
    ]
    path = write("Body Mass (g);zip\n" + "".join(lines) + "\nSource: a survey\n")
    batches = list(stream_rows(path, table.schema, ReadOptions(), batch_rows=50_000))
    assert max(len(batch.features) for batch in batches) == 50_000
    assert sum(batch.cells.num_rows for batch in batches) == count
    values = np.concatenate([batch.features.numbers[:, 0] for batch in batches])
    assert_array_equal(values[10:], (np.arange(10, count) % 900 + 1) * 1000)


def test_streaming_needs_no_pandas_and_can_be_abandoned(write, table):
    path = write(("Body Mass (g),zip,é\n" + "$1.5,01,é\n" * 600_000).encode("cp1252"))
    script = """
import pickle, sys
from firstfit.reading.new_rows import ReadOptions, stream_rows
batches = stream_rows(sys.argv[1], pickle.load(sys.stdin.buffer), ReadOptions())
print(next(batches).cells.num_columns, "pandas" in sys.modules)
"""
    command = [sys.executable, "-c", script, path]
    done = subprocess.run(command, input=pickle.dumps(table.schema), capture_output=True, timeout=120)
    assert (done.returncode, done.stdout.split(), done.stderr) == (0, [b"3", b"False"], b"")


def test_a_comma_in_a_lone_column_is_not_taken_to_part_thousands(read, new_rows):
    with pytest.raises(InputError, match="two ways"):
        new_rows("x\n44,231\n", read("x,y\n1.5,a\n2,b\n4,a\n"))


def test_a_row_of_units_with_one_sign_of_currency_is_no_row(read, new_rows):
    table = read("x,y\n" + "".join(f"{row % 4},{row * 1.5}\n" for row in range(12)))
    assert new_rows("x,y\n-,$\n1,2.5\n3,4.5\n", table).numbers.tolist() == [[1], [3]]
