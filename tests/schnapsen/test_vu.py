"""Our rules and players inside the teaching engine of VU Amsterdam."""

import random
import re
import sys
from dataclasses import replace

import pytest

from kiebitz import KiebitzError, schnapsen
from kiebitz.schnapsen import Deal

game = pytest.importorskip("schnapsen.game", reason="the extra 'vu' is not installed")

from schnapsen import deck  # noqa: E402
from schnapsen.bots import RandBot  # noqa: E402

from kiebitz.schnapsen import vu  # noqa: E402


class TwinGame:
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
    def __init__(self, twin, seat):
        super().__init__()
        self.twin, self.seat = twin, seat

    def get_move(self, perspective, leader_move):
        return self.twin.move(self.seat, perspective, leader_move)


@pytest.mark.parametrize("games", [40, pytest.param(2000, marks=pytest.mark.slow)])
def test_random_games_agree_move_by_move(games):
    for seed in range(games):
        twin = TwinGame(seed)
        seats = [Seat(twin, 0), Seat(twin, 1)]
        engine = game.SchnapsenGamePlayEngine()
        winner, game_points, score = engine.play_game_from_state(vu.their_state(twin.deal, seats), None)
        assert (winner.seat, game_points) == twin.deal.outcome[:2]
        assert score.direct_points == twin.deal.seats[winner.seat].points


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


class Dice(game.Bot):
    def get_move(self, perspective, leader_move):
        return random.choice(perspective.valid_moves())


def test_a_bot_that_draws_from_the_global_generator_plays_the_same_games():
    runs = [schnapsen.arena(Dice, "vu-rand", deals=8) for _ in range(3)]
    assert len({tuple(game.moves for game in run.games) for run in runs}) == 1


def test_a_bot_of_another_copy_of_the_engine_is_told_so():
    class Bot:
        pass

    class First(Bot):
        def get_move(self, perspective, leader_move):
            return perspective.valid_moves()[0]

    with pytest.raises(KiebitzError, match="its Bot comes from the module .*test_vu.* not the installed one"):
        schnapsen.arena(First, "random")


def test_their_bots_say_that_they_cannot_choose_from_a_view():
    with pytest.raises(KiebitzError, match="chooses only inside that engine"):
        schnapsen.make_player("vu-rdeep").choose(Deal.shuffled(0, "vu").view(), random.Random(0))


def test_our_player_in_their_engine_lives_for_one_deal():
    lives = []

    def player():
        lives.append(schnapsen.make_player("heuristic"))
        return lives[-1]

    ours, engine = vu.KiebitzBot(player), game.SchnapsenGamePlayEngine()
    for seed in range(5):
        engine.play_game(ours, RandBot(random.Random(seed)), random.Random(seed))
    assert len(lives) == 5


def test_bots_in_clones_of_the_engine_each_get_their_own_helpers(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    imports = ["from schnapsen.bots.order import NAME", "from .order import NAME", "from .rand import NAME"]
    for number, line in enumerate(imports):
        bots = tmp_path / str(number) / "src/schnapsen/bots"
        bots.mkdir(parents=True)
        for helper in ("order", "rand"):
            (bots / f"{helper}.py").write_text(f"NAME = {number}")
        (bots / "mine.py").write_text(
            f"{line}\nfrom ..game import Bot\nclass Mine(Bot):\n    number = NAME\n"
            "    def get_move(self, perspective, leader_move):\n        return perspective.valid_moves()[0]"
        )
        assert schnapsen.make_player(f"{bots}/mine.py:Mine").number == number
        assert isinstance(schnapsen.make_player("vu-rand"), RandBot)
    (bots / "other.py").write_text("from schnapsen.game import OnlyInMyClone")
    with pytest.raises(KiebitzError, match=re.escape(f"PYTHONPATH={bots.parents[1]} ")):
        schnapsen.make_player(f"{bots}/other.py:Other")


@pytest.mark.parametrize("place", [0, 1, 5])
def test_a_bot_that_swaps_cards_is_named_whoever_plays_them(place):
    class Swapper(game.Bot):
        def get_move(self, perspective, leader_move):
            if leader_move is None:
                state = perspective._PlayerPerspective__game_state
                hand, stock = state.leader.hand.cards, state.talon._cards
                hand[0], stock[place] = stock[place], hand[0]
            return next(move for move in perspective.valid_moves() if move.is_regular_move())

    with pytest.raises(KiebitzError) as caught:
        schnapsen.arena(Swapper, "random", deals=2, seed=7, luck_adjusted=False)
    assert (caught.value.code, caught.value.facts["player"], caught.value.facts["seed"]) == (
        "illegal_move",
        "Swapper",
        7,
    )


class WithNines(game.SchnapsenDeckGenerator):
    def get_initial_deck(self):
        nines = [deck.Card.get_card(deck.Rank.NINE, suit) for suit in deck.Suit]
        return deck.OrderedCardCollection([*self.deck, *nines])


class AceIsOne(game.SchnapsenTrickScorer):
    def rank_to_points(self, rank):
        return 1 if rank is deck.Rank.ACE else super().rank_to_points(rank)


class SixCards(game.HandGenerator):
    def generateHands(self, cards):
        cards = list(cards)
        return game.Hand(cards[:6], 6), game.Hand(cards[6:12], 6), game.Talon(cards[12:])


@pytest.mark.parametrize(
    ("part", "other"),
    [("deck_generator", WithNines), ("trick_scorer", AceIsOne), ("hand_generator", SixCards)],
)
def test_our_bot_refuses_another_game(part, other):
    engine = game.SchnapsenGamePlayEngine()
    setattr(engine, part, other())
    with pytest.raises(KiebitzError) as caught:
        engine.play_game(vu.KiebitzBot("heuristic"), RandBot(random.Random(0)), random.Random(1))
    assert caught.value.code == "other_engine"
