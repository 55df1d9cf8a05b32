import re

import pytest

from kiebitz import fipsen
from kiebitz.language import speaking

ENGLISH = re.compile(
    r"\b(?:the|and|with|you|your|seat|makes|scores|rules|tricks?|cards?|spades|hearts|clubs|diamonds)\b", re.I
)
SURE = "--hand 'AC KC QC JC TC' --samples 20"


@pytest.mark.parametrize(
    ("question", "said"),
    [
        (f"odds {SURE} --seat Vorhand", "Das beste Spiel ist 5 hand in Kreuz: es gelingt zu 100%"),
        (f"bid {SURE} --auction 'passe, passe, passe'", "Sag 5, dann hast du das Spiel."),
        (f"discard {SURE} --auction '5, weg, weg, weg'", "und bringt im Schnitt +20,0. Mit ihm gelingt"),
        (f"discard {SURE} --skat '7S 8H' --seat 1 --contract 5", "Drück 7S und 8H. Mach Kreuz zum Trumpf"),
        (
            f"analyze {SURE} --seat 1 --declarer 1 --contract 5 --trump Kreuz --plays 'AC 7C 8C 9C'",
            "Er hat 1 von 1 Stich gemacht.",
        ),
        (
            "solve --hands 'AS KS 9S AH 7C / QS 8S KH 9H AC / JS QH 7H KC 9C / TS JH QC 8C 7D' "
            "--trump S --seat 1 --contract 4",
            "Mit offenen Karten macht Platz 1 in Pik 4 Stiche, also ist 4 gewonnen.",
        ),
        ("score --contract 2 --tricks 1", "2 ist mit 1 Stich verloren: der Alleinspieler bekommt -4."),
    ],
)
def test_answers(question, said, run):
    ways = [""] if question.startswith(("solve", "score", "arena")) else ["", "--details"]
    text = " ".join(word for way in ways for word in run(f"--lang de fipsen {question} {way}").stdout.split())
    assert said in text
    assert not ENGLISH.findall(text) and not re.findall(r"\d\.\d", text)


def test_an_error_keeps_its_code_and_field():
    with speaking("de"), pytest.raises(ValueError) as caught:
        fipsen.bid("AS KS QS 9H 7C", auction="3, 2")
    assert (
        caught.value.beside_field
        == "Ansage 2, '2': 2 ist nicht höher als 3; Platz 2 darf erhöhen oder passen"
    )
    assert (caught.value.code, caught.value.field) == ("illegal_move", "auction")


def test_only_the_words_of_an_answer_change():
    def answer():
        return fipsen.discard("AS KS QS 9H 7C", auction="3, pass, pass, pass", samples=20).to_dict()

    english = answer()
    with speaking("de"):
        german = answer()
    assert {key for key in english if english[key] != german[key]} == {
        "summary",
        "headline",
        "details",
        "explanation",
    }
    (one,), (other,) = (
        [(r["code"], r["facts"]) for r in each["explanation"][:1]] for each in (english, german)
    )
    assert one == other


def test_an_evening(run, tmp_path):
    typed = "help\n5 hand\nKreuz\nAC\nJC\n7C\nJH\n8H\n"
    text = run(
        f"--lang de fipsen play --seed 3 --deals 1 --level table --out {tmp_path / 'game.txt'}", input=typed
    ).stdout
    for said in (
        "Du bist Vorhand",
        "Links passt.",
        "Du spielst 5 hand mit Kreuz als Trumpf.",
        "verlierst 5 hand: -40.",
    ):
        assert said in text
    assert "Die Partie ist nach 1 Spiel zu Ende." in text and "Biete 2 bis 5 Stiche" in text
