from math import inf, nan

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firstfit import formats


@pytest.mark.parametrize(
    ("write", "value", "text"),
    [
        (formats.number, 0.012, "0.0120"),
        (formats.number, 9.996, "10.0"),
        (formats.number, -45678.2, "−45,678"),
        (formats.number, 3.224e9, "3.22bn"),
        (formats.number, 1.5e-7, "1.50e-07"),
        (formats.number, nan, "–"),
        (formats.short, 1e4, "10,000"),
        (formats.short, inf, "∞"),
        (formats.short, -0.0, "0"),
        (formats.compact, 250_000, "250k"),
        (formats.fixed, -0.0001, "0.000"),
        (formats.percent, 0.0002, "0.02%"),
        (formats.percent, 0.99997, "99.997%"),
        (formats.p_value, 0.0004, "< 0.001"),
        (formats.p_value, 0.0312, "0.031"),
        (formats.listed, "abc", "a, b and c"),
        (formats.capital, "radial SVM", "Radial SVM"),
    ],
)
def test_a_value_is_written_for_a_reader(write, value, text):
    assert write(value) == text


@given(st.floats(-1e30, 1e30, allow_subnormal=False))
def test_a_number_reads_back_to_three_digits(value):
    text = formats.number(value)
    for written, typed in {"−": "-", ",": "", "M": "e6", "bn": "e9", "T": "e12"}.items():
        text = text.replace(written, typed)
    assert float(text) == pytest.approx(value, rel=0.00501, abs=0)
