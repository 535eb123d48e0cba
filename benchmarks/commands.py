"""`firstfit run` and `firstfit predict` beside the scripts that they replace, start-up included."""

import json
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path

import joblib
import numpy as np
import pandas as pd

from benchmarks import contest, markdown
from benchmarks.peers import models, tune
from benchmarks.plan import Plan
from benchmarks.tables import TARGET, Table
from firstfit.families.table import BASELINE, family_named

GOAL_FROM_ROWS = 4000
RUN_NOTE = (
    "From the CSV file to the report, against a GridSearchCV script that has the same split and folds and "
    "makes no report. *Score gap* is the largest difference in a family's validation error (or, relatively, "
    "MSE), among the families that the peer finished. Of settings that tie, it takes the first and firstfit "
    "the simplest."
)
PREDICT_NOTE = (
    "From a CSV file to a CSV file, against a stored scikit-learn pipeline at the same setting. *Differs* is "
    "the share of labels, or the largest gap in standard deviations of the target."
)


def measure_run(plan: Plan) -> None:
    markdown.heading("The whole command", RUN_NOTE, "Table", *markdown.RACE_COLUMNS, "Score gap")
    for table in _large_tables(plan):
        ours, study = _study(plan, table)
        if not ours.finished:
            markdown.row(table.label, "", markdown.seconds(ours), *[""] * 7)
            continue
        goal, scores = 10 if table.classification else 3, plan.folder / f"{table.name}-scores.txt"
        # The linear SVM goes last: it alone can take hours, and would leave no answers to compare.
        families = sorted(plan.families_for(table), key=lambda name: name == "svm_linear")
        arguments = (_file(plan, table), TARGET, table.task, study / "rows.csv", scores, *families)
        script = contest.command("python", "-m", "benchmarks.peers.tune", *arguments)
        peer = contest.run(script, contest.peer_cap(ours, goal, plan.cap))
        cells = markdown.race("GridSearchCV", ours, peer, goal if len(table.frame) >= GOAL_FROM_ROWS else None)
        markdown.row(table.label, *cells, _score_gap(table, study, scores))


def measure_predict(plan: Plan) -> None:
    title = f"Predicting {plan.new_rows:,} rows"
    markdown.heading(title, PREDICT_NOTE, "Table", "Family", *markdown.RACE_COLUMNS, "Differs")
    for table in _large_tables(plan):
        fitted, study = _study(plan, table)
        if not fitted.finished:
            markdown.row(table.label, "", "", f"the run: {markdown.seconds(fitted)}", *[""] * 7)
            continue
        new = plan.folder / "new.csv"
        rows = table.frame.drop(columns=TARGET).sample(plan.new_rows, replace=True, random_state=0)
        rows.to_csv(new, index=False)
        for family in plan.families_for(table):
            if family != BASELINE:
                markdown.row(table.label, family, *_predict(plan, table, study, family, new))


def run_families(file: Path, task: str, families: Sequence[str], out: Path, cap: float) -> contest.Result:
    """`firstfit run` with these families' default grids. The study is `out / file.stem`."""
    grids = {name: {"ties": "first_class"} if name == "knn" else {} for name in families}
    dataset = {"table": str(file), "target": TARGET, "task": task, "models": grids}
    configuration = out.with_suffix(".json")
    configuration.write_text(json.dumps({"datasets": {file.stem: dataset}}))
    return contest.run(contest.command("firstfit", "run", "--configfile", configuration, "--out", out), cap)


def _large_tables(plan: Plan) -> list[Table]:
    """Those that the goal speaks of or, in a run without any, all."""
    return [table for table in plan.tables if len(table.frame) >= GOAL_FROM_ROWS] or list(plan.tables)


def _file(plan: Plan, table: Table) -> Path:
    return plan.folder / f"{table.name}.csv"


@cache
def _study(plan: Plan, table: Table) -> tuple[contest.Result, Path]:
    file, out = _file(plan, table), plan.folder / f"{table.name}-study"
    table.frame.to_csv(file, index=False)
    return run_families(file, table.task, plan.families_for(table), out, plan.cap), out / file.stem


def _score_gap(table: Table, study: Path, scores: Path) -> str:
    if not scores.exists():
        return ""
    theirs = pd.read_csv(scores, sep=" ", names=["family", "score"], index_col="family").score
    ours = pd.read_csv(study / "summary.csv", index_col="family").validation[theirs.index]
    gaps = (ours - theirs).abs() / (1 if table.classification else theirs)
    return f"{gaps.max():.2%} ({gaps.idxmax()}, of {len(gaps)})"


def _predict(plan: Plan, table: Table, study: Path, family: str, new: Path) -> list[str]:
    stored, our_file, their_file = (plan.folder / name for name in ("model.joblib", "ours.csv", "theirs.csv"))
    ours = contest.run(contest.command("firstfit", "predict", study, new, "--family", family, "-o", our_file), plan.cap)
    fitting = contest.run(partial(_store_pipeline, table, study, family, stored), min(plan.cap, 20))
    if not fitting.finished:
        return ["no pipeline", markdown.seconds(ours), f"its fit: {markdown.seconds(fitting)}", *[""] * 6]
    goal = 2 if family.endswith(("poly", "rbf")) else 1
    script = contest.command("python", "-m", "benchmarks.peers.predict", stored, new, their_file)
    peer = contest.run(script, contest.peer_cap(ours, 2 * goal, plan.cap))
    differs = ""
    if ours.finished and peer.finished:
        mine, theirs = (pd.read_csv(file).prediction for file in (our_file, their_file))
        if table.classification:
            differs = f"{np.mean(mine != theirs):.2%}"
        else:
            differs = f"{(mine - theirs).abs().max() / table.frame[TARGET].std():.0e}"
    return [*markdown.race("pipeline", ours, peer, goal), differs]


def _store_pipeline(table: Table, study: Path, family: str, stored: Path) -> None:
    chosen = pd.read_csv(study / "summary.csv", index_col="family").loc[family]
    setting = {p.name: (int if p.whole else float)(chosen[p.name]) for p in family_named(family).parameters}
    train = table.frame[(pd.read_csv(study / "rows.csv").split == "train").to_numpy()]
    steps = models.pipeline(family, table.classification, tune.encoder())
    steps.set_params(**models.in_pipeline(family, setting))
    joblib.dump(steps.fit(train.drop(columns=TARGET), train[TARGET]), stored)
