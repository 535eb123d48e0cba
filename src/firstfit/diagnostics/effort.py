"""How many predictions a probe may ask of a model. Counted, never timed, so that results repeat."""

import numpy as np

from firstfit.models.model import Model

# In multiplications: for a table of up to `ROWS` training rows, and up to ten times as many for larger ones.
BUDGET = 4e9
ROWS = 4000
# What a kernel value, the encoding of a column and the handling of a row cost beside one multiplication.
PER_STORED_ROW = 20
PER_COLUMN = 100
PER_ROW = 2000


def affordable_predictions(model: Model, training_rows: int) -> int:
    """A prediction touches each stored number about once, be it a weight, a support vector or a neighbour."""
    fit, width = model.fitted.fit, model.encoder.width
    stored = sum(array.size for arrays in (fit.shared, *fit.each) for array in arrays.values())
    work = stored * (1 + PER_STORED_ROW / width) + PER_COLUMN * (width + model.fitted.classes**2) + PER_ROW
    return int(BUDGET * np.clip(training_rows / ROWS, 1, 10) / work)
