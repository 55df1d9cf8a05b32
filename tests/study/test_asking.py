import pytest

from kiebitz import KiebitzError, schnapsen, study
from kiebitz.study import asking, drawing
from kiebitz.study.schnapsen import valuing


def first_reply(view):
    return view.trick_number == 1 and view.led


def trumps(view, move):
    return move.card[1] == view.trump


@pytest.mark.slow
def test_the_gain_is_what_analyze_finds_in_the_same_positions(tmp_path):
    answer = study.ask("schnapsen", first_reply, trumps, count=30, threads=1)
    assert (answer.positions, answer.ended, len(answer.to_frame())) == (30, "count", 30)
    gains = []
    for row in answer._rows:
        position = schnapsen.Position.parse(**row["position"], read_play=True)
        moves = schnapsen.analyze(position, method="rollout", samples=1024, threads=1)
        assert first_reply(position) and row["habit"][1] == position.trump != row["alternative"][1]
        gains.append(moves[row["habit"]].value - moves[row["alternative"]].value)
    assert answer.gain == pytest.approx(sum(gains) / 30, abs=0.08) and answer.gain < -0.1
    assert answer.headline.startswith("The habit is worse than the alternative")
    answer.plot(tmp_path / "gain.svg")
    assert "<svg" in (tmp_path / "gain.svg").read_text() and "<img" in answer._repr_html_()


def test_stopping_early_in_a_deal_adds_no_bias(monkeypatch):
    """The gain is made to be the trick's number, and the horizon is set much too early."""
    monkeypatch.setattr(
        valuing.Valuing,
        "blind_values",
        lambda self, view, moves, _: {m: view.trick_number * m.close for m in moves},
    )
    settings = asking.Settings.parse("schnapsen", 0, {})
    means = []
    for horizon, deals in ((None, 150), (0, 1500)):
        rows = drawing.Question(settings, None, lambda _, move: move.close, None, None, horizon=horizon).rows(
            range(deals)
        )
        means.append(sum(row["gain"] * row["weight"] for row in rows) / sum(row["weight"] for row in rows))
    assert means[1] == pytest.approx(means[0], abs=0.15) and means[0] > 2


@pytest.mark.slow
def test_it_draws_until_the_interval_is_tight_whatever_the_processes():
    one, two = (study.ask("schnapsen", first_reply, trumps, precision=0.07, threads=n) for n in (1, 2))
    assert one == two and one.ended == "precision" and one.ci95 <= 0.07 and one.positions >= 200


@pytest.mark.slow
def test_fipsen_calls_and_cards():
    rash = study.ask("fipsen", lambda view: not view.auction.calls, "5 hand", "pass", 8, threads=1)
    assert rash.gain < -5 and rash.to_dict()["cases"][0]["case"] == "auction"
    aces = study.ask(
        "fipsen", lambda view: view.phase == "play", lambda _, card: card[0] == "A", count=8, threads=1
    )
    assert aces.to_frame()["habit"].str.startswith("A").all() and aces.unit == "points"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"habit": None}, "habit: say which"),
        ({"when": "trick 1"}, "when: 'trick 1' is not a function of a view"),
        ({"count": 0}, "count: "),
        ({"precision": -1}, "precision: "),
        ({"when": lambda view: False}, "no position in 50 deals fits"),
    ],
)
def test_a_question_that_cannot_be_answered(monkeypatch, arguments, message):
    monkeypatch.setattr(asking, "PATIENCE", 50)
    with pytest.raises(KiebitzError, match=message):
        study.ask("schnapsen", **{"habit": trumps, "threads": 1} | arguments)


@pytest.mark.slow
def test_at_a_score_the_gain_is_in_the_chance_to_win_the_match():
    def closing(**score):
        def is_strong(view):
            return view.points >= 45 and view.led is None

        return study.ask("schnapsen", is_strong, lambda view, move: move.close, count=30, threads=1, **score)

    ahead, behind = closing(game_points=1, opp_game_points=3), closing(game_points=3, opp_game_points=1)
    assert set(ahead.to_frame()["game_points"]) == {1} and set(behind.to_frame()["opp_game_points"]) == {1}
    assert ahead.gain < behind.gain and "chance to win the match" in ahead.unit
    with pytest.raises(KiebitzError) as error:
        study.ask("fipsen", habit="pass", game_points=1)
    assert error.value.field == "game_points"
