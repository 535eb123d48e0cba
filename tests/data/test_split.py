import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from firstfit.data.split import assign_folds, hold_out, line_up

seeds = st.integers(0, 2**20)
shares = st.floats(0.1, 0.6)


@given(seeds, shares, st.lists(st.integers(1, 60), min_size=2, max_size=6))
def test_each_class_is_spread_evenly_and_keeps_a_training_row(seed, share, counts):
    classes = np.random.default_rng(seed).permutation(np.repeat(np.arange(len(counts)), counts))
    units = line_up(classes, None, None, len(classes))
    held = np.bincount(classes[hold_out(units, share, classes)], minlength=len(counts))
    assert (np.abs(held - share * np.array(counts)) < 1.5).all()
    assert (held < counts).all()
    folds = assign_folds(units, 5)
    for one in range(len(counts)):
        assert np.ptp(np.bincount(folds[classes == one], minlength=6)[1:]) <= 1


@given(seeds, shares)
def test_a_group_stays_on_one_side_of_every_split(seed, share):
    random = np.random.default_rng(seed)
    groups, classes = random.integers(0, 40, 400), random.integers(0, 3, 400)
    units = line_up(classes, groups, None, 400)
    held, folds = hold_out(units, share, classes), assign_folds(units, 5)
    assert all(len(set(held[groups == group])) == len(set(folds[groups == group])) == 1 for group in set(groups))
    assert abs(held.mean() - share) < 0.08
    assert set(folds) == {1, 2, 3, 4, 5}


@given(seeds, shares)
def test_later_rows_are_scored_and_equal_times_stay_together(seed, share):
    times = np.random.default_rng(seed).integers(0, 60, 300).astype(float)
    units = line_up(None, None, times, 300)
    held, folds = hold_out(units, share, None), assign_folds(units, 5)
    assert times[~held].max() < times[held].min()
    assert abs(held.mean() - share) < 0.03
    assert all(times[folds == fold].max() < times[folds == fold + 1].min() for fold in range(5))


def test_with_time_whole_groups_are_ordered_by_their_first_time():
    groups, times = np.array([7, 7, 3, 3, 5, 5]), np.array([9.0, 1, 2, 3, 0, 20])
    assert assign_folds(line_up(None, groups, times, 6), 2).tolist() == [1, 1, 2, 2, 0, 0]
