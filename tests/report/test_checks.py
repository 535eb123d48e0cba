from firstfit.files import write_csv
from firstfit.report.checks import Check, read_checks


def test_grave_checks_lead_and_shared_advice_is_said_once(tmp_path):
    rows = [
        ("constant", "a", "'a' was left out. It never varies. Check the export."),
        ("brand_new", "", "Something else. Look."),
        ("constant", "b", "'b' was left out. It never varies. Check the export."),
        ("leak", "c", "=c(1) gives it away."),
    ]
    write_csv(tmp_path / "checks.csv", ["check", "column", "message"], rows)
    assert read_checks(tmp_path) == [
        Check("A column may give the target away", True, ["=c(1) gives it away."], ""),
        Check(
            "Constant columns",
            False,
            ["'a' was left out.", "'b' was left out."],
            "It never varies. Check the export.",
        ),
        Check("Brand new", False, ["Something else. Look."], ""),
    ]
