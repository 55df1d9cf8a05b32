import random

import pytest

from kiebitz import IllegalMove
from kiebitz.schnapsen import Deal, Position
from kiebitz.schnapsen.game.pack import card_points
from kiebitz.schnapsen.play.board import Line, board
from kiebitz.schnapsen.rules import PRESETS

LATE = {
    "hand": "AS TH QC AD KD",
    "trump": "JD",
    "unseen": "JH AC TC KC TD QD",
    "points": 41,
    "opp_points": 38,
}


@pytest.mark.parametrize("rules", PRESETS)
def test_a_line_shows_what_its_seat_sees_of_a_real_deal(rules):
    for seed in range(12):
        rng, deal = random.Random(seed), Deal.shuffled(seed, rules)
        line = Line.parse(deal.view(0))
        while not deal.outcome:
            moves = deal.legal_moves()
            assert set(moves) <= set(line.options())
            move = rng.choice([move for move in moves if not move.close or rng.random() < 0.1])
            before, deal, line = deal, deal.play(move), line.after(move)
            if line.turn == "draw":
                (drawn,) = set(deal.seats[0].hand) - set(before.seats[0].hand)
                line = line.after(f"draw {drawn}")
            assert line.position == deal.view(0)
        assert (line.turn, line.options(), line.deal.outcome) == (None, [], deal.outcome)
        assert sorted(line.won + line.lost) == sorted(line.position.played)
        assert (line.position.points - card_points(line.won)) % 20 == 0


def test_any_line_of_options_stays_a_valid_position():
    for seed in range(40):
        rng, line = random.Random(seed), Line.parse(Deal.shuffled(seed).view(0))
        while line.turn:
            if line.turn == "me":
                assert Position.parse(**line.position.to_dict()).hand == line.position.hand
            line = line.after(rng.choice(line.options()))


def test_the_opponent_is_offered_only_replies_that_some_hand_allows():
    line = Line.parse(Position.parse(**LATE), "close QC")
    assert line.options() == ["AC", "TC", "KC"]  # two of them are in that hand, and must beat the queen
    with pytest.raises(IllegalMove, match="had to be answered"):
        line.after("JH")


def test_a_card_that_the_opponent_is_known_to_hold_cannot_be_drawn():
    line = Line.parse(Position.parse(**LATE, known="AC TC"), "QC, JH")
    assert line.options() == ["draw KC", "draw TD", "draw QD"]
    with pytest.raises(IllegalMove, match="is not one of"):
        line.after("draw AC")


def test_the_face_up_card_is_drawn_without_a_step():
    line = Line.parse(Position.parse(**LATE), "QC, KC")
    assert (line.turn, line.lost, "JD" in line.position.hand) == ("opp", ("QC", "KC"), True)


def test_the_board_tells_rough_positions_from_complete_ones():
    assert not board(LATE)["rough"]
    assert board({"hand": "AS TH QC AD KD", "trump": "D", "opp_points": "25-40"})["rough"]
