"""Luck-adjusted results and the probe, which both rest on the edges of moves."""

import random

import numpy as np
import pytest

from kiebitz import schnapsen
from kiebitz.estimate import mean_of
from kiebitz.schnapsen.players.network import NetworkPlayer, known_model
from kiebitz.schnapsen.values.luck import luck_adjusted


def both_results(names, shuffles):
    """The first player's plain and adjusted result in each shuffle, over both seats."""
    players, results = [schnapsen.make_player(name) for name in names], np.zeros((2, shuffles))
    for shuffle, seat in np.ndindex(shuffles, 2):
        deal, rng = schnapsen.Deal.shuffled(shuffle), random.Random(2 * shuffle + seat)
        seated = {seat: players[0], 1 - seat: players[1]}
        while deal.outcome is None:
            deal = deal.play(seated[deal.turn].choose(deal.view(), rng))
        models = {number: known_model(player) for number, player in seated.items()}
        results[:, shuffle] += deal.payoff(seat), luck_adjusted(deal, seat, 2 * shuffle + seat, models)
    return results / 2


@pytest.mark.parametrize(
    "names", [("heuristic", "network"), ("network", "heuristic"), ("expert(samples=0)", "heuristic")]
)
@pytest.mark.slow
def test_it_is_unbiased(names):
    plain, adjusted = both_results(names, 150)
    bias = mean_of(adjusted - plain)
    assert abs(bias.mean) < 1.5 * bias.ci95 < 0.5 * abs(plain.mean())  # so a wrong sign or scale would show


def test_it_is_unbiased_in_a_few_deals_of_a_weak_player():
    plain, adjusted = both_results(("random", "network"), 30)
    bias = mean_of(adjusted - plain)
    assert abs(bias.mean) < 1.5 * bias.ci95 < 0.5 * abs(plain.mean())


def test_it_leaves_little_luck_against_the_network():
    plain, adjusted = both_results(("expert(samples=0)", "network"), 50)
    assert adjusted.std() < 0.5 * plain.std()  # two networks mostly play alike, so little is plain luck


def test_only_the_network_itself_counts_as_known():
    class Stubborn(NetworkPlayer):
        def choose(self, view, rng):
            return view.legal_moves()[0]

    assert (known_model(Stubborn()), known_model(NetworkPlayer()).temperature) == (None, 0.02)


@pytest.mark.slow
def test_the_probe_finds_the_leaks_of_the_experts_network(ask):
    (answer,) = ask("schnapsen exploitability --weights released --deals 200 --samples 256")
    assert answer["gain"] == pytest.approx(0.2, abs=1.5 * answer["ci95"])
    assert answer["gain"] > 2 * answer["ci95"]
    assert sum(answer["by_trick"].values()) == pytest.approx(answer["gain"], abs=1e-5)


def test_the_probe_depends_on_its_seed_alone():
    one, two, other = (
        schnapsen.exploitability(deals=8, samples=32, threads=threads, seed=seed)
        for threads, seed in ((1, 0), (2, 0), (1, 1))
    )
    assert one == two
    assert one.gain != other.gain
    assert "floor" in one.summary
