"""Whatever happens to the file or its writer, it holds every change that was answered."""

import json
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from kiebitz.keeping import Games, StorageError, Trainer, database

MATCH = (Path(__file__).parents[2] / "data" / "records" / "match.txt").read_text(encoding="utf-8")
KILLED_WHILE_WRITING = """
import os, signal, sys
from kiebitz.keeping import Games

games = Games(sys.argv[1])
with games.serving():
    games.act(sys.argv[2], "pass")
    with games.database.writing() as connection:
        connection.execute("PRAGMA cache_size = 1")  # so that the change reaches the file
        connection.execute("UPDATE contents SET actions = zeroblob(1000000)")
        os.kill(os.getpid(), signal.SIGKILL)
"""


def test_the_folder_is_named_by_the_environment(monkeypatch, tmp_path):
    monkeypatch.setenv("KIEBITZ_DATA", str(tmp_path))
    assert Games().path == tmp_path / "games.sqlite"
    monkeypatch.setenv("KIEBITZ_DATA", "")
    assert Games().path.parent.name == "kiebitz"


@pytest.mark.skipif(sys.platform == "win32", reason="no SIGKILL")
def test_a_kill_keeps_what_was_answered_and_frees_the_file(games):
    kept = games.start("fipsen", 1)
    killed = subprocess.run([sys.executable, "-c", KILLED_WHILE_WRITING, games.path.parent, kept.id])
    assert killed.returncode == -signal.SIGKILL and games.path.stat().st_size > 900_000
    with games.serving():
        assert games.get(kept.id).match.log == ("pass",)


def test_a_full_disk_is_named_and_loses_nothing(games, monkeypatch):
    kept, connect = games.start("fipsen", 1), database.Database._connect

    def cramped(self, path):
        connection = connect(self, path)
        connection.execute("PRAGMA max_page_count = 1")  # it stays at the file's present size
        return connection

    with monkeypatch.context() as patch, pytest.raises(StorageError, match="its disk is full") as caught:
        patch.setattr(database.Database, "_connect", cramped)
        games.add_all([(f"{MATCH}# copy {number}\n", None) for number in range(9)])
    assert caught.value.code == "disk_full"
    assert [entry["id"] for entry in games.list().games] == [kept.id]


def test_an_action_that_cannot_be_written_is_not_played(games):
    resource = pytest.importorskip("resource")
    kept, limits = games.start("fipsen", 1), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    try:
        with pytest.raises(StorageError, match="its disk is full"):
            games.act(kept.id, "pass")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert games.get(kept.id) == kept
    assert games.act(kept.id, "pass", kept.state).match.log == ("pass",)


def test_a_second_server_is_refused_but_other_programs_share_the_file(games):
    other = Games(games.path.parent)
    with games.serving():
        with pytest.raises(StorageError, match="another Kiebitz server"), other.serving():
            pass
        assert games.get(other.start("fipsen").id).state == 0
    with other.serving():
        assert other.list().total == 1


def test_a_locked_file_is_named(games, monkeypatch):
    kept = games.start("fipsen")
    monkeypatch.setattr(database, "_WAIT_SECONDS", 0.01)
    with games.database.writing(), pytest.raises(StorageError, match="locked by another program"):
        games.act(kept.id, "pass")


def _newer(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(f"PRAGMA user_version = {database.FORMAT + 1}")


def _foreign(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (_newer, "newer_file"),
        (_foreign, "not_games"),
        (lambda path: path.write_text("my notes " * 100), "not_games"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
    ],
)
def test_a_file_that_cannot_be_read_is_left_as_it_is(games, spoil, code):
    games.start("fipsen")
    spoil(games.path)
    before = games.path.read_bytes()
    for call in (games.list, lambda: games.start("fipsen"), games.serving().__enter__):
        with pytest.raises(StorageError, match="games.sqlite") as caught:
            call()
        assert caught.value.code == code
    assert games.path.read_bytes() == before


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StorageError, match="cannot be used"):
        Games(tmp_path / "file" / "kept").start("fipsen")


@pytest.mark.parametrize("version", range(1, database.FORMAT + 1))
def test_a_file_of_each_format_opens_whole(tmp_path, version):
    folder = shutil.copytree(Path(__file__).with_name("samples") / f"format-{version}", tmp_path / "sample")
    games, records = Games(folder), json.loads((folder / "records.json").read_text())
    assert {entry["id"]: games.export(entry["id"]) for entry in games.list().games} == records
    for entry in games.list(status="running").games:
        kept = games.get(entry["id"])
        assert games.act(kept.id, kept.match.actions[0], kept.state).match.number == 2
    assert [games.leaks(game).deals for game in ("schnapsen", "fipsen")] == [2, 1]
    trainer = Trainer(games)
    answered = [trainer.get(answer["id"]) for answer in trainer.progress()["recent"]]
    assert [puzzle.kind for puzzle in answered] == ["mistake", "close"]
    assert all(puzzle.choices for puzzle in (*answered, trainer.next("mistake")))
