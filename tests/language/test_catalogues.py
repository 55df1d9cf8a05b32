"""Every catalogue has all the messages of the source, with their placeholders, and a language is one more file."""

import json
import warnings
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from kiebitz.language import languages, messages, number, speaking, tr, trn, update
from kiebitz_cli.language import language_for

ROOT = Path(__file__).parents[2]
each_catalogue = pytest.mark.parametrize("language", languages()[1:])


def read(file):
    with file.open("rb") as lines:
        return read_po(lines, locale=file.stem)


def entries(language):
    return [entry for entry in read(messages.CATALOGUES / f"{language}.po") if entry.id]


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def placeholders(text):
    return {field[1:] for field in Formatter().parse(text) if field[1] is not None}


def faults_of(entry):
    """A form may leave out the number, as in "eine Karte", but no other placeholder."""
    english, translated = forms(entry.id), forms(entry.string)
    if entry.fuzzy or not all(translated):
        return ["is not translated"]
    known = set().union(*map(placeholders, english))
    needed = {field for field in placeholders(english[-1]) if field[0] != "n" or not entry.pluralizable}
    needed &= placeholders(english[0])
    return [
        f"has other placeholders in {text!r}"
        for text in translated
        if not needed <= placeholders(text) <= known
    ]


@pytest.fixture(scope="module")
def marked():
    with warnings.catch_warnings(action="ignore"):
        found = update.messages_in(ROOT / folder for folder in ("solver", "cli", "web"))
    return {(entry.context, forms(entry.id), tuple(entry.auto_comments)) for entry in found if entry.id}


@each_catalogue
def test_a_catalogue_lists_the_marked_messages_and_no_others(marked, language):
    listed = {(entry.context, forms(entry.id), tuple(entry.auto_comments)) for entry in entries(language)}
    advice = f"run: python -m kiebitz.language.update {language} solver cli web"
    assert not marked - listed, advice
    assert not listed - marked, advice


def test_every_code_is_listed_with_its_english():
    found = update.sentences_in(ROOT / folder for folder in ("solver", "cli", "web"))
    assert found.items() <= json.loads(update.SENTENCES.read_bytes()).items()


@each_catalogue
def test_every_message_is_translated_with_its_placeholders(language):
    assert not [(entry.id, fault) for entry in entries(language) for fault in faults_of(entry)]


@pytest.fixture
def polish(tmp_path, monkeypatch):
    """The file of a new language, begun from a little source in Python and JavaScript."""
    (tmp_path / "a.py").write_text(
        'trn("{n:,} card", "{n:,} cards", 2)\ntr("Worth {value:+.2f}.", value=1)\n'
    )
    (tmp_path / "b.js").write_text('say(`${tr("Your turn")}`);\n')
    for module in (messages, update):
        monkeypatch.setattr(module, "CATALOGUES", tmp_path)
    monkeypatch.setattr(update, "SENTENCES", tmp_path / "sentences.json")
    update.SENTENCES.write_text("{}")
    update.update("pl", [tmp_path])
    languages.cache_clear()
    yield tmp_path / "pl.po"
    languages.cache_clear()
    messages.catalogue_of.cache_clear()


def translate(file, translations):
    catalogue = read(file)
    for english, text in translations.items():
        catalogue[english].string = text
    update.save(catalogue, file)


def test_a_third_language_is_one_more_file(polish):
    cards = ("{n:,} karta", "{n:,} karty", "{n:,} kart")
    translate(polish, {"{n:,} card": cards, "Worth {value:+.2f}.": "Wartość {value:+.2f}."})
    with speaking(language_for(["--lang", "pl_PL"])):
        counts = [trn("{n:,} card", "{n:,} cards", n) for n in (1, 2, 5, 12, 22)]
        assert counts == ["1 karta", "2 karty", "5 kart", "12 kart", "22 karty"]
        assert (tr("Worth {value:+.2f}.", value=0.5), number(0.25)) == ("Wartość +0,50.", "0,25")
        assert tr("Your turn") == "Your turn"


def test_a_gap_and_a_wrong_placeholder_are_found(polish):
    translate(
        polish, {"{n:,} card": ("karta", "{n:,} karty", "{m:,} kart"), "Worth {value:+.2f}.": "{value}"}
    )
    assert {forms(entry.id)[0]: faults_of(entry) for entry in entries("pl")} == {
        "{n:,} card": ["has other placeholders in '{m:,} kart'"],
        "Worth {value:+.2f}.": ["has other placeholders in '{value}'"],
        "Your turn": ["is not translated"],
    }
