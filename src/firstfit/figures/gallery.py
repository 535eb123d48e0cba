"""All the figures of one dataset, and the index from which its report shows them."""

from collections.abc import Iterator
from pathlib import Path

from firstfit.diagnostics.probes import Probes
from firstfit.families.table import BASELINE
from firstfit.figures.confusion import draw_confusion
from firstfit.figures.curves import draw_calibration, draw_curves
from firstfit.figures.drawing import Drawing
from firstfit.figures.probes import draw_importance, draw_learning_curve, draw_surface
from firstfit.figures.ranking import draw_ranking
from firstfit.figures.residuals import draw_residuals
from firstfit.figures.style import PANEL, save
from firstfit.figures.tuning import draw_tuning
from firstfit.files import write_json
from firstfit.inference.verdict import Verdict
from firstfit.models.results import Results


def write_figures(results: Results, folder: Path) -> None:
    index = {}
    for drawing in _drawings(results):
        save(drawing.figure, folder / f"{drawing.name}.svg")
        wide = bool(drawing.figure.get_figwidth() > PANEL[0] + 0.01)
        index[drawing.name] = {"alt": drawing.alt, "note": drawing.note.strip(), "wide": wide}
    write_json(folder / "index.json", index)


def _drawings(results: Results) -> Iterator[Drawing]:
    dataset, tuning, probes = results.dataset, results.tuning, Probes.load(results.folder)
    yield draw_ranking(tuning, Verdict.load(results.folder), probes.yardstick)
    yield from draw_tuning(tuning, results.folder / "scores.csv")

    truth, outputs, labels = dataset.validation.y, results.outputs(tuning.recommended), dataset.schema.labels
    if dataset.classes:
        yield draw_confusion(truth, outputs.values, labels)
        yield from draw_curves(truth, outputs, labels, tuning.objective.positive)
        yield from draw_calibration(truth, outputs, labels, tuning.objective.positive)
    else:
        yield from draw_residuals(truth, outputs.values, dataset.schema.target)

    if probes.importance:
        yield draw_importance(probes.importance, tuning.objective.metric, len(truth))
    if probes.learning_curve:
        yield draw_learning_curve(probes.learning_curve, tuning.objective.metric, len(truth))
    if probes.surface and tuning.recommended != BASELINE:
        yield draw_surface(probes.surface, dataset)
