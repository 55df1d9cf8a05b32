"""A file of format 1 migrates whole. Its sample holds reviews and puzzles, and how their maker worded them."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from kiebitz.keeping import Games, StorageError, backups, database
from kiebitz.keeping.values import inflated, unpacked
from kiebitz.language import sentences, speaking

SAMPLE = Path(__file__).with_name("samples") / "format-1-worded"
SAME = {
    "games": "number, id, game, status, started, updated, name, level, deals, score, result, state",
    "contents": "game, settings, seed, actions, record",
    "deals": "number, game, deal, engine, loss",
    "mistakes": "number, game, deal, step, caught, kind, loss, solved, due",
    "puzzles": "id",
    **dict.fromkeys(("losses", "answers", "sqlite_sequence"), "*"),
}


@pytest.fixture
def old(tmp_path):
    shutil.copy(SAMPLE / "games.sqlite", tmp_path)
    return Games(tmp_path)


def rows_of(path):
    with closing(sqlite3.connect(path)) as connection:
        tables = {
            name: set(connection.execute(f"SELECT {columns} FROM {name}")) for name, columns in SAME.items()
        }
        return connection.execute("PRAGMA user_version").fetchone()[0], tables


def test_every_row_is_kept_and_the_old_file_is_backed_up(old):
    _, before = rows_of(old.path)
    assert {one.text for one in old.export_all().games} == {file.read_text() for file in SAMPLE.glob("*.txt")}
    [backup] = old.path.with_name("backups").glob("*format-1*")
    assert rows_of(old.path) == (database.FORMAT, before) and rows_of(backup) == (1, before)
    assert not any(old.add(file.read_text())[1] for file in SAMPLE.glob("*.txt"))
    for entry in old.list(status="running").games:
        kept = old.get(entry["id"])
        assert old.act(kept.id, kept.match.actions[0]).state == kept.state + 1


@pytest.mark.parametrize("has_codes", [True, False])
def test_old_comments_read_as_they_did_even_if_their_english_has_left_the_source(old, monkeypatch, has_codes):
    if not has_codes:
        monkeypatch.setattr(sentences, "_codes", dict)
    with old.database.reading() as connection:
        query = "SELECT review FROM reviews r JOIN deals d ON d.number = r.deal ORDER BY game, d.deal"
        blobs = [blob for (blob,) in connection.execute(query)]
    assert any(b'"code"' in inflated(blob) for blob in blobs) == has_codes
    for language, expected in json.loads((SAMPLE / "comments.json").read_bytes()).items():
        with speaking(language):
            decisions = [decision for blob in blobs for decision in unpacked(blob)["decisions"]]
        assert [text for one in decisions for text in (one["comment"], *one["plan"])] == expected


def test_a_file_that_cannot_be_backed_up_is_read_but_not_changed(old, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(backups, "before_migration", full)
    assert old.list().total == 3
    with pytest.raises(StorageError, match="disk is full"):
        old.start("fipsen")
    assert old.path.read_bytes() == (SAMPLE / "games.sqlite").read_bytes()
