import csv
import io
import json
from pathlib import Path

import pytest

from kiebitz import fipsen

HAND = "AS KS 9S AH 7C"
HANDS = "AS KS 9S AH 7C / QS 8S KH 9H AC / JS QH 7H KC 9C / TS JH QC 8C 7D"
SAMPLE = Path(__file__).parents[2] / "data" / "fipsen_hands.csv"
QUESTIONS = {
    "odds": {"hand": HAND, "seat": 1, "samples": 20},
    "bid": {"hand": HAND, "seat": 1, "auction": "2, 3", "samples": 20},
    "discard": {"hand": HAND, "skat": "QS 8H", "seat": 1, "contract": 4, "samples": 20},
    "analyze": {
        "hand": HAND,
        "seat": 2,
        "declarer": 2,
        "contract": 3,
        "trump": "S",
        "plays": "8S",
        "samples": 20,
    },
    "solve": {"hands": HANDS, "trump": "S", "seat": 1, "contract": 4},
    "score": {"contract": "3 hand", "tricks": 3},
}


def line(command):
    return f"fipsen {command} " + " ".join(
        f"--{name} '{value}'" for name, value in QUESTIONS[command].items()
    )


@pytest.mark.parametrize("command", QUESTIONS)
def test_every_format_gives_the_library_s_answer(command, run, ask):
    answer = getattr(fipsen, command)(**QUESTIONS[command])
    assert ask(line(command)) == [answer.to_dict()]
    details = " --details" * (command not in ("solve", "score"))
    assert run(line(command) + details).stdout.splitlines()[0] == answer.summary
    (row,) = csv.DictReader(io.StringIO(run(f"{line(command)} --csv").stdout))
    empty = {name for name, cell in row.items() if not cell}
    assert empty <= {"error", "error_code", "error_field", "auction", "plays", "trump"}


@pytest.mark.parametrize("command", QUESTIONS)
def test_a_missing_field_is_named(command, run):
    result = run(f"fipsen {command}")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "given" in result.stderr or "needed" in result.stderr


def test_odds_text_is_short_and_states_the_rules(run):
    short, whole = (run(f"{line('odds')} --first-lead declarer {flag}").stdout for flag in ("", "--all"))
    assert "the declarer leads first" in short
    assert len(short.splitlines()) <= 16 < 24 < len(whole.splitlines())


def test_odds_without_a_seat_answers_all_four(ask):
    assert [answer["seat"] for answer in ask(f"fipsen odds --hand '{HAND}' --samples 10")] == [1, 2, 3, 4]


def test_german_names(run):
    hand = "Pik Ass, Pik König, Pik 9, Herz Ass, Kreuz 7"
    text = run(f"fipsen odds --hand '{hand}' --seat forehand --samples 20 --notation german --details").stdout
    assert "Pik-Ass Pik-König Pik-Neuner Herz-Ass Treff-Siebener" in text


def test_the_sample_file(ask):
    answers = ask(f"fipsen odds --file '{SAMPLE}' --samples 50")
    assert [answer["best"] for answer in answers[3::2]] == ["5 hand ruten", "pass"]
    assert answers[0]["note"].startswith("three trumps")


def test_a_bad_row_does_not_stop_the_others(run):
    result = run("fipsen score --file - --json", input="contract;tricks\n3;3\n6;1\nkieker;4\n")
    rows = [json.loads(row) for row in result.stdout.splitlines()]
    assert result.exit_code == 1
    assert [row.get("score") for row in rows] == [3, None, -20]
    assert "'6' is not a contract" in rows[1]["error"]


def test_arena(ask):
    assert ask("fipsen arena table winners --deals 8") == [fipsen.arena("table", "winners", 8).to_dict()]


def test_discard_without_the_skat_says_whether_to_take_it(run, ask):
    question = f"fipsen discard --hand '{HAND}' --auction '3, pass, pass, pass' --samples 100"
    (answer,) = ask(question)
    assert answer["take_skat"] is False and answer["with_skat"]["score"] < answer["without_skat"]["score"]
    assert run(question).stdout.startswith("Leave the skat")
    assert next(csv.DictReader(io.StringIO(run(f"{question} --csv").stdout)))["best_contract"].startswith(
        "3 hand"
    )


@pytest.mark.slow
def test_exploitability(ask):
    (answer,) = ask("fipsen exploitability --bidder winners --examples 1 --deals 3000")
    assert answer["gain"] > answer["ci95"] and len(answer["by_seat"]) == 4
