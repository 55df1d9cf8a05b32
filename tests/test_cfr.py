from itertools import permutations

import numpy as np
import pytest

from kiebitz import cfr


def choices(parents):
    """Decisions of two options each; decision d has the sequences 2d + 1 and 2d + 2."""
    count = len(parents)
    first, sizes = 1 + 2 * np.arange(count), np.full(count, 2)
    return cfr.Choices(np.ones(1), first, sizes, np.arange(count + 1), np.array(parents), 1 + 2 * count)


def kuhn_poker():
    """With each card, the first player checks or bets, and may then fold or call; the second answers both."""
    leaves = []
    for mine, theirs in permutations(range(3), 2):
        check, bet, fold, call = range(4 * mine + 1, 4 * mine + 5)
        they_check, they_bet, they_fold, they_call = range(4 * theirs + 1, 4 * theirs + 5)
        showdown = 1 if mine > theirs else -1
        leaves += [(check, they_check, showdown), (fold, they_bet, -1), (call, they_bet, 2 * showdown)]
        leaves += [(bet, they_fold, 1), (bet, they_call, 2 * showdown)]
    first, second, payoffs = np.array(leaves).T
    return cfr.Game((choices([0, 1, 0, 5, 0, 9]), choices([0] * 6)), (first, second), payoffs / 6)


def test_kuhn_poker():
    lower, upper, (plan, reply) = cfr.solve(kuhn_poker(), lambda gap, rounds: gap < 1e-6 or rounds > 2000)
    assert (lower, upper) == pytest.approx((-1 / 18, -1 / 18), abs=1e-6)
    assert plan[10] == pytest.approx(3 * plan[2], abs=1e-3)  # the king bets three times as often as the jack
    assert (reply[2], reply[8]) == pytest.approx((1 / 3, 1 / 3), abs=1e-3)  # the jack bluffs, the queen calls


@pytest.mark.parametrize("limit", [2, 4, 8, 16])
def test_the_bounds_hold_whenever_it_stops(limit):
    lower, upper, _ = cfr.solve(kuhn_poker(), lambda gap, rounds: rounds >= limit)
    assert lower <= -1 / 18 + 1e-12 <= upper + 2e-12
