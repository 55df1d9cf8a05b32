import json
from dataclasses import replace

import pytest

from kiebitz import IllegalMove, InvalidText, schnapsen
from kiebitz.schnapsen import Position
from tests.schnapsen import naive

LATE = Position.parse(hand="AS TH QC AD KD", trump="JD", unseen="JH AC TC KC TD QD", points=41, opp_points=38)
TEMPTING = Position.parse(
    hand="KS JH AH JC AC", trump="JS", unseen="QS AS QH KH TH KC JD KD TD AD", points=26, opp_points=0
)
METHODS = ["auto", "determinization", "guaranteed", "rollout"]


def leads(count, trick, seed=0):
    found = schnapsen.positions(6 * count, trick=trick, seed=seed)
    return [position for position in found if not position.led and position.stock_is_open][:count]


def test_a_late_closing_question():
    advice = schnapsen.should_close(LATE)
    assert (advice.verdict, advice.close.value, advice.open.move, advice.open.value) == ("open", 0.5, "QC", 1)
    assert advice.close.outcomes == pytest.approx({3: 0, 2: 0, 1: 5 / 6, -1: 0, -2: 1 / 6, -3: 0})
    assert "fails only when JH is the card in the stock: 1 hand in 6" in advice.deciding.text
    assert advice.summary.startswith("Keep the stock open: play QC.")


def test_a_close_that_needs_guessing_is_not_presented_as_safe():
    advice = schnapsen.should_close(TEMPTING)
    close = advice["close AH"]
    assert (close.determinization, close.guaranteed) == pytest.approx((1.33, 0.24), abs=0.01)
    assert close.guaranteed <= close.value == close.blind < close.determinization - 0.3
    assert f"the close would still get {advice.close.guaranteed:+.2f}" in advice.summary
    assert any("you must guess" in note for note in advice.notes)


def test_the_deciding_hands_are_those_that_beat_the_close():
    for position in leads(6, trick=5):
        advice = schnapsen.should_close(position, closing_only=True, method="determinization")
        beaten = [d for d in naive.worlds(position) if naive.value(d.play(advice.close.move), 0) < 0]
        assert set(advice.deciding.failing) == {deal.seats[1].hand for deal in beaten}


@pytest.mark.parametrize("trick", [4, 5])
def test_the_note_on_the_other_failed_close_rule(trick):
    noted = 0
    for position in leads(60, trick):
        other = replace(position, rules=schnapsen.Rules.parse("closer-points"))
        advice, there = (schnapsen.should_close(p, method="determinization") for p in (position, other))
        has_note = any("other failed-close rule (closer-points)" in note for note in advice.notes)
        assert has_note == (advice.verdict != there.verdict)
        noted += has_note
    assert noted


def test_where_closing_is_illegal():
    following = Position.parse(hand="AS TH QC AD KD", trump="JD", led="QH")
    advice = schnapsen.should_close(following, samples=50)
    assert (advice.verdict, advice.close, advice.to_dict()["close"]) == ("open", None, None)
    with pytest.raises(IllegalMove, match="no closing moves"):
        schnapsen.should_close(following, closing_only=True)


def test_a_tie_names_every_best_move():
    advice = schnapsen.should_close(Position.parse(hand="AS TS KS QS AH", trump="JS"))
    assert advice.verdict == "either"
    assert advice.summary.startswith("It hardly matters whether you close")
    assert set(advice.best_moves) == {entry.move for entry in advice.moves if entry.value == 3}
    assert len(advice.best_moves) > 1


@pytest.mark.parametrize(
    ("move", "judgement", "loss"),
    [("QC", "right", 0), ("close TH", "wrong close", 0.5), ("AS", "wrong card", 2)],
)
def test_a_move_asked_about(move, judgement, loss):
    advice = schnapsen.should_close(LATE, move=move)
    assert (advice.judgement, advice.loss) == (judgement, loss)


