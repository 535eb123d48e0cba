import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from firstfit.errors import InputError
from firstfit.reading.frames import describe_frame, frame_features
from firstfit.table import GAP, UNSEEN

FRAME = pd.DataFrame(
    {
        "id": [1, 2, 3],
        0: pd.array([1, None, 1], "Int64"),
        "loose": np.array([0.5, None, 2], object),
        "wait": pd.to_timedelta([1, None, 90], unit="s"),
        "when": pd.to_datetime(["1970-01-02", None, "1970-01-09"]).tz_localize("UTC"),
        "region": ["NA", None, "EU"],
        "grade": pd.Categorical([10, 9, None]),
        "flag": pd.array([True, None, False], "boolean"),
        "mixed": ["a", 1, np.nan],
    },
    index=[7, 7, 2],
)


def test_types_come_from_dtypes_and_every_column_is_used():
    columns = describe_frame(FRAME)
    kinds = ["number"] * 4 + ["date", "category", "category", "boolean", "category"]
    assert [(column.kind, column.fate) for column in columns] == [(kind, "used") for kind in kinds]
    assert [column.levels for column in columns[5:]] == [("EU", "NA"), ("9", "10"), ("False", "True"), ("1", "a")]
    features = frame_features(FRAME.iloc[:, ::-1], columns)
    assert_array_equal(features.numbers, [[1, 1, 0.5, 1, 1], [2] + [np.nan] * 4, [3, 1, 2, 90, 8]])
    assert features.codes.tolist() == [[1, 1, 1, 1], [GAP, 0, GAP, 0], [0, GAP, 0, GAP]]


def test_a_frame_gets_the_features_of_the_file_that_it_was_read_from(read, write):
    path = write("x,zip,ok,when,y\n1.5,01,TRUE,2024-01-31,a\n,02,FALSE,,b\n3,,TRUE,2024-03-01,a\n" + "4,01,,,b\n" * 4)
    table = read(path)
    for frame in (pd.read_csv(path), pd.read_csv(path, dtype=str), pd.read_csv(path, parse_dates=["when"])):
        features = frame_features(frame, table.schema.columns)
        assert_array_equal(features.numbers, table.features.numbers)
        assert_array_equal(features.codes, table.features.codes)


def test_new_categories_are_unseen_and_bad_frames_are_refused():
    columns = describe_frame(FRAME[["id", "region"]])
    assert frame_features(pd.DataFrame({"id": [1], "region": ["Asia"]}), columns).codes.tolist() == [[UNSEEN]]
    assert frame_features(FRAME[:0], columns).numbers.shape == (0, 1)
    with pytest.raises(InputError, match="lacks the column 'region'"):
        frame_features(FRAME[["id"]], columns)
    with pytest.raises(InputError, match=r"row 2, column 'id'.*infinite"):
        frame_features(FRAME.assign(id=[1, np.inf, 2]), columns)
    with pytest.raises(InputError, match="'id' is repeated"):
        describe_frame(FRAME[["id", "id"]])


def test_the_training_files_marks_for_a_gap_hold_for_a_frame(read):
    columns = read("x,y\n1,a\n-999,b\n2,b\n", missing=["-999"]).schema.columns
    assert_array_equal(frame_features(pd.DataFrame({"x": [-999.0, 3]}), columns).numbers, [[np.nan], [3]])
