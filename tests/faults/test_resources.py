"""What jobs declare."""

import gzip
import json

import numpy as np
import pandas as pd
import pytest

from firstfit.pipeline.extent import Extent, extent_of


def test_every_job_stays_within_the_memory_that_it_declares(undisturbed):
    records = [json.loads(path.read_text()) for path in undisturbed.out.glob("**/logs/*.json")]
    assert len(records) == len(undisturbed.finished())
    assert all(10 < record["peak_mb"] <= record["declared_mb"] for record in records)


def test_a_local_run_is_limited_to_the_machines_memory(undisturbed):
    assert "Provided resources: mem_mb=" in undisturbed.log.read_text()


@pytest.mark.parametrize("name", ["table.csv", "table.tsv", "table.txt", "table.csv.gz", "table.parquet"])
def test_a_tables_shape_is_known_before_it_is_read(tmp_path, name):
    frame = pd.DataFrame(np.random.default_rng(0).integers(0, 2, (3000, 30))).add_prefix("x")
    path = tmp_path / name
    if name.endswith("parquet"):
        frame.to_parquet(path)
    else:
        frame.to_csv(path, index=False, sep={".tsv": "\t", ".txt": " "}.get(path.suffix, ","))
    extent = extent_of(path)
    assert (extent.rows, extent.columns) == pytest.approx(frame.shape, rel=0.01)
    assert extent.size >= 2 * frame.size


def test_a_long_compressed_file_is_judged_by_its_start(tmp_path):
    block = "".join(f"{value:.6f},1\n" for value in np.random.default_rng(0).random(100_000)).encode()
    (tmp_path / "table.gz").write_bytes(gzip.compress(block, 1) * 40)
    assert extent_of(tmp_path / "table.gz").rows == pytest.approx(4_000_000, rel=0.05)


def test_a_workbook_is_taken_for_no_fewer_cells_than_it_has(tmp_path):
    pd.DataFrame(np.ones((500, 10), int)).to_excel(tmp_path / "table.xlsx", index=False)
    extent = extent_of(tmp_path / "table.xlsx")
    assert 5000 <= extent.rows * extent.columns <= 15_000


@pytest.mark.parametrize("start", [b"PAR1", b"PK\x03\x04", b"\x1f\x8b"])
def test_a_damaged_file_is_left_for_the_reader_to_explain(tmp_path, start):
    (tmp_path / "table").write_bytes(start + b"damaged")
    assert extent_of(tmp_path / "table") == Extent(0, 0, 0)
