"""Fitting the chosen settings again on training and validation rows together."""

from dataclasses import replace

import numpy as np

from firstfit.data.encoder import Encoder, Scaling
from firstfit.data.order import columns_by_name, seeded_order
from firstfit.errors import InputError
from firstfit.models.model import Model
from firstfit.models.results import Results
from firstfit.scoring.outputs import link_for
from firstfit.table import Features


def refit_models(results: Results, scaling: Scaling, seed: int) -> dict[str, Model]:
    """Rows of a class that training lacked are left out. Temperatures stay those of cross-validation."""
    dataset, objective = results.dataset, results.tuning.objective
    train, validation = dataset.train, dataset.validation
    y = np.concatenate([train.y, validation.y])
    numbers = np.concatenate([train.features.numbers, validation.features.numbers])
    codes = np.concatenate([train.features.codes, validation.features.codes])
    features = Features(numbers, codes)
    rows = seeded_order([*columns_by_name(features, dataset.schema), y], np.arange(len(y)), np.random.default_rng(seed))
    rows = rows[y[rows] < dataset.classes] if dataset.classes else rows
    features, y = features.take(rows), y[rows]

    encoder = Encoder.fit(features, scaling)
    x = encoder.transform(features)
    counts = np.bincount(y).tolist() if dataset.classes else []
    models = {}
    for name in results.tuning.ranked:
        fitted = results.sweep(name).fit(x, y)
        if not fitted.converged.all():
            raise InputError(
                f"{dataset.files[0].name}: on all rows, {name} did not converge at its chosen setting. "
                "Set `refit: false`, or narrow that family's grid."
            )
        tuned = results.tuning.families[name].link
        link = replace(link_for(tuned.score_kind, counts, objective.weighted), temperature=tuned.temperature)
        models[name] = Model(encoder, fitted.keep(0), link)
    return models
