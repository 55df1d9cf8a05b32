"""The language of answers, and the messages that the pages get."""

import json
import re

import pytest
from babel.messages.catalog import Catalog

from kiebitz.language import languages, messages
from kiebitz.language.update import BOARD, messages_in, save
from kiebitz_web import language
from kiebitz_web.app import STATIC
from kiebitz_web.settings import Limits
from tests.web.conftest import LATE

GERMAN = {"Kiebitz-Language": "de"}
_TEXT = r"""\s*("(?:[^"\\]|\\.)*"|'[^']*')"""
_MARKED = re.compile(rf"\b(tr|trc|trn)\((?:{_TEXT}(?:,{_TEXT})?)?")


def marked_in(script):
    """Each marker's context and message, found without Babel."""
    for marker, *texts in _MARKED.findall(script):
        assert texts[0], "a message must be a literal string"
        first, second = (text and (json.loads(text) if text[0] == '"' else text[1:-1]) for text in texts)
        yield {"tr": (None, first), "trc": (first, second), "trn": (None, (first, second))}[marker]


def test_the_extractor_finds_every_message_of_the_pages_and_each_is_served_in_german(client):
    marked = {found for file in STATIC.rglob("*.js") for found in marked_in(file.read_text(encoding="utf-8"))}
    assert marked == {
        (entry.context, entry.id) for entry in messages_in([STATIC]) if BOARD in entry.auto_comments
    }
    keys = {
        "\x04".join(filter(None, [context, message if isinstance(message, str) else message[0]]))
        for context, message in marked
    }
    assert client.get("/api/messages?lang=de").json()["messages"].keys() == keys


@pytest.mark.parametrize(
    ("wishes", "chosen"),
    [("fr,de-AT,en", "de"), ("en-US,de", "en"), ("DE", "de"), ("../de", "en"), ("", "en")],
)
def test_the_first_wish_that_is_known_is_met(client, wishes, chosen):
    answer = client.get("/api/messages", params={"lang": wishes}).json()
    assert (answer["language"], answer["languages"]["de"]) == (chosen, "Deutsch")


def test_a_third_language_is_one_file_and_brings_its_plurals(client, tmp_path, monkeypatch, request):
    polish = Catalog(locale="pl", fuzzy=False)
    polish.add(("{n} trick", "{n} tricks"), ("{n} lewa", "{n} lewy", "{n} lew"), auto_comments=["board"])
    polish.add("Hint", "Rada", auto_comments=["board"], flags=["fuzzy"])
    polish.add("Only for the terminal", "Tylko dla terminala")
    save(polish, tmp_path / "pl.po")
    for module in (messages, language):
        monkeypatch.setattr(module, "CATALOGUES", tmp_path)
    for cached in (languages, messages.catalogue_of, language.board_messages):
        cached.cache_clear()
        request.addfinalizer(cached.cache_clear)
    answer = client.get("/api/messages?lang=pl").json()
    assert answer["languages"] == {"en": "English", "pl": "polski"}
    assert answer["messages"] == {"{n} trick": ["{n} lewa", "{n} lewy", "{n} lew"]}
    assert [answer["plural_forms"][n] for n in (1, 2, 5, 12, 22, 101)] == [0, 1, 2, 2, 1, 2]


def test_answers_are_english_unless_asked_otherwise_and_only_their_sentences_change(client):
    english, german = (
        client.post("/api/schnapsen/close", json=LATE, headers=headers).json()
        for headers in ({"Accept-Language": "de"}, GERMAN)
    )
    assert "+0.50" in english["summary"] and "+0,50" in german["summary"]
    assert german.keys() == english.keys()
    assert all(german[key] == english[key] for key in ("verdict", "best", "value", "position"))


def test_errors_are_german_wherever_they_arise(launch, monkeypatch):
    _, client = launch(limits=Limits(deadline=0))
    monkeypatch.setattr("kiebitz_web.questions.decode", lambda _: 1 / 0)
    for path, body, words in (
        ("text", b" " * 100_001, "100.000 Bytes"),
        ("schnapsen/puzzle", b"", "0 Sekunden"),
        ("text", b"x", "gescheitert"),
    ):
        assert words in client.post(f"/api/{path}", content=body, headers=GERMAN).json()["error"]
