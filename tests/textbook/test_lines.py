from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from firstfit.textbook import lines


def drawn(seed, size):
    random = np.random.default_rng(seed)
    y = np.arange(size) % 2
    return random.normal(size=(size, 2)) + random.uniform(0, 2) * y[:, None], y


def fewest_by_trying_every_pair(x, y):
    """A line through two points can be tilted to put both on their right sides."""
    counts = []
    for pair in combinations(range(len(x)), 2):
        along = x[pair[1]] - x[pair[0]]
        wrong = np.delete(((x - x[pair[0]]) @ [-along[1], along[0]] > 0) != y, pair)
        counts += [wrong.sum(), (~wrong).sum()]
    return min(counts)


@given(st.integers(0, 10**6), st.integers(4, 40))
def test_the_search_finds_the_fewest_mistakes_without_help_from_the_scan(seed, size):
    x, y = drawn(seed, size)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(lines, "SCANNED_ANGLES", np.zeros(0))
        cuts = lines.fewest_mistakes(x, y)
    counted = {round(size * lines.error_of(cuts.line(index), x, y)) for index in range(len(cuts.angles))}
    assert counted == set(cuts.mistakes) == {fewest_by_trying_every_pair(x, y)}


def test_past_the_limit_the_scan_comes_close(monkeypatch):
    x, y = drawn(0, 600)
    exact = lines.fewest_mistakes(x, y).mistakes[0]
    monkeypatch.setattr(lines, "EXACT_POINTS", 599)
    assert not lines.is_exact(600)
    assert exact <= lines.fewest_mistakes(x, y).mistakes[0] <= exact + 1
