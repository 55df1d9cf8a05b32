"""Our rules and players inside the teaching engine of VU Amsterdam."""

import random
from dataclasses import replace

import pytest

from kiebitz import KiebitzError, schnapsen
from kiebitz.schnapsen import Deal

game = pytest.importorskip("schnapsen.game", reason="the extra 'vu' is not installed")

from schnapsen.bots import RandBot  # noqa: E402

from kiebitz.schnapsen import vu  # noqa: E402


class Table:
    """One random game, played in their engine and in ours side by side."""

    def __init__(self, seed):
        self.deal, self.rng, self.exchanged = Deal.shuffled(seed, "vu"), random.Random(seed), False

    def move(self, seat, perspective, lead):
        assert seat == self.deal.turn
        theirs = perspective.valid_moves()
        ours = {m for m in self.deal.legal_moves() if m.exchange == self.exchanged}
        ours |= {m.replace("marry ", "") for m in ours}  # there a marriage's king may be led quietly too
        assert {vu.our_move(m, self.exchanged) for m in theirs if not m.is_trump_exchange()} == ours
        if not self.exchanged:
            assert any(m.is_trump_exchange() for m in theirs) == any(
                m.exchange for m in self.deal.legal_moves()
            )
            view = self.deal.view()
            assert vu.view_of(perspective, lead) == replace(view, not_held=())
        move = self.rng.choice(theirs)
        if not move.is_trump_exchange():
            self.deal = self.deal.play(vu.our_move(move, self.exchanged))
        self.exchanged = move.is_trump_exchange()
        return move


class Seat(game.Bot):
    def __init__(self, table, seat):
        super().__init__()
        self.table, self.seat = table, seat

    def get_move(self, perspective, leader_move):
        return self.table.move(self.seat, perspective, leader_move)


def test_two_thousand_random_games_agree_move_by_move():
    for seed in range(2000):
        table = Table(seed)
        seats = [Seat(table, 0), Seat(table, 1)]
        engine = game.SchnapsenGamePlayEngine()
        winner, game_points, score = engine.play_game_from_state(vu.their_state(table.deal, seats), None)
        assert (winner.seat, game_points) == table.deal.outcome[:2]
        assert score.direct_points == table.deal.seats[winner.seat].points


def test_our_bot_plays_in_their_engine():
    ours, engine = vu.KiebitzBot("expert(samples=16)"), game.SchnapsenGamePlayEngine()
    winners = [engine.play_game(ours, RandBot(random.Random(n)), random.Random(n))[0] for n in range(30)]
    assert winners.count(ours) >= 24


def test_their_bots_imply_their_rules():
    result = schnapsen.arena("vu-rdeep(num_samples=2,depth=2)", "vu-rand", deals=4, threads=1)
    assert (str(result.rules), result.deals) == ("vu", 4)
    assert str(schnapsen.arena(RandBot, "heuristic", deals=2).rules) == "vu"
    with pytest.raises(KiebitzError, match="plays only the rules 'vu'"):
        schnapsen.arena("vu-rand", "random", rules="sharp")
