"""`expert` and `determinization` never change. Version 0.1.0 played the games of fixed_games.jsonl."""

import json
import random
from pathlib import Path

import pytest

from kiebitz import schnapsen

GAMES = [json.loads(line) for line in Path(__file__).with_name("fixed_games.jsonl").read_text().splitlines()]


def moves_of(player, seed, rules, needs):
    """One player takes both seats."""
    deal, rng = schnapsen.Deal.shuffled(seed, rules, game_points=needs), random.Random(seed)
    chooser = schnapsen.make_player(player)
    while deal.outcome is None:
        deal = deal.play(chooser.choose(deal.view(), rng))
    return ", ".join(move for _, move in deal.history)


@pytest.mark.slow
@pytest.mark.parametrize("player", sorted({game["player"] for game in GAMES}))
def test_the_moves_are_those_of_the_first_release(player):
    for game in GAMES:
        if game["player"] == player:
            assert moves_of(player, game["seed"], game["rules"], game["needs"]) == game["moves"]
