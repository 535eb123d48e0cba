"""Running one part of a sweep, and the file that keeps its models and predictions.

fits/FAMILY/PART.npz holds `FIT.converged` for each fit, `SPLIT.values` and `SPLIT.scores` for each fold and for
`train` and `validation`, and the final models under `model.`.
"""

from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np

from firstfit.arrays import Array, Bools
from firstfit.data.dataset import Dataset
from firstfit.data.encoder import Encoder
from firstfit.data.normalization import FINAL, fold_name
from firstfit.families.family import Fit, Predictions
from firstfit.fitting.sweep import Sweep


def part_file(family: str, part: str) -> str:
    return f"fits/{family}/{part}.npz"


def run_part(
    sweep: Sweep, fits: list[str], tuning_rows: int, dataset: Dataset, encoders: Mapping[str, Encoder]
) -> Iterator[tuple[str, Array]]:
    train = dataset.train
    folds = {fold_name(fold): fold for fold in range(1, dataset.fold_count + 1)}
    for name in fits:
        encode = encoders[name].transform
        if name == FINAL:
            x = encode(train.features)
            fitted = sweep.fit(x, train.y)
            yield from fit_arrays(fitted.fit).items()
            targets = {"train": x[:tuning_rows], "validation": encode(dataset.validation.features)}
        else:
            fitted_rows, scored_rows = dataset.fold_rows(folds[name], tuning_rows)
            fitted = sweep.fit(encode(train.features.take(fitted_rows)), train.y[fitted_rows])
            targets = {name: encode(train.features.take(scored_rows))}
        yield f"{name}.converged", fitted.converged
        for split, x in targets.items():
            predictions = fitted.predict(x)
            yield f"{split}.values", predictions.values
            if predictions.scores is not None:
                yield f"{split}.scores", predictions.scores


def fit_arrays(fit: Fit) -> dict[str, Array]:
    groups = {"shared": fit.shared} | {str(index): arrays for index, arrays in enumerate(fit.each)}
    named = {f"model.{group}.{name}": array for group in groups for name, array in groups[group].items()}
    return named | {"model.converged": fit.converged}


def read_fit(path: Path) -> Fit:
    with np.load(path) as stored:

        def group(prefix: str) -> dict[str, Array]:
            return {key.removeprefix(prefix): stored[key] for key in stored.files if key.startswith(prefix)}

        converged = stored["model.converged"]
        return Fit(group("model.shared."), [group(f"model.{index}.") for index in range(len(converged))], converged)


def read_predictions(path: Path, split: str) -> Predictions:
    with np.load(path) as stored:
        return Predictions(stored[f"{split}.values"], stored.get(f"{split}.scores"))


def read_converged(path: Path, fit: str) -> Bools:
    with np.load(path) as stored:
        return stored[f"{fit}.converged"]
