import pytest

from kiebitz import IllegalMove
from kiebitz.fipsen import ComputerPlayer
from kiebitz.fipsen.play.match import Sitting


def test_the_deal_passes_to_the_left_and_scores_follow_the_players():
    sitting, totals = Sitting.start(5, level="table"), [0, 0, 0, 0]
    for forehand in (0, 1, 2, 3, 0):
        assert sitting.seats[forehand] == 1
        while turn := sitting.deal.turn:
            mine = turn == sitting.seats[0]
            sitting = sitting.act(ComputerPlayer().act(sitting.view())) if mine else sitting.advance()
        for place, score in enumerate(sitting.deal.scores):
            totals[(forehand + place) % 4] += score
        assert list(sitting.totals) == totals
        sitting = sitting.advance()
    assert any(totals)


def test_nobody_acts_for_another():
    sitting = Sitting.start(5)
    with pytest.raises(IllegalMove, match="it is your turn"):
        sitting.advance()
    with pytest.raises(IllegalMove, match="seat 2's turn"):
        sitting.act("pass").act("pass")


@pytest.mark.parametrize("level", ["timid", "honest", "bold"])
def test_a_game_against_people_resumes_and_knows_its_players(level):
    sitting = Sitting.start(5, level=level)
    while sitting.deal.turn:
        sitting = sitting.act(sitting.actions[0])
    record = sitting.record(resumable=True)
    assert str(record.real_opponents) == level and Sitting.resume(record) == sitting
