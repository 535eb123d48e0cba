import hashlib
import json
import re
import shutil
from xml.etree import ElementTree

import pandas as pd
import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from sklearn.metrics import precision_recall_fscore_support

from firstfit.figures.gallery import write_figures
from firstfit.files import as_typed
from firstfit.models.results import Results
from firstfit.report.dataset_report import dataset_report
from firstfit.report.provenance import stages

SETTINGS = {"seed": 0, "scaling": "standard", "refit": True}


def read(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def words(element):
    return " ".join(element.get_text().split())


def table(page, caption):
    block = next(block for block in page.select(".table") if caption in words(block.select_one(".caption")))
    return [[words(cell) for cell in row.select("td")] for row in block.select("tbody tr")]


@pytest.fixture(scope="module")
def page(study):
    return read(study / "hostile/report.html")


@pytest.fixture(scope="module")
def predictions(study):
    rows = pd.read_csv(study / "hostile/predictions.csv")
    recommended = Results(study / "hostile").tuning.recommended
    return rows.assign(truth=rows.truth.map(as_typed), predicted=rows[recommended].map(as_typed))


def test_the_verdict_comes_first_with_the_score_of_summary_csv(study, page):
    row = pd.read_csv(study / "hostile/summary.csv").query("recommended").iloc[0]
    verdict = words(page.select_one("main .box"))
    assert f"is {row.validation:.1%} (95% interval {row.low:.1%} to {row.high:.1%})" in verdict
    assert "Validation rows repeat training rows" in verdict
    assert [heading["id"] for heading in page.select("h2")][:3] == ["verdict", "checks", "ranking"]


@pytest.mark.parametrize("name", ["hostile", "tiny"])
def test_every_finding_and_note_is_on_the_page(study, name):
    text, results = words(read(study / name / "report.html")), Results(study / name)
    messages = [*pd.read_csv(study / name / "checks.csv").message, *results.dataset.notes, *results.tuning.notes]
    assert messages
    for sentence in (sentence for message in messages for sentence in message.split(". ")):
        assert sentence.replace("`", "") in text.replace("`", "")


def test_scores_by_class_equal_scikit_learns(page, predictions):
    rows = table(page, "Scores by class")
    precision, recall, f1, support = precision_recall_fscore_support(
        predictions.truth, predictions.predicted, labels=[row[0] for row in rows], zero_division=0
    )
    assert rows[-1] == ["unseen", "1", "0.0%", "–", "0.00"]
    for index, row in enumerate(rows[:-1]):
        assert row[1:] == [f"{support[index]}", f"{recall[index]:.1%}", f"{precision[index]:.1%}", f"{f1[index]:.2f}"]


def test_the_worst_rows_can_be_looked_up_in_the_file(study, page, predictions, hostile_names):
    rows, source = table(page, "worst-predicted"), pd.read_csv(study.parent / "validation.csv")
    wrong = predictions[predictions.truth != predictions.predicted]
    of_truth = wrong.apply(lambda row: row.get(f"probability_{row.truth}", 0), axis=1)
    assert [int(row[0]) for row in rows] == list(wrong.row[of_truth.sort_values().index[: len(rows)]])
    for number, truth, _, _, value, _ in rows:
        assert truth == source[hostile_names[0]][int(number) - 1]
        assert float(value.replace("−", "-")) == pytest.approx(source.iloc[int(number) - 1, 0], rel=1e-5)


def test_the_weights_shown_are_the_largest_of_weights_csv(study):
    rows = table(read(study / "wide/report.html"), "Weights of")
    weights = pd.read_csv(study / "wide/weights.csv").query("column != '(intercept)'")
    largest = weights.loc[weights.scaled_weight.abs().nlargest(len(rows)).index]
    assert [(row[0], row[1]) for row in rows] == list(zip(largest.column, largest.favours, strict=True))


def test_an_approximation_is_named_wherever_its_scores_appear(study):
    files = ["report.html", "ranking.tex", "ranking.md", "methods.md"]
    files += ["figures/ranking.svg", "figures/tuning-svm_rbf.svg", "../report.html"]
    assert [name for name in files if "Nyström" not in (study / "hostile" / name).read_text("utf-8")] == []


def test_a_refit_is_told_only_where_there_was_one(study, page):
    assert "fitted again on all rows" in words(page)
    assert "fitted again" not in words(read(study / "wide/report.html"))


def test_an_undefined_score_is_never_shown_as_a_number(study):
    text = words(read(study / "tiny/report.html"))
    assert "There is no evidence of a gain" in text
    assert "R² cannot be computed on the 2 validation rows" in text
    assert not re.search(r"\b(nan|None|inf)\b", text)


def test_a_baseline_is_not_said_to_rely_on_anything(study):
    baseline = Results(study / "tiny").tuning.recommended == "baseline"
    assert (baseline, read(study / "tiny/report.html").select("#reliance")) == (True, [])


def test_provenance_has_each_inputs_digest_and_the_command(study, page):
    for name in ("train.csv", "validation.csv"):
        assert hashlib.sha256((study.parent / name).read_bytes()).hexdigest() in words(page)
    assert f"pandas {pd.__version__}" in words(page)
    assert words(page.pre) == "firstfit run --configfile config.yaml --out DIR"


def test_every_reference_is_cited_in_order(page):
    cited = dict.fromkeys(re.findall(r"\[(\d+)\]", words(page.select_one(".methods p"))))
    assert list(map(int, cited)) == list(range(1, len(page.select(".methods li")) + 1))
    assert "Cover" not in words(page.select_one(".methods"))


def test_names_stay_text_in_markdown_and_latex(study, hostile_names):
    folder, target = study / "hostile", hostile_names[0]
    for name in ("methods.md", "ranking.md"):
        html = MarkdownIt().enable("table").render((folder / name).read_text("utf-8"))
        assert target in BeautifulSoup(html, "html.parser").p.get_text()
    assert html.count("<tr>") == 4
    escaped = r"\textless{}b\textgreater{}\$t\$\textless{}/b\textgreater{} \_\{x\}\textbar{}*y* 5\% \& "
    assert escaped + r"\textbackslash{}input\{a\}" in (folder / "ranking.tex").read_text("utf-8")


def test_names_stay_text_in_figures(study, hostile_names):
    _, columns, labels = hostile_names
    for name in ("regions", "roc"):
        texts = list(ElementTree.parse(study / f"hostile/figures/{name}.svg").getroot().itertext())
        for shown in (*labels, *columns[: 2 * (name == "regions")]):
            assert any(text.startswith(shown[:7]) for text in texts), (name, shown)


def test_a_copy_without_logs_or_versions_gives_the_same_figures_and_exports(study, tmp_path):
    original, copy = study / "hostile", tmp_path / "hostile"
    shutil.copytree(original, copy, ignore=shutil.ignore_patterns("logs", "figures"))
    write_figures(Results(copy), copy / "figures")
    for figure in (original / "figures").glob("*.svg"):
        assert figure.read_bytes() == (copy / "figures" / figure.name).read_bytes()
    files = dataset_report(Results(copy), SETTINGS)
    assert files["ranking.tex"] == (original / "ranking.tex").read_text("utf-8")
    assert "--configfile config.yaml" not in files["report.html"]


def test_times_count_only_the_jobs_of_the_current_plan(study, tmp_path):
    tuning = Results(study / "wide").tuning
    (tmp_path / "logs").mkdir()
    current = [f"fit-logistic-{part.name}" for part in tuning.families["logistic"].parts]
    for job in (*current, "fit-logistic-earlier", "fit-knn-all"):
        record = {"seconds": 2, "peak_mb": 50, "declared_mb": 600}
        (tmp_path / "logs" / f"{job}.json").write_text(json.dumps(record))
    (stage,) = stages(tmp_path, tuning)
    assert (stage.name, stage.seconds, stage.peak_mb) == ("Fitting: logistic regression", 2 * len(current), 50)
