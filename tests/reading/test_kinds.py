import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from firstfit.table import GAP

RANDOM = np.random.default_rng(0)
SHUFFLED = RANDOM.permutation(200)


@pytest.mark.parametrize(
    ("name", "cells", "fate"),
    [
        ("", SHUFFLED, "identifier"),
        ("anything", SHUFFLED + 1001, "identifier"),
        ("anything", SHUFFLED[:150], "identifier"),
        ("Unnamed: 0", SHUFFLED[:20], "identifier"),
        ("PassengerId", RANDOM.integers(0, 10**9, 50), "identifier"),
        ("patient_id", SHUFFLED // 3, "identifier"),
        ("code", [f"A{number}" for number in SHUFFLED], "identifier"),
        ("price", RANDOM.choice(1000, 200, replace=False), "used"),
        ("anything", RANDOM.choice(10**6, 200, replace=False), "used"),
        ("anything", RANDOM.normal(size=200), "used"),
        ("body mass index", RANDOM.normal(size=200), "used"),
        ("lipid", RANDOM.normal(size=200), "used"),
        ("year", SHUFFLED + 1800, "used"),
        ("x", np.linspace(0, 1, 50), "used"),
        ("site_id", SHUFFLED % 4, "used"),
        ("remark", [f"seen near nest number {number}" for number in SHUFFLED], "free_text"),
        ("answer", [f"I agree with point {number % 6}" for number in SHUFFLED], "used"),
        ("anything", ["7", "7.0"] * 5, "constant"),
        ("anything", ["Anvers"] * 10, "constant"),
        ("anything", ["", "NA"] * 5, "constant"),
        ("ticked", ["x", ""] * 5, "used"),
    ],
)
def test_each_column_gets_its_fate_and_one_left_out_is_reported(read_column, name, cells, fate):
    table = read_column(cells, name)
    assert table.schema.columns[0].fate == fate
    assert [finding.check for finding in table.findings] == [fate] * (fate != "used")


def test_keep_overrides_an_identifier(read_column):
    assert read_column(SHUFFLED, "id", keep=["ID"]).features.numbers[:, 0].tolist() == SHUFFLED.tolist()


@given(st.sampled_from([1e-12, 1e-3, -2.54, 1, 1000, 1e15]), st.sampled_from([0, -273.15, 1e6]))
def test_units_and_offset_change_no_fate(read_column, unit, offset):
    for values, fate in [(SHUFFLED, "identifier"), (SHUFFLED**2, "used"), (SHUFFLED % 3, "used")]:
        assert read_column((values + offset) * unit).schema.columns[0].fate == fate


@pytest.mark.parametrize(
    ("cells", "kind", "levels"),
    [
        (["TRUE", "FALSE", "true", "TRUE"], "boolean", ("FALSE", "TRUE")),
        (["Male", "male ", "Male", "FEMALE", "Male."], "category", ("FEMALE", "Male")),
        (["M", "m", "M", "F"], "category", ("F", "M")),
        (["AA", "Aa", "aa"] * 2, "category", ("AA", "Aa", "aa")),
        (["None", "Mild", "-", "NA"] * 2, "category", ("-", "Mild", "None")),
        (["01", "02", "10"] * 2, "category", ("01", "02", "10")),
    ],
)
def test_levels_come_back_as_typed_with_slips_joined(read_column, cells, kind, levels):
    column = read_column(cells).schema.columns[0]
    assert (column.kind, column.levels) == (kind, levels)


def test_keep_holds_spellings_apart(read_column):
    assert read_column(["Bill", "bill"] * 2, keep=["v"]).schema.columns[0].levels == ("Bill", "bill")


def test_numeric_codes_listed_as_categorical_are_sorted_by_value(read_column):
    table = read_column(["10", "9", "", "9.0", "9"], categorical=["v"])
    assert table.schema.columns[0].levels == ("9", "10")
    assert table.features.codes[:, 0].tolist() == [1, 0, GAP, 0, 0]


def test_evenly_spaced_values_are_used_when_there_is_nothing_else(read):
    table = read("load,y\n" + "".join(f"{row},{row**2}\n" for row in range(12)))
    assert (table.schema.number_names, table.findings) == (["load"], ())


def test_an_identifier_with_a_few_letters_is_left_out_and_not_refused(read_column):
    assert read_column([*SHUFFLED, "C12"], "InvoiceNo").schema.columns[0].fate == "identifier"
