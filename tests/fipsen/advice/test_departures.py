import pytest

from kiebitz.fipsen import Auction
from kiebitz.fipsen.advice.calls import CallValue
from kiebitz.fipsen.advice.rating import Rating, certain
from kiebitz.fipsen.advice.reasons.departures import reason_by_standings, reason_for
from kiebitz.fipsen.advice.situation import Situation


@pytest.mark.parametrize(
    ("calls", "call", "wins", "declaring", "scores", "code"),
    [
        ("", "3", 0.9, 3, {"3": 3, "2": 2}, None),
        ("", "pass", 0, 0, {"2": -1}, None),
        ("", "3", 0.9, 6, {"3 hand": 6, "3": 4}, "keeps_choice"),
        ("", "2", 0.5, 4, {"3 hand": 6, "2 hand": 4}, "keeps_choice"),
        ("", "3", 0.6, 1, {"2": 1, "3 ruten": -1}, "keeps_choice"),
        ("", "4", 0.9, 5, {"3 hand": 6, "4": 5}, "shuts_out"),
        ("2 hand", "3", 0.6, -1, {"2": 1, "3": -1}, "shuts_out"),
        ("2 hand", "3", 0.05, -4, {"2": -1, "3": -4}, "pushes_up"),
        ("", "3", 0.4, 0.5, {"2": 1, "3": -1}, "others_weak"),
        ("2", "pass", 0, 0, {"3": 0.1}, "others_strong"),
        ("3", "pass", 0, 0, {"2": 1, "4": -5}, "outbid"),
        ("3", "4", 0.9, 2, {"2 hand": 4, "4": 2}, "outbid"),
        ("", "3", 0.9, 6, {"2 hand ruten": 6.02, "3 hand": 6}, "level"),
    ],
)
def test_each_reason(calls, call, wins, declaring, scores, code):
    top = max(scores.values())
    ratings = [
        Rating(name, "D" if "ruten" in name else None, (), **certain(score) | {"loss": top - score})
        for name, score in scores.items()
    ]
    value = CallValue(call, 0, 0, wins * declaring, True, 1, 1, wins, 0, 0, 0, 0)
    reason = reason_for(Auction.parse(calls), value, ratings)
    assert (reason and reason.code) == code


class Known:
    """Standings that are given, as (contract, score) for each call."""

    def __init__(self, games):
        self._games = games

    def of(self, word, *_):
        contract, score = self._games[str(word)]
        return Rating(contract, None, (), **certain(score))

    against = of


@pytest.mark.parametrize(
    ("calls", "call", "value", "wins", "games", "code"),
    [
        ("", "3", 2, 0.9, {"3": ("3", 3), "2": ("2", 2)}, None),
        ("", "pass", -1, 0, {"2": ("2", -1)}, None),
        ("", "3", 5, 0.9, {"3": ("3 hand", 6), "3 hand": ("3 hand", 6)}, "keeps_choice"),
        ("", "2", 5, 0.5, {"2": ("2 hand", 4), "3": ("3 hand", 6)}, "keeps_choice"),
        ("", "4", 5, 0.9, {"4": ("4", 5), "3": ("3 hand", 6)}, "shuts_out"),
        ("2 hand", "3", -1, 0.6, {"3": ("3", -0.5)}, "shuts_out"),
        ("2 hand", "3", -1, 0.05, {"3": ("3", -0.5)}, "pushes_up"),
        ("2", "pass", -1, 0, {"3": ("3", 0.1)}, "others_strong"),
        ("3", "pass", 2, 0, {"4": ("4", 1)}, "others_fail"),
        ("3", "pass", -1, 0, {"4": ("4", -5)}, "outbid"),
        ("3 hand", "4", 1, 0.9, {"4": ("4", 2)}, "outbid"),
        ("", "3", 5, 0.9, {"3": ("3 hand", 6), "2": ("2 hand ruten", 6.02)}, "level"),
    ],
)
def test_each_reason_from_what_the_calls_score_if_they_stand(calls, call, value, wins, games, code):
    auction = Auction.parse(calls)
    hand = ("AS", "KS", "QS", "9H", "7C") if calls == "3 hand" else ("KS", "9S", "QH", "8H", "7C")
    values = [
        CallValue(name, value, 0, 0, True, 1, 1, wins, 0, 0, 0, 0) for name in dict.fromkeys([call, *games])
    ]
    reason = reason_by_standings(Situation(hand, auction.turn, auction), values, Known(games))
    assert (reason and reason.code) == code
    if reason and "score" in reason.text.facts:
        assert reason.text.facts["score"] == max(score for _, score in games.values())
