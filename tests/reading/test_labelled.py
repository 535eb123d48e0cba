import json
from dataclasses import asdict

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from firstfit.errors import InputError
from firstfit.table import GAP, UNSEEN, Schema

NAMES = "id;amount;kind;when;y\n"
LINES = [
    f"{row};{['1.200', '7,5', 'NA'][row % 3]};{['Red', 'red', 'blue', ''][row % 4]};{row % 14 + 1}/02/2024;{row % 2}\n"
    for row in range(24)
]


@given(st.permutations(range(len(LINES))))
def test_the_order_of_rows_changes_nothing(read, order):
    table, shuffled = read(NAMES + "".join(LINES)), read(NAMES + "".join(LINES[row] for row in order))
    assert (shuffled.schema, shuffled.findings, shuffled.notes) == (table.schema, table.findings, table.notes)
    assert_array_equal(shuffled.features.numbers, table.features.numbers[order])
    assert_array_equal(shuffled.features.codes, table.features.codes[order])
    assert_array_equal(shuffled.target, table.target[order])


@given(st.lists(st.tuples(st.integers(), st.sampled_from(["red", "RED", "green", ""])), min_size=1, max_size=30))
def test_the_validation_file_decides_nothing(read, rows):
    alone = read(NAMES + "".join(LINES))
    later = "y,when,kind,amount\n" + "".join(f"1,2020-05-05 10:00,{kind},{amount}\n" for amount, kind in rows)
    table = read(NAMES + "".join(LINES), validation=later)
    assert table.schema == alone.schema
    assert table.first_file_rows == 24
    assert_array_equal(table.features.numbers[:24], alone.features.numbers)
    codes = [{"green": UNSEEN, "": GAP}.get(kind, 0) for _, kind in rows]
    assert table.features.codes[24:, 0].tolist() == codes
    assert ("unseen_category" in [finding.check for finding in table.findings]) == (UNSEEN in codes)


def test_the_schema_survives_json(read):
    schema = read(NAMES + "".join(LINES)).schema
    assert asdict(Schema.from_json(json.loads(json.dumps(asdict(schema))))) == asdict(schema)


@pytest.mark.parametrize("key", ["target", "group", "time", "drop", "keep", "categorical"])
def test_an_unknown_name_suggests_the_nearest(read, key):
    with pytest.raises(InputError, match=rf"no column 'amuont' .*{key}.*Did you mean 'amount'\?"):
        read(NAMES + "".join(LINES), **{key: "amuont" if key in ("target", "group", "time") else ["amuont"]})


def test_contradictory_roles_and_a_table_without_features_are_refused(read):
    with pytest.raises(InputError, match="both `target` and `drop`"):
        read(NAMES + "".join(LINES), drop=["Y"])
    with pytest.raises(InputError, match=r"no column to predict 'y' from.*'id' was left out.*`keep`"):
        read(NAMES + "".join(LINES), drop=["amount", "kind", "when"])


def test_groups_and_times_span_both_files_and_are_no_features(read):
    training = "g,t,x,y\n10,1970-01-03,1,a\n9,1970-01-01,2,b\n,1970-01-02,4,a\n10,,3,\n"
    table = read(training, validation="g,t,x,y\n9.0,31/01/1970,5,a\n2,1/2/1970,6,b\n", group="g", time="t")
    assert table.groups.tolist() == [2, 1, 3, 2, 1, 0]
    assert table.times[[0, 1, 2, 4, 5]].tolist() == [2, 0, 1, 30, 31]
    assert np.isfinite(table.times).all()
    assert table.schema.number_names == ["x"]
    assert [finding.check for finding in table.findings] == ["missing_group", "missing_target"]


def test_periods_order_the_rows(read_column):
    assert np.argsort(read_column(["2024-W10", "2024-W9", "2023-W52"], time="v").times).tolist() == [2, 1, 0]


@pytest.mark.parametrize(("cell", "message"), [("", "gives no time"), ("later", "cannot be put in order")])
def test_a_row_without_a_place_in_time_is_refused(read_column, cell, message):
    with pytest.raises(InputError, match=f"line 3, column 'v'.*{message}"):
        read_column(["1", cell, "3"], time="v")


@pytest.mark.parametrize(
    ("name", "target", "classes"),
    [
        ("saheart.csv", "chd", 2),
        ("spam.csv", "spam", 2),
        ("magic.csv", "class", 2),
        ("letter.csv", "letter", 26),
        ("vowel_train.csv", "y", 11),
        ("prostate_train.csv", "lpsa", 0),
        ("winequality-white.csv", "quality", 7),
        ("adult_train.csv", "income", 2),
        ("california_housing.csv", "median_house_value", 0),
    ],
)
def test_clean_public_tables_match_pandas_and_raise_no_finding(read, shared_data, name, target, classes):
    table = read(shared_data / name, target)
    frame = pd.read_csv(shared_data / name, sep=";" if "wine" in name else ",")
    assert_array_equal(table.features.numbers, frame.drop(columns=target).select_dtypes("number"))
    assert (len(table.schema.labels), table.findings) == (classes, ())


def test_the_raw_penguins_lose_their_identifiers_constants_and_comments(read, shared_data):
    table = read(shared_data / "penguins_raw.csv", "species")
    assert {finding.column: finding.check for finding in table.findings} == {
        "Sample Number": "identifier",
        "Individual ID": "identifier",
        "Region": "constant",
        "Stage": "constant",
        "Comments": "free_text",
    }


def test_the_original_adult_files_equal_the_clean_ones_after_the_stated_remedy(read, shared_data):
    with pytest.raises(InputError, match="spelled differently"):
        read(shared_data / "adult.data", "column_15", shared_data / "adult.test")
    mended = (shared_data / "adult.test").read_text().replace("50K.", "50K")
    table = read(shared_data / "adult.data", "column_15", mended)
    clean = read(shared_data / "adult_train.csv", "income", shared_data / "adult_test.csv")
    assert_array_equal(table.features.numbers, clean.features.numbers)
    assert_array_equal(table.features.codes, clean.features.codes)
    assert_array_equal(table.target, clean.target)
