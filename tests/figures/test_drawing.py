from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firstfit.figures.drawing import distinct, letters, number_axis, shortened
from firstfit.figures.style import panel, save


@given(st.lists(st.text(max_size=60), min_size=1, max_size=9, unique=True), st.text(max_size=40))
def test_shortened_names_fit_and_stay_apart(names, shared):
    short = distinct([shared + name for name in names], 18)
    assert len(set(short)) == len(names)
    assert max(map(letters, short)) <= 18 + len("9: ")


def test_names_that_begin_alike_are_shown_where_they_differ():
    names = [f"a_long_name_for_the_sensor_number_{number}_mean_value_in_volts" for number in (7, 31)]
    first, second = distinct(names, 18)
    assert first.startswith("…umber_7_mean")
    assert second.startswith("…umber_31_mean")


def test_any_name_is_saved_as_text_in_a_valid_file(tmp_path):
    figure, axes = panel()
    axes.set_xlabel(shortened("$\\frac{$ <a>\x01\n温度 مرحبا", 40))
    save(figure, tmp_path / "figure.svg")
    assert "$\\frac{$ <a> 温度 مرحبا" in ElementTree.parse(tmp_path / "figure.svg").getroot().itertext()


@pytest.mark.parametrize(("low", "high"), [(0, 1), (1e6, 1e6 + 5), (-2e-5, 1e-5), (0, 5e11), (1.7e9, 1.7e9 + 9e4)])
def test_ticks_of_any_size_differ_and_stay_inside_the_figure(low, high):
    figure, axes = panel()
    axes.plot([low, high], [low, high])
    number_axis(axes.xaxis, "across")
    number_axis(axes.yaxis, "up")
    figure.draw_without_rendering()
    assert axes.yaxis.label.get_window_extent().x0 >= 0
    ticks = [label.get_text() for label in axes.get_yticklabels()]
    assert len(set(ticks)) == len(ticks) > 2
    boxes = [label.get_window_extent() for label in axes.get_xticklabels()]
    assert all(box.count_overlaps(boxes) == 1 for box in boxes)