@pytest.mark.parametrize("method", METHODS)
def test_hidden_cards_never_reach_the_advice(method):
    view = leads(1, trick=2)[0]
    twins = [schnapsen.sample_deal(view, seed).open_cards() for seed in (1, 2)]
    assert twins[0].opp_hand != twins[1].opp_hand
    first, second = (schnapsen.analyze(twin, method=method, samples=64) for twin in twins)
    assert first == second


@pytest.mark.parametrize("method", METHODS)
def test_the_seed_alone_decides(method):
    position = leads(1, trick=2)[0]
    one, three = (schnapsen.should_close(position, method=method, threads=n).to_dict() for n in (1, 3))
    assert one == three != schnapsen.should_close(position, method=method, seed=1).to_dict()


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("budget", [{"samples": 1}, {"samples": 2}, {"time": 0.001}])
def test_the_smallest_budgets_still_answer(method, budget):
    for trick in (1, 4):
        advice = schnapsen.should_close(leads(1, trick)[0], method=method, **budget)
        json.dumps(advice.to_dict(), allow_nan=False)
        assert all(sum(entry.outcomes.values()) == pytest.approx(1) for entry in advice.moves)
        assert all(entry.exhaustive or entry.ci95 > 0 for entry in advice.moves)


@pytest.mark.parametrize("budget", [{}, {"samples": 200}], ids=["early stopping", "fixed size"])
@pytest.mark.slow
def test_intervals_cover_the_exhaustive_value(budget):
    covered, of_best, chances = [], [], []
    for position in leads(6, trick=3, seed=5):
        exact = schnapsen.analyze(position, method="determinization", samples=31_000)
        assert all(entry.exhaustive for entry in exact.moves)
        for seed in range(20):
            advice = schnapsen.should_close(position, method="determinization", seed=seed, **budget)
            for entry in advice.moves:
                if not entry.exhaustive and max(exact[entry.move].outcomes.values()) < 0.95:
                    covered.append(abs(entry.value - exact[entry.move].value) <= entry.ci95)
                    chances.append(abs(entry.win - exact[entry.move].win) <= entry.outcomes_ci95)
                    of_best += covered[-1:] * (entry.move == advice.open.move)
    assert len(of_best) >= 80
    assert 0.93 <= sum(covered) / len(covered) <= 0.99
    assert sum(chances) / len(chances) >= 0.93
    assert sum(of_best) / len(of_best) >= 0.91


def test_intervals_cover_the_exhaustive_value_of_one_position():
    (position,) = leads(1, trick=4, seed=5)
    exact = schnapsen.analyze(position, method="determinization")
    sampled = [
        e
        for seed in range(20)
        for e in schnapsen.analyze(position, method="determinization", samples=96, seed=seed).moves
        if not e.exhaustive and e.value != exact[e.move].value
    ]
    errors = [abs(e.value - exact[e.move].value) / e.ci95 for e in sampled]
    assert len(errors) >= 40
    assert sum(error <= 1 for error in errors) >= 0.9 * len(errors)
    assert max(errors) > 0.3  # nor are the intervals far too wide


def test_rollouts_see_through_the_tempting_close():
    close = schnapsen.should_close(TEMPTING, method="rollout", closing_only=True)["close AH"]
    assert (close.method, close.determinization) == ("rollout", None)
    assert close.value < 1.0


def test_results_become_tables():
    advice = schnapsen.should_close(LATE)
    frame = advice.to_frame()
    assert (list(frame["move"]), frame["outcomes_1"][0]) == ([entry.move for entry in advice.moves], 1)
    assert "<table" in advice._repr_html_()


@pytest.mark.parametrize(
    ("options", "message"),
    [({"method": "magic"}, "is not one of"), ({"samples": 10**9}, "1,000,000"), ({"time": -1}, "above 0")],
)
def test_bad_options(options, message):
    with pytest.raises(InvalidText, match=message):
        schnapsen.analyze(LATE, **options)
