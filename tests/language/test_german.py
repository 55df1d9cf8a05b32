"""Real German from the parts that both games share, in this process and in its workers."""

import json
import re
from pathlib import Path

import pytest

from kiebitz import KiebitzError, cards, schnapsen
from kiebitz.compute.processes import process_map
from kiebitz.language import speaking

RECORDS = Path(__file__).parents[2] / "data" / "records"
ENGLISH = re.compile(
    r"\b(the|you|your|and|with|of|is|lost|deals?|trick|wrong|[0-9]+\.[0-9]{2})\b", re.IGNORECASE
)


def test_an_error_keeps_its_code_and_facts():
    errors = {}
    for language in ("en", "de"):
        with speaking(language), pytest.raises(KiebitzError) as caught:
            schnapsen.Record.parse("dealer: me\ntrump: JD\nhand: Pik Zener")
        errors[language] = caught.value.to_dict()
    assert errors["de"]["error"] == (
        "Zeile 3: hand: 'Zener' ist keine Karte und auch kein Teil einer Karte; meinst du 'Zehner'?"
    )
    for error in errors.values():
        assert error["facts"]["errors"][0].pop("reason") in error["error"]
    assert all(errors["de"][key] == errors["en"][key] for key in ("code", "field", "facts"))


def test_suits_follow_the_notation_but_a_users_word_stays():
    with speaking("de"):
        assert (
            cards.translate("AS in Kreuz, Karo oder 'Pik'", "doppeldeutsch")
            == "Grün-Sau in Eichel, Schelle oder 'Pik'"
        )
        assert cards.translate("AS in Kreuz", "standard") == "AS in Kreuz"


def test_the_systems_refusal_is_translated(run):
    assert "'nichts.txt' lässt sich nicht lesen: Datei oder Ordner nicht gefunden" in (
        run("games import nichts.txt --lang de").stderr
    )


def test_worker_processes_speak_the_callers_language():
    with speaking("de"), pytest.raises(KiebitzError, match="'Zener' ist keine Karte"):
        list(process_map(cards.parse_cards, ["AS", "Pik Zener"], 2))


def test_a_player_in_its_own_process_is_blamed_in_german(run, tmp_path):
    (tmp_path / "bot.py").write_text("class Bot:\n    def choose(self, view, rng):\n        return 1 / 0\n")
    result = run(["schnapsen", "arena", f"{tmp_path / 'bot.py'}:Bot", "random", "--plain", "--lang", "de"])
    assert "ist bei einem Zug im Spiel mit Startwert 0 mit ZeroDivisionError abgestürzt" in result.stderr
    assert (
        result.stderr.startswith("Fehler: ") and "(bot.py, Zeile 3). Versuch es mit --seed 0" in result.stderr
    )


def test_kept_games_count_in_german_and_scripts_ignore_the_system(run):
    system = {"LANGUAGE": "de", "LC_ALL": "de_DE.UTF-8"}
    assert run(["games", "import", str(RECORDS / "match.txt")], env=system).stdout == "1 Partie importiert.\n"
    imported = run(["games", "import", str(RECORDS)], env=system).stdout
    assert "4 Partien importiert. Schon gespeichert: 1." in imported.splitlines()
    assert " importiert " in run("games list", env=system).stdout
    english, german = (
        json.loads(run(f"games list --json {flag}", env=system).stdout) for flag in ("", "--lang de")
    )
    assert (english.pop("summary"), german.pop("summary")) == ("5 kept games.", "5 gespeicherte Partien.")
    assert english == german


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("schnapsen review failed-close.txt from-memory.txt", "Insgesamt, über 2 Mitschriften"),
        ("schnapsen leaks failed-close.txt", "Die teuerste Schwäche: "),
        ("fipsen review fipsen-deal.txt", "Du hast in "),
    ],
)
def test_a_whole_answer_has_no_english_and_no_decimal_point(run, monkeypatch, line, words):
    monkeypatch.chdir(RECORDS)
    text = run(f"{line} --samples 32 --lang de").stdout
    assert words in text and re.search("[0-9],[0-9]{2}", text)
    assert not [row for row in text.splitlines() if ENGLISH.search(row)]


def test_a_tournament(run):
    text = run("schnapsen tournament random heuristic --deals 20 --lang de").stdout
    assert re.match(
        r"heuristic liegt unter 2 Spielern vorn: \+[01],[0-9]{3} ± 0,[0-9]{3} Punkte pro Spiel", text
    )
    assert not ENGLISH.search(text)
