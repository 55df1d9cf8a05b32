"""The default answer is short, and its figures are those of the JSON."""

import re
from pathlib import Path

import pytest

from kiebitz.language import capital, joined
from kiebitz_cli.brief import COLUMNS, LINES, Brief, sentences
from kiebitz_cli.terminal import Screen

RECORDS = Path(__file__).parents[2] / "data" / "records"
LATE = "--hand 'AS TH QC AD KD' --trump JD --unseen 'JH AC TC KC TD QD' --points 41 --opp-points 38"
HAND = "--hand 'AS KS 9S AH 7C' --samples 16"
# Each command, the key of its choices, and the keys of a choice's name and value.
QUESTIONS = [
    (f"schnapsen close {LATE} --move 'close KD'", "moves", "move", "value"),
    ("schnapsen analyze --hand 'AS TS KS AH QC' --trump JS --samples 16", "moves", "move", "value"),
    ("schnapsen close --hand 'AS TS QS AH KC' --trump S --tricks 2 --points 28 --opp-points 25-40 "
     "--move KC --positions 3 --samples 4", "moves", "move", "value"),
    (f"fipsen odds {HAND} --seat 1", "contracts", "contract", "score"),
    (f"fipsen bid {HAND} --auction 2", "calls", "call", "value"),
    (f"fipsen discard {HAND} --seat 1 --contract 4 --skat 'QS 8H'", "choices", "discard", "score"),
    (f"fipsen discard {HAND} --auction '3, pass, pass, pass'", "choices", "contract", "score"),
    (f"fipsen analyze {HAND} --seat 1 --declarer 1 --contract '3 hand' --trump S", "moves", "move", "score"),
]  # fmt: skip


def fits(text):
    lines = text.splitlines()
    return len(lines) <= LINES and max(map(len, lines)) <= COLUMNS


def rows_of(text):
    below = text.partition("─\n")[2].splitlines()
    return [re.split(r"  +", line.strip()) for line in below if "  " in line.strip()]


@pytest.mark.parametrize(("command", "key", "name", "value"), QUESTIONS, ids=[q[0][:17] for q in QUESTIONS])
def test_an_answer_fits_and_has_the_figures_of_its_json(run, ask, command, key, name, value):
    text, (answer,) = run(command).stdout, ask(command)
    assert fits(text), text
    assert " ".join(text.split()).startswith(answer["headline"])
    rows = rows_of(text)
    assert len(rows) >= 2 and rows[0][0].startswith(answer[key][0][name])
    for first, *cells in rows:
        shown = next(float(cell.split()[0]) for cell in cells if cell[0] in "+-")
        values = [choice[value] for choice in answer[key] if first.startswith(choice[name])]
        assert any(abs(shown - one) < 0.0051 for one in values), (first, shown)
    if isinstance(answer.get("move"), str):
        assert answer["move"] in [row[0] for row in rows]


@pytest.mark.slow
@pytest.mark.parametrize("command", [question[0] for question in QUESTIONS], ids=lambda command: command[:17])
def test_it_fits_in_german_too(run, command):
    assert fits(text := run(f"{command} --lang de --notation doppeldeutsch").stdout), text


def test_only_a_note_that_matters_is_shown_and_details_has_all(run, ask):
    command = f"schnapsen analyze {LATE} --led JH"
    (answer,) = ask(command)
    notes = dict(zip(answer["note_codes"], answer["notes"], strict=True))
    short, full = (" ".join(run(line).stdout.split()) for line in (command, f"{command} --details"))
    assert len(notes) > 1 and all(note in full for note in notes.values())
    assert [code for code, note in notes.items() if note in short] == ["led_card_moved"]


def test_the_odds_of_four_seats_share_the_room_of_one(run):
    text = run(f"fipsen odds {HAND}").stdout
    assert fits(text) and re.findall(r"^Seat (\d):", text, re.MULTILINE) == ["1", "2", "3", "4"]


def test_a_review_lists_the_costliest_mistake_first(run, ask):
    command = f"fipsen review {RECORDS / 'fipsen-deal.txt'} --samples 16"
    text, (review,) = run(command).stdout, ask(command)
    worst = review["decisions"][review["costliest"]]
    assert fits(text) and worst["comment"] in " ".join(text.split())
    assert rows_of(text)[0][-1].startswith(f"{worst['loss']:.2f}")


def test_what_finds_no_room_is_left_out_from_the_end_and_notes_are_counted(capsys):
    reasons = [f"Reason {number}. " + "So it is. " * 15 for number in range(9)]
    rows = [[f"move{number}", "0"] for number in range(9)]
    Brief(["Verdict."], reasons, ["Move", "Value"], rows, [], pinned=[8], notes=["A note. " * 20] * 5).show(
        Screen()
    )
    text = capsys.readouterr().out
    assert fits(text) and "Reason 0" in text and "Reason 8" not in text
    assert [row[0] for row in rows_of(text)] == ["move0", "move1", "move8"]
    assert f"{5 - text.count('Note:')} more notes" in text


def test_a_text_falls_into_the_sentences_that_it_was_joined_from():
    assert sentences(joined(["A. B.", capital(joined(["c.", "D."]))])) == ["A. B.", "C.", "D."]
