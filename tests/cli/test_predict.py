import io
import json
import shutil

import numpy as np
import pandas as pd
import pytest


@pytest.fixture(scope="module")
def study(quick_study, plants):
    return quick_study(plants, target="state", group="plot")


@pytest.fixture
def predict(command, study, tmp_path):
    def predicted(table, *arguments, folder=study.folder, status=0):
        table.to_csv(tmp_path / "new.csv", index=False)
        return command("predict", folder, tmp_path / "new.csv", *arguments, status=status)

    return predicted


def read(said):
    return pd.read_csv(io.StringIO(said.out), dtype={"prediction": str})


def test_the_validation_rows_give_predictions_csv(predict, study, plants):
    rows = plants[study.rows.split == "validation"]
    stored = pd.read_csv(study.folder / "predictions.csv", dtype=dict.fromkeys(study.families, str))
    for family in study.families:
        assert read(predict(rows, "--family", family)).prediction.tolist() == stored[family].tolist()
    probabilities = (table.filter(like="probability_") for table in (read(predict(rows)), stored))
    pd.testing.assert_frame_equal(*probabilities, atol=1e-6)


def test_each_row_comes_back_in_order_with_its_identifier_and_group(predict, plants):
    predicted = read(predict(plants))
    assert list(predicted) == ["row", "id", "plot", "prediction", "probability_01", "probability_=ill"]
    assert predicted.row.tolist() == list(range(1, 121))
    assert predicted.id.tolist() == plants.id.tolist()


def test_a_file_without_rows_gives_the_same_names(predict, plants):
    assert predict(plants[:0]).out == predict(plants).out.splitlines(keepends=True)[0]


def test_columns_are_matched_by_name(predict, plants):
    moved = plants[["soil", "height"]].assign(extra=1)[["extra", "soil", "height"]]
    assert read(predict(moved)).iloc[:, -3:].equals(read(predict(plants)).iloc[:, -3:])


def test_a_missing_column_is_named_and_the_old_output_is_kept(predict, plants, tmp_path):
    (tmp_path / "out.csv").write_text("earlier")
    assert "height" in predict(plants.drop(columns="height"), "-o", tmp_path / "out.csv", status=2).err
    assert (tmp_path / "out.csv").read_text() == "earlier"


def test_an_unseen_category_is_counted(predict, plants):
    said = predict(plants[:7].assign(soil="peat"))
    assert len(read(said)) == 7
    assert "7 of the rows hold a value of 'soil'" in said.err


def test_formulas_stay_text_unless_asked_for_verbatim(predict, plants):
    table = plants.assign(prediction="=2+2", depth=-1.5)
    guarded, verbatim = (read(predict(table, "--with-input", *flags)) for flags in ([], ["--verbatim"]))
    assert (set(guarded.prediction), set(guarded.input_prediction)) == ({"01", "'=ill"}, {"'=2+2"})
    assert (set(verbatim.prediction), set(verbatim.input_prediction)) == ({"01", "=ill"}, {"=2+2"})
    assert set(guarded.depth) == {-1.5}
    assert guarded.soil.tolist() == plants.soil.tolist()


def test_a_file_longer_than_a_batch_is_predicted_alike_throughout(predict, plants):
    predicted = read(predict(pd.concat([plants] * 1200), "--family", "logistic"))
    assert predicted.row.tolist() == list(range(1, 144001))
    assert np.ptp(predicted.probability_01.to_numpy().reshape(1200, 120), axis=0).max() < 1e-6


def test_an_unknown_family_lists_the_known_ones(predict, plants):
    assert "svm_rbf" in predict(plants, "--family", "forest", status=2).err


@pytest.mark.parametrize(
    ("name", "harm", "message"),
    [
        ("model.json", lambda content: content[:200], "damaged"),
        ("model.json", lambda content: content.replace(b'"clay"', b'"play"'), "damaged"),
        ("model.json", lambda content: json.dumps(json.loads(content) | {"format": 99}).encode(), "Upgrade firstfit"),
        ("knn.npz", lambda content: content[:-9], "damaged"),
    ],
)
def test_a_damaged_or_newer_model_gets_a_clear_error(predict, study, plants, tmp_path, name, harm, message):
    model = shutil.copytree(study.folder / "model", tmp_path / "model")
    (model / name).write_bytes(harm((model / name).read_bytes()))
    said = predict(plants, "--family", "knn", folder=model, status=2)
    assert message in said.err
    assert name in said.err
