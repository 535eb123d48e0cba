"""What firstfit refuses to take on. Past one of these, the answer is a quick error."""

MAX_ROWS = 20_000_000
MAX_COLUMNS = 100_000
MAX_CELLS = 500_000_000
MAX_CLASSES = 200
MAX_SETTINGS = 1_000
MAX_FOLDS = 100
MAX_DECOMPRESSED_BYTES = 8 * 2**30
# The squares of a target, their sums and their differences must fit in float64.
MAX_TARGET = 1e140

MIN_TRAINING_ROWS = 10
