import numpy as np
import pytest
from numpy.testing import assert_array_equal

from firstfit.errors import InputError


def with_target(cells):
    return "x,y\n" + "".join(f"{row**2 % 11},{cell}\n" for row, cell in enumerate(cells))


@pytest.mark.parametrize(
    ("cells", "task", "override"),
    [
        (list(range(15)) * 2, "classification", "task: regression"),
        (list(range(16)) * 2, "regression", "task: classification"),
        (list(range(12)), "regression", "task: classification"),
        ([0.5, 1.5] * 6, "regression", "task: classification"),
        (["1.0", "2.0"] * 6, "classification", "task: regression"),
    ],
)
def test_a_few_whole_numbers_that_repeat_are_classes(read, cells, task, override):
    table = read(with_target(cells))
    assert table.schema.task == task
    assert override in table.notes[0]


def test_the_task_can_be_stated(read):
    assert read(with_target([3, 10] * 3), task="regression").target.tolist() == [3, 10] * 3
    assert read(with_target([10.5, 9.5] * 3), task="classification").schema.labels == ("9.5", "10.5")


@pytest.mark.parametrize(
    "labels",
    [
        ("01", "02"),
        ("01", "1", "2"),
        ("1.0", "2.0"),
        ("-1", "+1"),
        ("FALSE", "TRUE"),
        ("Mild", "None", "Severe"),
        ("1", "2", "None"),
        ("EU", "NA"),
        ("?", "yes"),
        ("A", "B", "a"),
        ("+", "-"),
        ("2", "10"),
    ],
)
def test_labels_come_back_as_typed(read, labels):
    table = read(with_target(labels * 3))
    assert table.schema.labels == labels
    assert table.target.tolist() == list(range(len(labels))) * 3


@pytest.mark.parametrize("labels", [("a", "b"), ("0", "1")])
def test_marks_are_gaps_when_two_other_labels_remain(read, labels):
    table = read(with_target([*labels, *labels, "NA", "?", ""]))
    assert_array_equal(table.target, [0, 1, 0, 1, np.nan, np.nan, np.nan])
    assert [finding.check for finding in table.findings] == ["missing_target"]
    assert "3 rows" in table.findings[0].message
    assert any("'?', 'NA'" in note for note in table.notes)


@pytest.mark.parametrize(
    ("cells", "keys", "message"),
    [
        (["a"] * 5, {}, "only the value 'a'"),
        ([2.5] * 5, {}, "only the value '2.5'"),
        ([""] * 5, {}, "has no values"),
        (list("abcdef"), {}, "every value of the target 'y' is different"),
        ([*np.arange(20) + 0.5, "high"], {}, "line 22, column 'y': 'high' is not a number"),
        (["a", "b"] * 3, {"task": "regression"}, "the task is regression"),
        ([1.5, "inf", 2.5], {}, "is infinite"),
        ([f"c{number}" for number in range(201)] * 2, {}, "limit of 200 classes"),
    ],
)
def test_a_target_that_cannot_be_learned_is_refused(read, cells, keys, message):
    with pytest.raises(InputError, match=message):
        read(with_target(cells), **keys)


def test_a_label_only_in_the_validation_file_comes_last(read):
    table = read(with_target("bcbc"), validation=with_target(["C", "a", "NA", "b"]))
    assert table.schema.labels == ("b", "c", "a")
    assert_array_equal(table.target[4:], [1, 2, np.nan, 0])
    assert {finding.check for finding in table.findings} == {"unseen_label", "missing_target"}


@pytest.mark.parametrize(("training", "later"), [(["0", "1"], ["0.0", "1.0"]), (["no", "yes"], ["FALSE", "TRUE"])])
def test_labels_respelled_by_a_spreadsheet_are_matched(read, training, later):
    assert read(with_target(training * 2), validation=with_target(later)).target[4:].tolist() == [0, 1]


@pytest.mark.parametrize(
    ("later", "message"),
    [(["<=50K.", ">50K."], r"replace '<=50K\.' with '<=50K' and"), (["low", "high"], "nor is any other")],
)
def test_labels_spelled_differently_in_the_validation_file_are_refused(read, later, message):
    with pytest.raises(InputError, match=message):
        read(with_target(["<=50K", ">50K"] * 2), validation=with_target(later))


@pytest.mark.parametrize("exponent", ["+160", "-170"])
def test_a_target_whose_squares_float64_cannot_hold_is_refused(read, exponent):
    with pytest.raises(InputError, match=r"the target 'y' has values of size .* other units"):
        read("x,y\n" + "".join(f"{row % 3},{row}.5e{exponent}\n" for row in range(9)))
