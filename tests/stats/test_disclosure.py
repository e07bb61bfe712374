"""Which groups are withheld, against a search through all sets of four persons."""

from itertools import combinations

import numpy as np
import pytest
import scipy

from urne.analysis.stats.disclosure import FEWEST, solvable


def gives_away(memberships, groups):
    """Whether some combination of the groups' sums rests on fewer than FEWEST persons."""
    basis = scipy.linalg.orth(1.0 * (memberships[:, :, None] == groups).any(axis=1))
    sets = np.array([*combinations(range(len(basis)), FEWEST - 1)])
    return np.linalg.svd(basis[sets], compute_uv=False).max() > 1 - 1e-9


def test_no_few_persons_can_be_solved_from_the_groups_that_stay():
    rng, leaks = np.random.default_rng(1), 0
    for _ in range(20):
        # Each attribute is nearly the last one, cut more finely.
        order = np.arange(22) + rng.normal(0, 0.7, size=(2, 22))
        cuts = np.digitize(order[0], [11]) + 1, np.digitize(order[1], [5, 11, 16]) + 3
        memberships = np.column_stack([np.zeros(22, int), *cuts])
        answered = rng.random((22, 2)) < 0.95
        shown = np.flatnonzero(~solvable(memberships, answered, 1))
        assert len(shown) > 1
        for given in answered.T:
            leaks += gives_away(memberships[given], np.arange(7))
            assert not gives_away(memberships[given], shown)
    assert leaks > 20


def test_three_attributes_that_give_one_person_away_only_together():
    """Men, plus the old, less those who are either: that is the one old man."""
    is_man, is_old = np.arange(61) <= 20, (np.arange(61) >= 20) & (np.arange(61) <= 40)
    memberships = np.where(np.column_stack([is_man, is_old, is_man | is_old]), [0, 1, 2], -1)
    assert solvable(memberships, np.ones((61, 1), bool), 0).tolist() == [False, False, True]


def test_only_those_who_answered_an_item_hide_each_other():
    memberships = np.column_stack([np.zeros(40, int), np.where(np.arange(40) < 30, 1, -1)])
    answered = np.ones((40, 2), bool)
    assert not solvable(memberships, answered, 1).any()
    answered[:36:-1, 1] = answered[30:34, 1] = False
    assert solvable(memberships, answered, 1).tolist() == [False, True]


@pytest.mark.parametrize("seed", range(5))
def test_a_usual_survey_keeps_all_its_groups(seed):
    rng = np.random.default_rng(seed)
    levels = np.array([6, 2, 5, 4, 26])
    memberships = rng.integers(levels, size=(1_000, 5)) + np.cumsum(levels) - levels
    assert not solvable(memberships, rng.random((1_000, 10)) < 0.9, 6).any()
