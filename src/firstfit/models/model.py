"""One family at one setting, with its preprocessing: all that it takes to predict."""

from dataclasses import dataclass

import numpy as np

from firstfit.cores import in_threads
from firstfit.data.encoder import Encoder
from firstfit.fitting.sweep import Fitted
from firstfit.scoring.outputs import Link, Outputs
from firstfit.table import Features

# Rows are encoded in blocks, so that a long input never needs a second, wider copy of itself.
BLOCK_CELLS = 4_000_000
MIN_ROWS_PER_THREAD = 1000


@dataclass(frozen=True)
class Model:
    encoder: Encoder
    fitted: Fitted
    link: Link

    def predict(self, features: Features, threads: int = 1) -> Outputs:
        rows = len(features)
        size = min(BLOCK_CELLS // self.encoder.width + 1, max(-(-rows // threads), MIN_ROWS_PER_THREAD))
        blocks = [features.take(slice(start, start + size)) for start in range(0, rows, size)]
        pieces = in_threads(self._predict_block, blocks, threads)
        parts = zip(*(vars(piece).values() for piece in pieces), strict=True)
        return Outputs(*(np.concatenate(part) for part in parts if part[0] is not None))

    def _predict_block(self, features: Features) -> Outputs:
        return self.link.outputs(self.fitted.predict(self.encoder.transform(features)), 0)
