"""`fipsen review`, `fipsen analyze --record` and `fipsen play`."""

import csv
import io
from functools import partial
from pathlib import Path

import pytest

from kiebitz import fipsen
from kiebitz.cards import CARD_CODE
from kiebitz.fipsen.play.match import Sitting
from kiebitz.keeping import Games

DEAL = Path(__file__).parents[2] / "data" / "records" / "fipsen-deal.txt"
EVENING = Path(__file__).parents[1] / "fipsen" / "records" / "version-1.txt"
PLAY = "fipsen play --seed 3"


@pytest.fixture(autouse=True)
def in_an_empty_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


def typed_for(deals):
    """An evening in which the person bids low and then takes the first choice, and what that has to type."""
    sitting, lines = Sitting.start(3), []
    while sitting.deal.mover or sitting.number < deals:
        actions, phase = sitting.actions, sitting.view().phase
        action = actions[min(1, len(actions) - 1)] if phase == "auction" else actions[0]
        if sitting.deal.mover is None:
            lines.append("")
        elif sitting.is_my_turn and (actions[1:] or phase not in ("skat", "trumps")):
            lines.append(action)
        sitting = sitting.act(action)
    return sitting, lines


def test_review_as_json_csv_and_text(ask, run):
    command = f"fipsen review {EVENING} --seat me --samples 64"
    expected = fipsen.review(fipsen.Record.read(EVENING), seat="me", samples=64)
    assert ask(command) == [expected.to_dict()]
    rows = csv.DictReader(io.StringIO(run(f"{command} --csv").stdout))
    assert [(row["played"], float(row["loss"])) for row in rows] == [
        (d.played, d.loss) for d in expected.decisions
    ]
    text = " ".join(run(f"{command} --details").stdout.split())
    assert "Deal 1: you scored +6 with 3 durch in spades" in text and "Total +6 +30 +0 -8" in text
    assert "Deal 4 is not judged" in text and "forehand leads first" in text


def test_a_card_of_a_record_is_answered_as_if_typed(ask):
    (recorded,) = ask(f"fipsen analyze --record {DEAL} --trick 2 --samples 64")
    typed = "--hand 'KS TS 9S AH' --seat 1 --contract 3 --trump S --plays 'AS 7S 8S QC' --discard '8H 7C' --move KS"
    assert [recorded] == ask(f"fipsen analyze {typed} --auction '2, 3, hold, p, p, p' --samples 64")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (f"analyze --record {DEAL}", "deal is over"),
        (f"analyze --record {DEAL} --trick 1 --hand AS", "--hand cannot go with it"),
        (f"analyze --record {EVENING} --first-lead declarer", "gives its own rules"),
        ("analyze --trick 1", "--trick needs --record"),
        (f"review {DEAL} --seat left", "nothing to review"),
        (f"review {DEAL} --seat 5", "not a seat"),
        (f"review {DEAL.with_name('match.txt')}", "of Schnapsen, not of Fipsen"),
        ("play --deals 0", "from 1 to"),
    ],
)
def test_mistakes_are_named(run, arguments, message):
    result = run(f"fipsen {arguments}")
    assert result.exit_code == 2 and message in result.stderr and not result.stdout


@pytest.mark.slow
def test_an_evening_is_played_saved_and_kept(run):
    sitting, lines = typed_for(deals=4)
    result = run(f"{PLAY} --deals 4", input="\n".join(["nonsense", "score", "help", "tricks", *lines]))
    assert result.exit_code == 0 and "over after 4 deals" in result.stdout and "--resume" not in result.stdout
    assert "'nonsense' is not a call" in result.stdout and "Put away 2 cards" in result.stdout
    assert fipsen.Record.read("fipsen-1.txt") == sitting.record(resumable=True)
    (row,) = Games().list().to_dict()["games"]
    assert (row["status"], tuple(row["score"])) == ("finished", sitting.totals)
    assert "of Fipsen" in run(f"schnapsen play --resume {row['id']}").stderr


def test_stopping_at_every_prompt_and_resuming_changes_nothing(run):
    sitting, lines = typed_for(deals=2)
    run(PLAY, input="quit\n")
    for line in lines:
        assert run("fipsen play --resume fipsen-1.txt", input=f"{line}\n").exit_code == 0
    assert fipsen.Record.read("fipsen-1.txt") == sitting.record(resumable=True)
    assert len(Games().list().to_dict()["games"]) == 1


def test_neither_the_screen_nor_the_file_shows_a_hidden_card(run):
    _, lines = typed_for(deals=1)
    shown = run(PLAY, input="\n".join(lines[:-1])).stdout + Path("fipsen-1.txt").read_text()
    view = fipsen.Record.read("fipsen-1.txt").turn().position
    seen = {*view.hand, *view.drawn, *view.discards, *(view.play.cards if view.play else ())}
    assert set(CARD_CODE.findall(shown)) == seen and len(seen) < 25


@pytest.mark.slow
def test_a_hint_and_a_review_between_deals(run, monkeypatch):
    monkeypatch.setattr("kiebitz.games.review", partial(fipsen.review, samples=32))
    _, lines = typed_for(deals=1)
    text = run(PLAY, input="\n".join(["hint", *lines, "review", "end"])).stdout
    assert Sitting.start(3).hint().summary in text and "error rate" in text and "over after 1 deal" in text
