import pytest
from hypothesis import given
from hypothesis import strategies as st

from firstfit.files import as_text, as_typed


@pytest.mark.parametrize("cell", ["=1+1", " =A1", "@SUM(A1)", "+cmd|' /C calc'!A0", "-2+3", "\t=x", '=HYPERLINK("x")'])
def test_a_formula_is_kept_as_text(cell):
    assert as_text(cell) == f"'{cell}"


@pytest.mark.parametrize("cell", ["-1", "+1", "-1.5e-07", "-", "--", "+", "-ve", "<=50K", "a=b", "'quoted'", ""])
def test_an_ordinary_label_is_left_alone(cell):
    assert as_text(cell) == cell


@given(st.lists(st.text("='+-@1a( ", max_size=5), min_size=50, max_size=50))
def test_the_apostrophe_comes_off_again(cells):
    assert [as_typed(as_text(cell)) for cell in cells] == cells
