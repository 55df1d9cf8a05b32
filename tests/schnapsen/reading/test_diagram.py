from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given

from kiebitz import KiebitzError, LimitExceeded
from kiebitz.schnapsen import Position
from kiebitz.schnapsen.reading.diagram import read_diagram
from tests.test_fuzz import damaged, fuzz

DIAGRAM = """Unseen cards:
♠ —
♥ J
♣ ATK
♦ TQ
Your cards:
♠ A
♥ T
♣ Q
♦ AK
Trump: ♦J
Stock: 1 face-down card
Game points: Opponent 7, You 6
Trick points: Opponent 38, You 41
On lead: You
"""
FIELDS = {"hand": "AS TH QC AD KD", "trump": "JD", "unseen": "JH AC TC KC TD QD", "points": 41}
FIELDS |= {"opp_points": 38, "game_points": 6, "opp_game_points": 7}
FOLLOWING = DIAGRAM.replace("lead: You", "lead: Tibor")


@pytest.mark.parametrize(
    "text",
    [
        DIAGRAM,
        DIAGRAM.replace("Unseen", "Concealed").replace("Opponent", "Uncle Tibor").replace(": 1", ": Open, 1"),
        DIAGRAM.replace("\n", " "),
        DIAGRAM.replace("\n", " \r\n\r\n").replace(" ", "\u00a0"),
        DIAGRAM.replace(" —", "").upper(),
        DIAGRAM.replace("Opponent 38, You 41", "You 41, Opponent 38"),
        DIAGRAM.replace("Your cards:", "**Your cards:**").replace("\n", "\n> "),
        f"Puzzle: a hard one\nThe game goes on.\n\n{DIAGRAM}\nYou hold ♠A. What now?\n",
    ],
)
def test_a_diagram_as_it_is_pasted(text):
    assert read_diagram(text) == FIELDS
    assert Position.parse(**FIELDS).face_down == 1


def test_a_diagram_whose_labels_stand_alone():
    text = "Your cards\n♠ A\n♥ T\n♣ Q\n♦ A, ♦ K\nConcealed cards\n♠ --\n♥ J\n♣ A, ♣ T, ♣ K\n♦ T, ♦ Q\nTrump\n♦J\n"
    fields = {key: value for key, value in FIELDS.items() if "game" not in key}
    assert read_diagram(f"{text}Trick points\nVera 38, You 41\n") == fields


@pytest.mark.parametrize(
    ("theirs", "mine"),
    [("Vera: (52 points)", "You: (27 points)"), ("Uncle Tibor (52 trick points):", "Your cards (27)")],
)
def test_a_diagram_of_two_hands(theirs, mine):
    text = f"{theirs}\n♠ A\n♥ —\n♣ TJ\n♦ —\n\n{mine}\n♠ —\n♥ K\n♣ AQ\n♦ —\n\nTrump: ♦\nStock: Exhausted\nOn lead: You"
    position = Position.parse(**read_diagram(text))
    assert position == Position.parse(hand="KH AC QC", unseen="AS TC JC", trump="D", points=27, opp_points=52)


def test_what_a_diagram_leaves_open_is_asked_for():
    for text, field, line in (
        (FOLLOWING, "led", "Led: ♥J"),
        (DIAGRAM.replace("1 face-down card", "Closed"), "closed_by", "Closed by: opp"),
    ):
        with pytest.raises(KiebitzError) as caught:
            read_diagram(text)
        assert caught.value.field == field
        assert read_diagram(text, [field]) == FIELDS
        assert read_diagram(text + line) == FIELDS | {field: line.split()[-1]}
    assert read_diagram(DIAGRAM.replace("Stock: 1", "Stock: closed by you, 1"))["closed_by"] == "me"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("1 face", "3 face", "line 12: .*leave 1 card face down"),
        ("ATK", "AT9", "line 1: .*Sixty-Six"),
        ("You 41", "41", "line 14: .*a number for each player"),
        ("Trick points", "Tricks", "line 14: 'tricks' is not a part of a diagram"),
        ("On lead: You\n", "On lead: You\nMariages: S", "did you mean 'marriages'"),
        ("Game points:", "Game points", "line 13: .*is not a part of a diagram"),
        ("Trump: ♦J\n", "", "no line 'Trump:'"),
        ("On lead: You\n", "On lead: You\n" + DIAGRAM, "line 16: a second diagram"),
    ],
)
def test_faults_are_named_with_their_line(old, new, message):
    with pytest.raises(KiebitzError, match=message):
        read_diagram(DIAGRAM.replace(old, new))


def test_a_record_is_no_diagram():
    record = (Path(__file__).parents[3] / "data/records").glob("*.txt")
    assert all(read_diagram(f"# Your cards: bad\n{path.read_text('utf-8')}") is None for path in record)


@fuzz(200)
@given(damaged([DIAGRAM, FOLLOWING + "Led: ♥J"]))
def test_a_damaged_diagram_gives_a_position_or_an_error(text):
    with suppress(KiebitzError):
        if fields := read_diagram(text):
            assert Position.parse(**fields).legal_moves()


@pytest.mark.parametrize("label", ["Your cards:", "Trump:", "Stock:", "Trick points:"])
@pytest.mark.parametrize("unit", [": ", "a's b ", "♠ A ", "1"])
def test_long_repetitions_are_refused_without_a_hang(label, unit):
    text = DIAGRAM.replace(label, f"{label} {unit * (51_000 // len(unit))}")
    text = text.replace("1 face-down card", "x") if label == "Stock:" else text
    with pytest.raises(KiebitzError):
        read_diagram(text)
    with pytest.raises(LimitExceeded):
        read_diagram(text * 2)
