"""The default workflow beside one that has a scikit-learn job for each model."""

from pathlib import Path

import pandas as pd

from benchmarks import contest, markdown
from benchmarks.plan import Plan

SNAKEFILES = contest.ROOT / "Snakefile", contest.ROOT / "benchmarks" / "peers" / "workflow" / "Snakefile"
NOTE = (
    "`snakemake --cores 4`, from empty folders, both under the default profile. A run with nothing to do "
    "takes a second, and is timed by its best of five. "
    "*Error gap* is the largest difference in validation error "
    "among the models that both fit."
)


def measure(plan: Plan) -> None:
    markdown.heading("The workflow", NOTE, "Run", *markdown.RACE_COLUMNS, "Error gap")
    scores = plan.folder / "scores-ours", plan.folder / "scores-peer"
    whole = plan.folder / "whole-ours", plan.folder / "whole-peer"
    for title, folders, targets, goal, runs in (
        ("up to the scores", scores, ("results/mixture/scores.csv", "results/scores.csv"), 3, 1),
        ("everything", whole, ("all", "all"), 1, 1),
        ("nothing to do", whole, ("all", "all"), 1 / 1.5, 5),
    ):
        commands = [
            contest.command("snakemake", target, "--cores", 4, "-s", file, "-d", folder)
            for file, folder, target in zip(SNAKEFILES, folders, targets, strict=True)
        ]
        rounds = [[contest.run(command, plan.cap) for command in commands] for _ in range(runs)]
        # A run that failed sorts first, so that a good one cannot hide it.
        ours, peer = (min(own, key=lambda one: (one.finished, one.seconds)) for own in zip(*rounds, strict=True))
        gap = _error_gap(*folders) if ours.finished and peer.finished else ""
        markdown.row(title, *markdown.race("a job per model", ours, peer, goal), gap)
        if folders == whole and not gap:  # The next run would have something to do.
            break


def _error_gap(our_folder: Path, their_folder: Path) -> str:
    ours = pd.read_csv(our_folder / "results" / "mixture" / "scores.csv")
    ours = ours[(ours.split == "validation") & (ours.metric == "error")]
    ours = ours[ours.degree.isna() | (ours.degree == 3)]
    ours = ours[ours.gamma.isna() | ((ours.gamma - 0.5).abs() < 1e-9)]
    theirs = pd.read_csv(their_folder / "results" / "scores.csv")
    both = ours.assign(setting=ours.k.fillna(ours.C).fillna(0)).merge(theirs, on=["family", "setting"])
    return f"{(both.value - both.validation).abs().max():.2%} ({len(both)} models)"
