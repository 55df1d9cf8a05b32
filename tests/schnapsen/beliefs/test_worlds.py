from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import chisquare

from kiebitz import schnapsen
from kiebitz.schnapsen import Deal, Position
from kiebitz.schnapsen.beliefs.worlds import OTHER, STOCK, Worlds
from kiebitz.schnapsen.engine.encoding import encode, mask_of
from tests.schnapsen import naive

THREE_DOWN = {"hand": "AS TH QC AD KD", "trump": "JD", "won": "AH KH QH JC", "lost": "TS JS"}


@pytest.mark.parametrize("knowledge", [{}, {"known": "TD"}, {"known": "KS", "not_held": "AC"}])
def test_the_worlds_are_those_that_fit(knowledge):
    position = Position.parse(**THREE_DOWN, **knowledge)
    states, chances = Worlds(position).enumerate(stock_orders=True)
    expected = encode([deal.open_cards() for deal in naive.worlds(position)])
    assert sorted(states.tolist()) == sorted(expected.tolist())
    assert chances == pytest.approx(1 / len(expected))


@pytest.mark.parametrize(("size", "row"), [(1, 0), (7, slice(None)), (64, slice(None))])
def test_sampled_worlds_are_uniform(size, row):
    worlds = Worlds(Position.parse(**THREE_DOWN, known="TD"))
    states = np.vstack([worlds.sample(size, seed)[row] for seed in range(12_000 // size)])
    counts = Counter(map(tuple, states[:, [OTHER, STOCK]].tolist()))
    assert len(counts) == len(worlds) == 35 * 6
    assert chisquare(list(counts.values())).pvalue > 0.01


@pytest.mark.parametrize("rules", naive.RULE_SETS)
def test_a_sampled_world_looks_the_same_to_the_player(rules):
    for moves in range(20):
        view = naive.random_deal(1, moves, rules).view()
        assert all(schnapsen.sample_deal(view, seed).view(0) == view for seed in range(3))


def test_a_leader_who_did_not_exchange_hardly_holds_the_jack():
    deal = Deal.from_cards("AS KH JH AC JD  KS QS TH KC TD  AH JS TC QC JC AD KD QD QH  TS").play("JD")

    def chance_of_holding(view, cards):
        worlds, mask = Worlds(view), mask_of(cards.split(), "S")
        return worlds.chances[worlds.hands & mask == mask].sum()

    assert chance_of_holding(deal.view(hints=False), "JS") == pytest.approx(4 / 13)
    assert chance_of_holding(deal.view(), "JS") < 0.05
    assert chance_of_holding(deal.view(), "KH QH") < chance_of_holding(deal.view(hints=False), "KH QH") / 5
    after_a_draw = deal.play("TD").view()
    assert (
        0.05
        < chance_of_holding(after_a_draw, "JS")
        < chance_of_holding(replace(after_a_draw, hints=()), "JS")
    )
