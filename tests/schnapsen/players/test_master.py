import random

import pytest

from kiebitz import schnapsen
from tests.schnapsen import naive

PLAYERS = ["master(samples=64)", "network", "advice(samples=16)"]


@pytest.mark.parametrize("name", PLAYERS)
@pytest.mark.parametrize("rules", naive.RULE_SETS)
def test_hidden_cards_never_change_a_seeded_move(name, rules):
    for moves in range(14):
        deal = naive.random_deal(3, moves, rules)
        if not deal.outcome:
            views = [
                deal.view(hints=False),
                deal.open_cards(),
                schnapsen.sample_deal(deal.view(hints=False), 1).open_cards(),
            ]
            (move,) = {schnapsen.make_player(name).choose(view, random.Random(1)) for view in views}
            assert deal.play(move).history[-1] == (deal.turn, move)


@pytest.mark.slow
@pytest.mark.parametrize("name", PLAYERS)
def test_they_beat_random_play(name):
    result = schnapsen.arena(name, "random", deals=30, threads=1)
    assert result.luck_adjusted > result.luck_adjusted_ci95


def test_advice_plays_what_analyze_says():
    player = schnapsen.make_player("advice(samples=32)")
    for number in range(24):
        deal = naive.random_deal(number, number % 12)
        if not deal.outcome:
            seed = random.Random(number).getrandbits(62)  # the one that the player draws
            advised = schnapsen.analyze(deal.view(), samples=32, seed=seed, threads=1).best
            assert player.choose(deal.view(), random.Random(number)) == advised


def test_master_takes_a_sure_win():
    fields = {
        "hand": "AS TH QC AD KD",
        "trump": "JD",
        "unseen": "JH AC TC KC TD QD",
        "points": 41,
        "opp_points": 38,
    }
    position = schnapsen.Position.parse(**fields, game_points=1, opp_game_points=1)
    move = schnapsen.make_player("master").choose(position, random.Random(0))
    assert schnapsen.analyze(position)[move].match_win == 1
