import re
from dataclasses import replace

import pytest

from kiebitz import schnapsen
from kiebitz.schnapsen import Position
from kiebitz.schnapsen.values.match_equity import stakes_of
from tests.schnapsen import naive


def guessing_moves(positions, count, **options):
    """Moves whose guaranteed value falls short of determinization, the only ones that test the solver."""
    found = []
    for position in positions:
        entries = schnapsen.analyze(position, method="guaranteed", **options).moves
        found += [(position, e) for e in entries if e.determinization - e.guaranteed > 0.02][:1]
        if len(found) == count:
            return found
    raise AssertionError("too few positions need a guess")


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["standard", "closer-points", "sharp"])
def test_closed_positions_against_a_linear_program(rules):
    late = (p for p in schnapsen.positions(20_000, rules=rules) if p.closed_by and len(p.unseen) <= 7)
    for position, entry in guessing_moves((p for p in late if len(p.hand) <= 4), 5):
        expected = naive.guaranteed(position, entry.move)
        assert entry.guaranteed - 1e-5 <= expected <= entry.guaranteed_upper + 1e-5, position.to_dict()
        assert entry.guaranteed_upper - entry.guaranteed <= 0.002


@pytest.mark.slow
def test_counting_on_after_a_close_against_a_linear_program():
    def matters(position):
        """The defender is short of 33, and may still get there."""
        return (position.opp_points if position.closed_by == "me" else position.points) < 33

    rules = schnapsen.Rules(count_after_close=True)
    closed = (replace(p, rules=rules) for p in schnapsen.positions(20_000) if p.closed_by and matters(p))
    for position, entry in guessing_moves((p for p in closed if len(p.unseen) <= 7 and len(p.hand) <= 4), 12):
        assert entry.guaranteed == pytest.approx(naive.guaranteed(position, entry.move), abs=0.002)


def test_the_last_open_trick_against_a_linear_program():
    position = Position.parse(
        hand="AS TH QC AD KD", trump="JD", unseen="JH AC TC KC TD QD", points=41, opp_points=38
    )
    analysis = schnapsen.analyze(position, method="guaranteed")
    for move in ("AD", "close KD", "close TH"):
        assert analysis[move].guaranteed == pytest.approx(naive.guaranteed(position, move), abs=0.002)


@pytest.mark.slow
def test_three_cards_face_down_against_a_linear_program():
    def narrowed(position):
        known = schnapsen.sample_deal(position).seats[1].hand[:2]
        return replace(position, known=known)

    near_the_end = (
        narrowed(p)
        for p in schnapsen.positions(20_000, trick=4)
        if p.stock_is_open and p.led and p.points + p.opp_points >= 60 and not p.known
    )
    for position, entry in guessing_moves(near_the_end, 1):
        assert entry.guaranteed == pytest.approx(naive.guaranteed(position, entry.move), abs=0.002)


@pytest.mark.parametrize("trick", [2, 4, 5, 6])
def test_the_guarantee_never_exceeds_determinization(trick):
    """It reads the plan's own chances, since the reported bounds are capped by determinization."""
    for position in schnapsen.positions(15, trick=trick, seed=3):
        for entry in schnapsen.analyze(position, method="guaranteed", samples=20).moves:
            if entry.method == "guaranteed":
                assert entry.value <= entry.determinization + 1e-5
                assert entry.value == pytest.approx(entry.guaranteed, abs=1e-5)
                assert entry.guaranteed <= entry.guaranteed_upper <= entry.guaranteed + 0.002
            else:
                assert position.face_down > 3
                assert not entry.move.close


def test_bounds_hold_when_time_runs_out():
    position, entry = guessing_moves((p for p in schnapsen.positions(200, trick=4) if p.stock_is_open), 1)[0]
    hurried = schnapsen.analyze(position, method="guaranteed", time=0.001)[entry.move]
    assert hurried.guaranteed <= entry.guaranteed_upper + 1e-6
    assert hurried.guaranteed_upper >= entry.guaranteed - 1e-6


def test_in_a_match_the_plan_maximizes_the_chance_to_win_it():
    late = (p for p in schnapsen.positions(20_000) if p.closed_by and len(p.unseen) <= 7 and len(p.hand) <= 4)
    for position, entry in guessing_moves(late, 2):
        match = replace(position, game_points=2, opp_game_points=5, dealer="me")
        chances = stakes_of(match).match_win
        expected = naive.guaranteed(match, entry.move, lambda result, table=chances: table[result + 3])
        assert schnapsen.analyze(match)[entry.move].match_win == pytest.approx(expected, abs=0.001)


def test_the_plan_names_the_lead_the_answers_and_the_guess():
    position = Position.parse(
        hand="KS JH AH JC AC", trump="JS", unseen="QS AS QH KH TH KC JD KD TD AD", points=26, opp_points=0
    )
    close = schnapsen.should_close(position, closing_only=True, method="determinization").close
    plan = schnapsen.should_close(position, closing_only=True, method="guaranteed").close.plan
    assert close.plan == ()
    assert re.fullmatch(
        r"Play close \w\w\. (Against some hands you will have to guess|No guess is needed)\.", plan[0]
    )
    assert any(line.startswith(("After", "If the opponent")) and "play" in line for line in plan[1:])
