import json
from dataclasses import replace
from pathlib import Path

import pytest

from kiebitz import KiebitzError, schnapsen
from kiebitz.schnapsen import Move, Position, solve_equilibrium
from kiebitz.schnapsen.advice.equilibrium.fields import parse_range
from kiebitz.schnapsen.advice.mixes import how_often, mix_in_words

FIELDS = {
    "hand": "AS TH QC AD KD",
    "trump": "JD",
    "unseen": "JH AC TC KC TD QD",
    "points": 41,
    "opp_points": 38,
}
POSITION = Position.parse(**FIELDS)


@pytest.mark.parametrize("which", ["sample", "all"])
def test_reference_values_lie_within_the_bounds(which, shared_cases):
    sample = Path(__file__).parents[1] / "cases" / "schnapsen_equilibrium.jsonl"
    rows = shared_cases(sample.stem) if which == "all" else map(json.loads, sample.read_text().splitlines())
    for row in rows:
        expected, ranges = row.pop("expect"), {name: row.pop(name, None) for name in ("range", "opp_range")}
        solved = solve_equilibrium(Position.parse(**row), **ranges)
        assert solved.lower - 0.001 <= expected <= solved.upper + 0.001, row
        assert solved.lower <= solved.value <= solved.upper <= solved.lower + 0.001001


def test_the_strategy_agrees_with_the_answer():
    solved = solve_equilibrium(POSITION, depth=2)
    frame = solved.strategy_frame()
    first = frame[frame.after == ""]
    own = first[first.hand == " ".join(POSITION.hand)].set_index("move")
    assert first.hand.nunique() == 462
    assert own.frequency.to_dict() == pytest.approx({entry.move: entry.frequency for entry in solved.moves})
    assert own.value.to_dict() == pytest.approx({entry.move: entry.value for entry in solved.moves}, abs=1e-5)
    assert (first.chance * first.frequency * first.value).sum() == pytest.approx(solved.value, abs=0.001)
    assert frame.groupby(["after", "hand"]).frequency.sum().to_numpy() == pytest.approx(1, abs=1e-4)
    assert set(frame[frame.after != ""].player) == {"opp"}
    assert json.loads(json.dumps(solved.to_dict(), allow_nan=False))["best"] == solved.to_frame().move[0]


def test_only_a_mix_that_earns_something_is_shown():
    """The notebook finds the same ninth of a point from the opponent's side."""
    facts = {"trump": "JS", "points": 24, "opp_points": 14}
    needed = solve_equilibrium(Position.parse(hand="AH TH QH AC QD", unseen="AS TS QS KH QC AD", **facts))
    assert (needed.headline, needed.mixed) == ("Lead TH two times in three, else AH.", True)
    assert needed.mix_worth == pytest.approx(1 / 9, abs=0.005)
    lines = needed.strategy_frame().set_index(["hand", "move"])
    assert lines.frequency["AS AH KH AC QC", "AC"] < 0.9
    idle = solve_equilibrium(Position.parse(hand="AS AH KH AC QC", unseen="TS QS TH QH AD QD", **facts))
    assert (idle.headline, idle.moves[0].frequency, idle.mix_worth) == ("Lead AC.", 1, 0)
    assert idle.gap <= 0.001


def test_it_agrees_with_the_method_of_analyze():
    solved, analysis = solve_equilibrium(POSITION), schnapsen.analyze(POSITION, method="equilibrium")
    assert solved.hand_value == pytest.approx(analysis[analysis.best].value, abs=0.01)


def test_hidden_cards_change_nothing():
    worlds = [schnapsen.sample_deal(POSITION, seed).open_cards() for seed in range(3)]
    assert len({world.stock for world in worlds}) > 1
    assert len({solve_equilibrium(world).moves[0].frequency for world in worlds}) == 1
    assert len({solve_equilibrium(world).value for world in worlds}) == 1


def test_a_history_weights_both_ranges(late_deal):
    view = late_deal.view(hints=False)
    read, unread = solve_equilibrium(view), solve_equilibrium(replace(view, read_play=False))
    assert (set(read.ranges.values()), set(unread.ranges.values())) == ({"history"}, {"even"})
    assert abs(read.value - unread.value) > 0.005


@pytest.fixture
def late_deal():
    deal = schnapsen.Deal.shuffled(1)
    while len(deal.history) < 9:
        deal = deal.play(next(move for move in reversed(deal.legal_moves()) if not move.close))
    return deal


def test_in_a_match_it_plays_for_the_match():
    match = replace(POSITION, game_points=1, opp_game_points=1, dealer="me")
    solved = solve_equilibrium(match)
    assert (
        solved.match_win_lower <= solved.match_win <= solved.match_win_upper <= solved.match_win_lower + 0.001
    )
    assert all(entry.match_win == pytest.approx(entry.win, abs=1e-5) for entry in solved.moves)
    assert solved.lower <= solve_equilibrium(POSITION).value <= solved.upper
    assert "wins the match" in solved.summary


