"""What a run was made with, and what it took."""

from dataclasses import dataclass
from pathlib import Path

from firstfit.families.table import family_named
from firstfit.files import read_json
from firstfit.scoring.tuning import Tuning

BEFORE_FITS = {"Reading and splitting": ["split"], "Normalizing": ["normalize"]}
AFTER_FITS = {
    "Scoring and comparing": ["score", "compare"],
    "Storing the models": ["store"],
    "Checks, yardstick and probes": ["survey", "diagnose"],
    "Figures": ["figures"],
}


@dataclass(frozen=True)
class Stage:
    name: str
    jobs: int
    seconds: float
    """Summed over the jobs."""
    peak_mb: int
    declared_mb: int


def stages(folder: Path, tuning: Tuning) -> list[Stage]:
    """Of the jobs that made today's results: the logs of an earlier plan may still lie beside theirs."""
    fits = {
        f"Fitting: {family_named(name).title}": [f"fit-{name}-{part.name}" for part in tuned.parts]
        for name, tuned in tuning.families.items()
    }
    found = []
    for name, jobs in (BEFORE_FITS | fits | AFTER_FITS).items():
        paths = (folder / "logs" / f"{job}.json" for job in jobs)
        if records := [read_json(path) for path in paths if path.is_file()]:
            peak, declared = (max(record[key] for record in records) for key in ("peak_mb", "declared_mb"))
            found.append(Stage(name, len(records), sum(one["seconds"] for one in records), peak, declared))
    return found


def versions(results: Path) -> dict[str, str]:
    """Empty when another workflow imported this one: that run records its own."""
    path = results / "versions.json"
    return {name: version for name, version in read_json(path).items() if version} if path.is_file() else {}
