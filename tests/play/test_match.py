"""The match loop, through both games. The computer's moves come from a quick stand-in."""

import json
import random

import pytest

from kiebitz import IllegalMove, InvalidText
from kiebitz.fipsen import Rules
from kiebitz.fipsen.play import match as fipsen
from kiebitz.play.match import CONTINUE, NEXT_DEAL
from kiebitz.schnapsen.play import match as schnapsen


class Modest:
    """Takes one of the first few actions, which in Fipsen keeps the bids low."""

    def __init__(self):
        self.moves = 0

    def choose(self, view, rng):
        self.moves += 1
        return rng.choice(view.legal_actions()[:3])


@pytest.fixture(params=["schnapsen", "fipsen"])
def sittings(request, monkeypatch):
    """Every moment of the first deals of a match."""
    if request.param == "schnapsen":
        sitting = schnapsen.Sitting.start(4, schnapsen.Rules(count_after_close=True), game_points=9)
    else:
        sitting = fipsen.Sitting.start(4, Rules("declarer"))
    monkeypatch.setattr(type(sitting), "_new_player", lambda _: Modest())
    found, rng = [sitting], random.Random(0)
    while found[-1].number < 4:
        found.append(found[-1].act(rng.choice(found[-1].actions[:3])))
    return found


def test_settings_and_log_restore_a_match_without_the_computer(sittings, monkeypatch):
    monkeypatch.setattr(type(sittings[0]), "_new_player", None)
    assert sittings[-1].log.count(NEXT_DEAL) == 3
    for steps, sitting in list(enumerate(sittings))[::7]:
        settings, log = json.loads(json.dumps([sitting.settings(), sitting.log]))
        restored = type(sitting).from_settings(settings).replayed(log)
        assert len(log) == steps and restored == sitting and restored.to_dict() == sitting.to_dict()


def test_a_record_resumes_a_match(sittings):
    for sitting in sittings[::3]:
        assert type(sitting).resume(sitting.record(resumable=True)) == sitting
    with pytest.raises(InvalidText, match="no seed"):
        type(sitting).resume(sitting.record())


def test_taking_back_returns_to_my_last_turn_in_this_deal(sittings):
    last = None
    for sitting in sittings:
        if last and last.number == sitting.number:
            assert sitting.may_take_back and sitting.taken_back() == last
        else:
            with pytest.raises(IllegalMove, match="not acted in this deal"):
                sitting.taken_back()
        last = sitting if sitting.is_my_turn else last


def test_a_player_lives_for_one_deal(sittings):
    for sitting in sittings:
        if sitting.deal.mover is None:
            others = [seat for seat, _ in sitting.deal.history if seat != sitting.seat]
            assert {seat: player.moves for seat, player in sitting._players.items()} == {
                seat: others.count(seat) for seat in others
            }


def test_nobody_acts_for_another_and_a_bad_log_names_its_place(sittings):
    for sitting in sittings[:20]:
        with pytest.raises(IllegalMove):
            sitting.act(CONTINUE if sitting.is_my_turn else sitting.log[-1] if sitting.log else "AS")
    with pytest.raises(IllegalMove, match="action 3: this deal is not over"):
        sittings[0].replayed([*sittings[2].log, NEXT_DEAL])


def test_payoffs_add_up_to_nothing(sittings):
    for deal in sittings[-1].deals[:-1]:
        seats = {seat for seat, _ in deal.history}
        assert sum(map(deal.payoff, seats)) == pytest.approx(0) and deal.states()[-1] == deal
