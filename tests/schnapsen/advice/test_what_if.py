import csv
import io

import pytest

from kiebitz import KiebitzError, schnapsen
from kiebitz.schnapsen import Position
from kiebitz.schnapsen.advice.what_if.answer import Case, WhatIf

TRICKS = {"hand": "AS TS AH KD QC", "trump": "JS", "won": "TH KH TC JC"}
HISTORY = {
    "hand": "AS TS AH KD QC",
    "trump": "JS",
    "history": "me TH, opp KH, draw KD; me TC, opp JC, draw AH",
}
FLAGS = "schnapsen what-if --hand 'AS TS AH KD QC' --trump JS --won 'TH KH TC JC' --samples 16"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fields", "vary", "cases"),
    [(HISTORY, "points", 62), (TRICKS, "opp-points", 63), (TRICKS, "score", 49), (HISTORY, "cards", 50)],
)
def test_each_case_is_what_close_answers_with_its_change(fields, vary, cases):
    position = Position.parse(**fields)
    found = schnapsen.what_if(position, vary, samples=16, seed=3)
    assert len(found.cases) == len(found.to_frame()) == cases
    for case in (found.own, *found.cases[::9]):
        advice = schnapsen.should_close(Position.parse(**fields | case.change), samples=16, seed=3)
        assert (case.verdict, case.best) == (advice.verdict, advice.best)
        assert case.margin == pytest.approx(advice.open.loss - advice.close.loss, abs=0.006)


@pytest.mark.slow
def test_by_default_the_turn_is_where_close_has_it():
    found = schnapsen.what_if(Position.parse(**TRICKS))
    turn = next(n for n, case in enumerate(found.cases) if case.verdict == "close")
    assert found.headline == f"Close from {found.cases[turn].change['points']} points on."
    for case in (found.own, *found.cases[turn - 2 : turn + 2], found.cases[0]):
        assert schnapsen.should_close(Position.parse(**TRICKS | case.change)).verdict == case.verdict


def counts(marks, vary="points"):
    """From 20 points on: C closes, o keeps open, + and - lean within the model's error."""
    kinds = {"C": ("close", 1), "o": ("open", -1), "+": ("unclear", 0.2), "-": ("unclear", -0.2)}
    cases = [
        Case({}, kinds[mark][0], "AS", kinds[mark][1], 0.05, 0.3, None, ("", str(points)))
        for points, mark in enumerate(marks, 20)
    ]
    return WhatIf(Position.parse(**TRICKS), vary, cases[0], tuple(cases))


@pytest.mark.parametrize(
    ("marks", "headline"),
    [
        ("oo+CC+C+", "Close from 23 points on."),
        ("oCCooC", "Close with 21–22 or 25 points."),
        ("oC-C", "Close with 21 or 23 points."),
        ("CCo", "Close with 20–21 points."),
        ("oo+", "At no count is closing clearly right."),
        ("C+C", "Close at any count."),
    ],
)
def test_the_sentence_names_the_turns(marks, headline):
    assert counts(marks).headline == headline


def test_the_sentence_owns_up_to_close_calls():
    assert "In 2 of these cases" in counts("oC++C", "opp-points").summary


@pytest.mark.parametrize(
    ("fields", "vary", "cause"),
    [
        ({"hand": "AS TS KS AH QC", "trump": "JS"}, "points", "before the first trick"),
        ({"hand": "AS TS KS AH QC", "trump": "JS", "led": "JD"}, "cards", "cannot close"),
        (TRICKS, "luck", "opp-points"),
    ],
)
def test_what_cannot_be_varied_is_refused(fields, vary, cause):
    with pytest.raises(KiebitzError, match=cause):
        schnapsen.what_if(Position.parse(**fields), vary)


def test_counts_are_free_only_when_asked_for():
    for fields in (TRICKS, HISTORY):
        with pytest.raises(KiebitzError):
            Position.parse(**fields, points=29)
        position = Position.parse(**fields, points=29, free_counts="yes")
        assert position.points == 29 and Position.parse(**position.to_dict()) == position


@pytest.mark.slow
@pytest.mark.parametrize("vary", ["points", "score"])
def test_the_command_gives_a_short_text_a_table_and_a_picture(run, ask, tmp_path, vary):
    (answer,) = ask(f"{FLAGS} --vary {vary}")
    lines = run(f"{FLAGS} --vary {vary} --plot {(tmp_path / 'a.svg').as_posix()}").stdout.splitlines()
    assert lines[0] == answer["headline"] and len(lines) <= 16 and max(map(len, lines)) <= 100
    assert "<svg" in (tmp_path / "a.svg").read_text()
    rows = csv.DictReader(io.StringIO(run(f"{FLAGS} --vary {vary} --csv").stdout))
    assert [float(row["margin"]) for row in rows] == [case["margin"] for case in answer["cases"]]
    assert run(f"{FLAGS} --plot a.txt").exit_code == 2


def test_without_details_the_leading_moves_keep_their_figures():
    views = [view for trick in (1, 2, 3, 4) for view in schnapsen.positions(3, trick=trick, seed=5)]
    left_out = 0
    for view in views:
        whole, short = (schnapsen.should_close(view, samples=64, details=d) for d in (True, False))
        assert (short.headline, short.explanation) == (whole.headline, whole.explanation)
        for one, other in zip(*([*a.moves[:5], a.close, a.open] for a in (whole, short)), strict=True):
            assert one is other is None or one.worth() == other.worth()
        left_out += short[short.best].determinization is None
    assert left_out > len(views) / 2
