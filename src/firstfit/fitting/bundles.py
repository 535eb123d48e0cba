"""Cutting a grid where little shared work is lost, and joining what the pieces predict."""

from collections.abc import Sequence

import numpy as np

from firstfit.families.family import Family, Predictions, Setting


def independent_bundles(family: Family, settings: Sequence[Setting]) -> list[list[int]]:
    apart = [parameter.name for parameter in family.parameters if not parameter.shares_work]
    bundles: dict[tuple[float, ...], list[int]] = {}
    for index, setting in enumerate(settings):
        bundles.setdefault(tuple(setting[name] for name in apart), []).append(index)
    return list(bundles.values())


def joined(pieces: Sequence[Predictions], bundles: Sequence[Sequence[int]]) -> Predictions:
    if len(pieces) == 1:
        return pieces[0]
    order = np.argsort(np.concatenate(bundles))
    scores = [piece.scores for piece in pieces if piece.scores is not None]
    values = np.concatenate([piece.values for piece in pieces])[order]
    return Predictions(values, np.concatenate(scores)[order] if scores else None)
