"""What the default method puts in front, and what stands beside it."""

from dataclasses import replace

import pytest

from kiebitz import LimitExceeded, schnapsen
from kiebitz.schnapsen import Position
from tests.schnapsen import naive

LATE = Position.parse(hand="AS TH QC AD KD", trump="JD", unseen="JH AC TC KC TD QD", points=41, opp_points=38)


def from_play(moves, count, closed=False):
    deals = (naive.random_deal(seed, moves, "standard" if closed else "vu") for seed in range(200))
    views = [
        deal.view(hints=False) for deal in deals if not deal.outcome and (deal.closer is not None) == closed
    ]
    return [view for view in views if len(view.legal_moves()) > 1][:count]


def test_an_opening_is_valued_blind():
    answer = schnapsen.analyze(Position.parse(hand="KS QS AH JH JC", trump="KD"))
    best, ace = answer[answer.best], answer["AH"]
    assert (answer.best.marry, answer.best.close, best.method) == (True, False, "rollout")
    assert best.value == best.blind == pytest.approx(-1.10, abs=0.12)
    assert best.ci95 <= 0.025
    assert (ace.value, ace.determinization) == pytest.approx((-1.71, -2.33), abs=0.2)
    assert sum(entry.frequency for entry in answer.moves) == pytest.approx(1, abs=1e-5)
    assert all((entry.guaranteed is not None) == entry.move.close for entry in answer.moves)
    assert answer.note_codes[0] == "played_out"


def test_a_late_position_without_its_history_keeps_the_floor_in_front():
    answer = schnapsen.analyze(LATE)
    assert all(e.method == "guaranteed" and e.value == e.guaranteed <= e.blind + 0.003 for e in answer.moves)
    assert answer.note_codes == ["floor_in_front"]


@pytest.mark.parametrize(("moves", "closed"), [(8, False), (9, False), (10, True)])
def test_with_its_history_it_is_solved_blind(moves, closed):
    for view in from_play(moves, 3, closed):
        answer, by_name = schnapsen.analyze(view), schnapsen.analyze(view, method="equilibrium")
        assert answer.moves == by_name.moves
        assert all(
            e.method == "equilibrium" and e.value == e.blind and e.guaranteed is not None
            for e in answer.moves
        )
        assert answer[answer.best].loss == 0 < answer[answer.best].frequency


def test_equal_floors_are_told_apart_by_their_blind_values():
    told = 0
    for view in from_play(5, 25, closed=True):
        answer = schnapsen.analyze(replace(view, history=()), samples=256)
        level = [entry for entry in answer.moves if entry.loss == 0]
        assert answer[answer.best].blind == max(entry.blind for entry in level)
        told += len(answer.best_moves) < len(level)
    assert told


def test_a_blind_value_is_never_below_the_floor_over_the_same_hands():
    for view in schnapsen.positions(8, trick=3):
        for entry in schnapsen.analyze(view, samples=64).moves:
            assert entry.guaranteed is None or entry.blind >= entry.guaranteed - 0.003


@pytest.mark.parametrize("method", ["auto", "determinization", "rollout", "guaranteed"])
def test_which_methods_read_the_play(method):
    fields = {"hand": "KS QH JC TH KC", "trump": "JD", "history": "me AS, opp JH, draw KC"}
    default, read, unread = (
        schnapsen.analyze(Position.parse(**fields, read_play=choice), method=method, samples=64)
        for choice in (None, True, False)
    )
    assert default.moves == (read if method == "auto" else unread).moves
    assert read.opp_cards["AD"] < unread.opp_cards["AD"]


def test_the_explanation_uses_the_weights_of_the_values():
    fields = {"hand": "AS KS AH TH QC", "trump": "JS", "won": "AD TD", "lost": "JD QD"}
    plain, hinted = (
        schnapsen.should_close(
            Position.parse(**fields, hints=hints), closing_only=True, method="determinization"
        )
        for hints in (None, "TS: 0.01, QS: 0.01")
    )
    for advice in (plain, hinted):
        assert advice.deciding.chance == pytest.approx(1 - advice.close.win, abs=1e-5)
    assert "with a chance of" in hinted.deciding.text
    assert "with a chance of" not in plain.deciding.text


def test_an_early_equilibrium_is_refused():
    with pytest.raises(LimitExceeded, match="trick 4"):
        schnapsen.analyze(Position.parse(hand="KS QS AH JH JC", trump="KD"), method="equilibrium")
