import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from firstfit.errors import InputError


def first(table):
    return table.features.numbers[:, 0]


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=2, max_size=20, unique=True))
def test_numbers_survive_the_round_trip_exactly(read_column, values):
    assert first(read_column(map(repr, values), keep=["v"])).tolist() == values
    commas = [repr(value).replace(".", ",") for value in values]
    assert first(read_column(commas, between=";", decimal=",", keep=["v"])).tolist() == values


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234.5", "12", "1,000"], [1234.5, 12, 1000]),
        (["1.234,5", "12", "1.000"], [1234.5, 12, 1000]),
        (["1 234,5", "1\u202f000", "7"], [1234.5, 1000, 7]),
        (["1'234.5", "12,34,567"], [1234.5, 1234567]),
        (["$5.25", "-$3", "($1,200.00)", "USD 7", " $ -   "], [5.25, -3, -1200, 7, 0]),
        (["4 €", "EUR 7", "5", "- €"], [4, 7, 5, 0]),
        (["12.5%", "7 %"], [12.5, 7]),
        (["−2", "3.5-", "+4", "1E-3", ".5", "１２"], [-2, -3.5, 4, 0.001, 0.5, 12]),
        (["1.5", "2,5"], [1.5, 2.5]),
        (["1234", "1,235"], [1234, 1235]),
        (["1.234", "2.345"], [1.234, 2.345]),
        ([f"{number**2} kg" for number in range(20)], [number**2 for number in range(20)]),
    ],
)
def test_numbers_are_read_as_people_write_them(read_column, cells, values):
    assert first(read_column(cells)).tolist() == values


@pytest.mark.parametrize("mark", ["", " ", "NA", "n/a", "NaN", "NULL", "None", "?", "-", ".", "#DIV/0!"])
def test_the_usual_marks_are_gaps_and_the_notes_say_so(read_column, mark):
    table = read_column(["1.5", mark, "2"])
    assert_array_equal(first(table), [1.5, np.nan, 2])
    assert table.schema.columns[0].gaps == 1
    assert any(f"Taken for gaps: {mark!r}" in note for note in table.notes) == bool(mark.strip())


def test_a_stated_numeric_mark_is_a_gap_however_it_is_spelled(read_column):
    assert_array_equal(first(read_column(["1", "-999", "-999.0", "2"], missing=[-999])), [1, np.nan, np.nan, 2])


@pytest.mark.parametrize("mark", ".,")
def test_a_mark_that_may_part_thousands_is_refused_until_settled(read, read_column, mark):
    cells = [f"1{mark}234", f"12{mark}500", "950"]
    with pytest.raises(InputError, match=r"line 2, column 'v'.*two ways.*decimal"):
        read_column(cells, between=";")
    other = ".,".replace(mark, "")
    assert first(read_column(cells, between=";", decimal=mark)).tolist() == [1.234, 12.5, 950]
    assert first(read_column(cells, between=";", decimal=other)).tolist() == [1234, 12500, 950]
    assert first(read(f"v;w;y\n{cells[0]};2{other}5;a\n7;3;b\n8;3;b\n")).tolist() == [1234, 7, 8]


def test_stray_words_among_numbers_are_refused_and_each_remedy_works(read_column):
    cells = [f"{row**2}.5" for row in range(30)] + ["<0.1"]
    with pytest.raises(InputError, match=r"line 32, column 'v': '<0.1' is not a number.*missing.*categorical"):
        read_column(cells)
    assert np.isnan(first(read_column(cells, missing=["<0.1"]))).sum() == 1
    assert len(read_column(cells, categorical=["v"]).schema.columns[0].levels) == 31
    assert read_column(cells, drop=["v"]).schema.columns[0].fate == "dropped"


def test_a_few_numbers_with_a_frequent_word_are_categories_and_reported(read_column):
    table = read_column(["0", "1", "2", "3+"] * 5)
    assert table.schema.columns[0].levels == ("0", "1", "2", "3+")
    assert [finding.check for finding in table.findings] == ["mixed_column"]


@pytest.mark.parametrize("infinity", ["inf", "-inf", "Infinity", "1e999"])
@pytest.mark.parametrize("neighbour", ["1.5", "$1,200.50"])
def test_an_infinity_is_refused_and_the_remedy_works(read_column, infinity, neighbour):
    with pytest.raises(InputError, match=r"line 3, column 'v'.*is infinite"):
        read_column([neighbour, infinity, "2"])
    assert np.isnan(first(read_column([neighbour, infinity, "2"], missing=["inf", "-inf"]))[1])


def test_percentages_and_shares_are_not_confused_in_new_rows(read_column, new_rows):
    assert new_rows("v,other\n25%,1\n", read_column(["0.1", "0.75"])).numbers[0, 0] == 0.25
    percentages = read_column(["10%", "75%"])
    assert new_rows("v,other\n25,1\n", percentages).numbers[0, 0] == 25
    with pytest.raises(InputError, match="share or a percentage"):
        new_rows("v,other\n0.25,1\n", percentages)


def test_amounts_in_several_currencies_are_refused(read_column):
    with pytest.raises(InputError, match=r"line 4, column 'v': '¥900' is in another currency"):
        read_column(["$5", "7", "¥900", "$6"])
