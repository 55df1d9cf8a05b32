import json
import pickle

import pytest

from kiebitz.estimate import percent
from kiebitz.language import capital, joined, say, sayn, sentences, speaking, tr, update
from kiebitz.language.sentences import stored, worded
from kiebitz.results import listed


def remark():
    saved = sayn("saved", "Saved {n:,} row in {file}.", "Saved {n:,} rows in {file}.", 1200, file="a.csv")
    error = say(
        "error", "Error: {message}", message=listed([percent(0.0001), tr("Rows")]), cards=("AS", "KH")
    )
    return joined([saved, "", capital(error)])


@pytest.fixture
def listed_codes(tmp_path, monkeypatch):
    for module in (sentences, update):
        monkeypatch.setattr(module, "SENTENCES", tmp_path / "sentences.json")
    update.SENTENCES.write_text("{}")
    (tmp_path / "a.py").write_text(
        'say("error", "Error: {message}")\n'
        'sayn("saved", "Saved {n:,} row in {file}.", "Saved {n:,} rows in {file}.", 2)'
    )
    update.list_sentences([tmp_path])
    sentences._english.cache_clear()
    yield tmp_path
    sentences._english.cache_clear()


def test_a_stored_sentence_is_worded_as_a_fresh_one(listed_codes):
    kept = json.dumps(stored(remark()))
    assert "Saved" not in kept
    with speaking("de"):
        assert worded(json.loads(kept)) == remark()
        assert remark() == "1.200 Zeilen in a.csv gespeichert. Fehler: <0,1% und Zeilen"


def test_code_and_facts_survive_another_process():
    sentence = pickle.loads(pickle.dumps(say("row", "Row {number}", number=3)))
    assert (sentence, sentence.code, sentence.facts) == ("Row 3", "row", {"number": 3})


def test_a_code_names_one_sentence_and_outlives_its_source(listed_codes):
    (listed_codes / "a.py").write_text('say("row", "Row {number}")')
    update.list_sentences([listed_codes])
    assert list(json.loads(update.SENTENCES.read_text())) == ["error", "row", "saved"]
    (listed_codes / "b.py").write_text('say("row", "Line {number}")')
    with pytest.raises(ValueError, match="'row' already names"):
        update.list_sentences([listed_codes])
