from pathlib import Path


def tables(results):
    return {path.relative_to(results): path.read_bytes() for path in results.rglob("*.csv")}


def test_two_runs_from_scratch_give_identical_tables_at_any_cores(default_run, firstfit, tmp_path):
    firstfit("run", "--out", tmp_path / "again", "--cores", "1")
    first, second = tables(default_run), tables(tmp_path / "again")
    assert Path("mixture/summary.csv") in first
    assert [path for path in first.keys() | second.keys() if first.get(path) != second.get(path)] == []


def test_a_second_run_does_nothing_and_snakemakes_own_report_works(default_run, clone_into, tmp_path):
    clone = clone_into(default_run.parent)
    assert "Nothing to be done" in clone.snakemake("--cores", "4").stderr
    clone.snakemake("--report", tmp_path / "provenance.html")
    assert "summary.csv" in (tmp_path / "provenance.html").read_text()