def test_a_habit_gives_the_best_reply_and_its_gain():
    usual, bound = solve_equilibrium(POSITION), solve_equilibrium(POSITION, opp_habit="Keep 10♦")
    assert bound.habit.gain == pytest.approx(bound.value - usual.value, abs=1e-6)
    assert bound.habit.gain > 0.01
    assert bound.to_dict()["habit"]["habit"] == "keep TD"
    assert "keeps TD as long as he may" in bound.summary
    assert solve_equilibrium(POSITION, opp_habit="never close").habit.gain == 0  # he will not be able to


def test_a_hand_outside_its_range_is_still_answered():
    solved = solve_equilibrium(POSITION, range="JH AC TC KC TD")
    assert sum(entry.frequency for entry in solved.moves) == pytest.approx(1)
    assert any("not in the range" in note for note in solved.notes)


def test_known_cards_sift_a_given_range():
    position = Position.parse(**FIELDS, known="JH")
    solved = solve_equilibrium(position, range=[FIELDS["hand"]], opp_range="AC TC KC TD QD; JH TC KC TD QD")
    assert solved.deals == 1
    assert any(note.endswith("1 hand.") for note in solved.notes)


def test_out_of_time_the_bounds_still_hold():
    hurried, solved = solve_equilibrium(POSITION, time=1e-6), solve_equilibrium(POSITION)
    assert hurried.lower <= solved.value <= hurried.upper
    assert hurried.rounds == 1
    assert any("time ran out" in note for note in hurried.notes)


@pytest.mark.parametrize(
    "text",
    [
        '{"AS TH QC AD KD": 2.5, "AS 10h QC AD QD": 1}',
        "AS TH QC AD KD: 2.5, AS TH QC AD QD",
        "AS TH QC AD KD: 2,5, 10h AS QC AD QD: 1",
        "AS TH QC AD KD: 2,5;AS TH QC AD QD: 1,0\n",
    ],
)
def test_ranges_in_every_form(text):
    assert list(parse_range(text, POSITION, 5).values()) == [2.5, 1]


@pytest.mark.parametrize(
    ("options", "field", "words"),
    [
        ({"range": "AS TH QC AD"}, "range", "has 4 cards, and this player holds 5"),
        ({"range": "AS TH QC AD JD"}, "range", "holds JD, which is neither"),
        ({"range": "AS TH QC AD KD, KD AD QC TH AS"}, "range", "twice"),
        ({"range": {"AS TH QC AD KD": -1}}, "range", "not a weight"),
        ({"range": {"AS TH QC AD KD": 0}}, "range", "no hand has a weight"),
        ({"opp_range": "{oops"}, "opp_range", "not valid JSON"),
        ({"opp_range": 5}, "opp_range", "not a range"),
        ({"opp_range": "AS JH AC TC KC"}, "opp_range", "shares a card with yours"),
        ({"opp_habit": "always close"}, "opp_habit", "not a habit"),
        ({"opp_habit": "keep AH"}, "opp_habit", "has been played"),
        ({"gap": 1e-9}, "gap", "under the limit"),
        ({"memory": 0.01}, "memory", "needs about 0.2 GB"),
    ],
)
def test_bad_input_names_its_field(options, field, words):
    with pytest.raises(KiebitzError, match=words) as refused:
        solve_equilibrium(POSITION, **options)
    assert refused.value.field == field


def test_an_early_position_is_refused():
    with pytest.raises(KiebitzError, match="trick 4 at least, and this is trick 1") as refused:
        solve_equilibrium(Position.parse(hand="AS TH QC AD KD", trump="JD"))
    assert refused.value.code == "too_early"


@pytest.mark.parametrize(
    ("mix", "sentence"),
    [
        ({"TH": 0.667, "KD": 0.333}, "Lead TH two times in three, else KD."),
        ({"TH": 0.99, "KD": 0.01}, "Lead TH."),
        ({"close TH": 0.52, "QC": 0.48}, "Close and lead TH about half the time, else lead QC."),
        ({"AS": 0.5, "TH": 0.25, "QC": 0.25}, "Lead AS half the time, TH one time in four, else QC."),
        (
            {"marry KD": 0.95, "KD": 0.05},
            "Marry and lead KD about 19 times in 20, else lead KD without announcing the marriage.",
        ),
    ],
)
def test_a_mix_in_words(mix, sentence):
    position = Position.parse(**FIELDS | {"hand": "AS TH QC QD KD", "unseen": "JH AC TC KC TD AD"})
    position = position if "marry KD" in mix else POSITION
    assert mix_in_words([(Move(move), share) for move, share in mix.items()], position) == sentence


def test_every_share_has_words():
    assert all("no time" not in how_often(share / 100) for share in range(3, 98))
    assert "one time in one" not in {how_often(share / 100) for share in range(3, 98)}
