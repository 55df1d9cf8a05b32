import re
from pathlib import Path

import pytest

from kiebitz import KiebitzError, schnapsen
from kiebitz.language import speaking
from kiebitz.schnapsen import Move, Position
from kiebitz.schnapsen.advice.mixes import mix_in_words
from kiebitz.schnapsen.fields import FIELD_NAMED
from kiebitz.schnapsen.game.pack import PACK
from kiebitz.schnapsen.play.board import board

RECORDS = Path(__file__).parents[2] / "data" / "records"
ENDING = {
    "hand": "AS TH QC AD KD",
    "trump": "JD",
    "unseen": "JH AC TC KC TD QD",
    "points": 41,
    "opp_points": 38,
}
FLAGS = " ".join(f"--{name.replace('_', '-')} '{value}'" for name, value in ENDING.items())
ROUGH = "--hand 'TS TC KC AD KD' --trump JD --points 44 --opp-points 25-40 --tricks 2 --opp-tricks 2"
ENGLISH = re.compile(
    r"(?i)\b(the|you|your|and|or|is|of|with|not|opponent|cards?|hearts|spades|clubs|diamonds)\b"
)


@pytest.fixture
def german(run):
    """Everything that a command prints in German, which must hold no English word or decimal point."""

    def output(command, **options):
        result = run(f"--lang de schnapsen {command}", **options)
        text = result.stdout + result.stderr
        assert not ENGLISH.findall(text) and not re.findall(r"\d\.\d\d?\b", text), text
        return text

    return output


def test_an_answer_with_its_judgement_reason_and_plan(german):
    text = german(f"close {FLAGS} --move 'close AS' --details")
    for sentence in [
        "Lass den Talon offen: Spiele QC.",
        "Zudrehen (close TH) bringt +0,50; offen lassen (QC) bringt +1,00.",
        "Zudrehen war falsch, gleich mit welcher Karte: close AS kostet 3,00 Punkte gegenüber QC.",
        "Zudrehen mit TH scheitert nur, wenn JH die verdeckte Karte im Talon ist: bei 1 von 6 Blättern.",
    ]:
        assert sentence in text
    assert "Der Plan: Spiele QC. Raten musst du nicht." in text
    assert "Karo; JD offen, 1 Karte verdeckt" in text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "words"),
    [
        (
            "analyze --hand 'KS QH JC TH KC' --trump JD --history 'me AS, opp JH, draw KC' --samples 32",
            "Er hätte dein Ass in Stich 1 wohl mit Atout gestochen",
        ),
        (
            "close --hand 'AS TS KS AH QC' --trump JS --hints 'Herz: 3' --game-points 3 --opp-game-points 2 "
            "--samples 32",
            "Gewinnchance im Bummerl",
        ),
        (f"close {ROUGH} --positions 40 --move 'close AD'", "Dreh zu, wenn der Gegner unter 3"),
        (
            f"equilibrium {FLAGS} --opp-habit 'keep TD'",
            "Gegen einen Gegner, der TD so lange wie möglich behält",
        ),
        (f"solve {FLAGS} --stock JH", "Mit offenen Karten gewinnst du 1 Punkt,"),
        (
            f"review {RECORDS.as_posix()!r}/from-memory.txt --samples 16",
            "Im Mittel über die Karten, die passen",
        ),
        ("arena heuristic random --deals 4 --plain", "Punkte je Spiel"),
        ("match-table", "Dir fehlen"),
        ("close --hand 'AS TH QC AD' --trump JD", "das Blatt hat 4 Karten,"),
        ("close --hand AS --trump JD", "das Blatt hat 1 Karte,"),
        (f"close {FLAGS} --move 'marry AS'", "'marry AS' geht nicht"),
        (f"close {FLAGS} --move Kartoffel", "'Kartoffel' ist kein Zug"),
        (f"close {FLAGS} --opp-marriages C", "das Paar in Treff nicht angesagt haben"),
        (
            "close --hand 'TS TC KC AD KD' --trump JD --points 44 --tricks 1 --marriages none",
            "kann tricks 3-5 sein",
        ),
        (f"close --record {RECORDS.as_posix()!r}/failed-close.txt", "du hast in Stich 4 zugedreht"),
    ],
)
def test_no_english_is_left(german, command, words):
    assert words in german(command)


def test_a_match_in_the_terminal(german, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    typed = ["help", "zudrehen", "zurück", "austauschen", "JC", "tricks", *PACK * 30]
    text = german("play --level beginner --seed 5 --game-points 1", input="\n".join(typed))
    assert "zudrehen > zurück" in text and "Du tauschst JS gegen TS aus und spielst JC aus." in text
    assert "Bisher 1 Stich." in text and "das Bummerl." in text


def test_only_the_words_of_an_answer_change():
    words = {"summary", "headline", "details", "comment", "notes", "plan", "text"}

    def figures(value):
        if isinstance(value, dict):
            return {key: figures(part) for key, part in value.items() if key not in words}
        return list(map(figures, value)) if isinstance(value, list) else value

    english = schnapsen.advise(ENDING, close=True, move="close AS").to_dict()
    with speaking("de"):
        answer = schnapsen.advise(ENDING, close=True, move="close AS").to_dict()
    assert answer != english and figures(answer) == figures(english)


@pytest.mark.parametrize(
    ("mix", "sentence"),
    [
        ({"TH": 2 / 3, "KD": 1 / 3}, "In zwei von drei Fällen TH ausspielen, sonst KD."),
        (
            {"close AD": 0.95, "QC": 0.05},
            "Etwa in 19 von 20 Fällen zudrehen und AD ausspielen, sonst QC ausspielen.",
        ),
    ],
)
def test_a_mix_puts_its_verbs_last(mix, sentence):
    with speaking("de"):
        assert (
            mix_in_words([(Move(move), share) for move, share in mix.items()], Position.parse(**ENDING))
            == sentence
        )


def test_what_the_board_shows():
    with speaking("de"):
        ranges = schnapsen.view_ranges(Position.parse(**ENDING), method="network").to_dict()
        assert board(ENDING, "QC")["summary"] == "Was gibt der Gegner zu?"
        with pytest.raises(KiebitzError, match="Schritt 2: der Gegner kann 'AS' nicht gespielt haben"):
            board(ENDING, "QC, AS")
    labels = [entry["label"] for entry in (*ranges["groups"], *ranges["actions"])]
    assert any(label.startswith("2 Atouts, ") for label in labels)
    assert not ENGLISH.findall(" ".join([ranges["summary"], *labels, *ranges["notes"]]))


def test_every_field_of_a_rough_position_has_a_label():
    assert all(field.label for field in FIELD_NAMED.values())
