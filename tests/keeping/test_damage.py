"""A damaged file is called damaged, gives up every game whose rows are intact, and has a backup."""

import os
import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from kiebitz import schnapsen
from kiebitz.keeping import Games, StorageError, Trainer, backups, database

PAGE = 4096
SAMPLES = Path(__file__).with_name("samples")


def deal(seed, remark=""):
    dealt = schnapsen.Deal.shuffled(seed)
    return f"dealer: me\ntrump: {dealt.face_up}\nhand: {' '.join(dealt.seats[0].hand)}\n# {seed} {remark}\n"


def spoiled(data, page, how):
    """With a page zeroed or garbled, or one sector of it; and the span that was."""
    rng = random.Random(page)
    start = page * PAGE + (512 * rng.randrange(8) if how == "sector" else 0)
    size = 512 if how == "sector" else PAGE
    filling = bytes(size) if how == "zeroed" else rng.randbytes(size)
    return data[:start] + filling + data[start + size :], range(start, start + size)


def use_in_every_way(games, ids):
    trainer = Trainer(games)
    calls = [games.list, trainer.progress, lambda: trainer.next("mistake"), lambda: games.add(deal(999))]
    calls += [lambda game=game: games.leaks(game).to_dict() for game in ("schnapsen", "fipsen")]
    for call in (*calls, *(lambda one=one: games.get(one) for one in ids)):
        try:
            call()
        except StorageError as error:
            assert error.code == "damaged"


def sweep(tmp_path, version, more, ways, step):
    games = Games(shutil.copytree(SAMPLES / f"format-{version}", tmp_path / "sample"))
    old = games.path.read_bytes()
    games.add_all([(deal(seed, "and so on " * 30 * (1 if seed else 40)), None) for seed in range(more)])
    data, texts = (
        games.path.read_bytes() if more else old,
        {one.id: one.text for one in games.export_all().games},
    )
    running = [entry["id"] for entry in games.list(status="running").games]
    games.path.write_bytes(data)
    with closing(sqlite3.connect(games.path)) as connection:
        stored = "SELECT id, IFNULL(settings, ''), IFNULL(actions, '') || record FROM games JOIN contents c"
        rows = connection.execute(f"{stored} ON c.game = number").fetchall()
    # The pieces of each game's row, and what stands before and after it. A long row lies in several pages.
    pieces = {
        game_id: [text[at : at + 24].encode() for text in (settings, rest) for at in range(0, len(text), 12)]
        for game_id, settings, rest in rows
    }
    starts = {game_id: data.find(rest[:200].encode()) for game_id, _, rest in rows}
    lengths = {game_id: len((settings + rest).encode()) for game_id, settings, rest in rows}
    lost = 0
    for page in range(0, len(data) // PAGE, step):
        for how in ways:
            damaged, span = spoiled(data, page, how)
            games.path.write_bytes(damaged)
            found = games.export_all()
            exported = {one.id: one.text for one in found.games}
            assert exported.items() <= texts.items(), (page, how)
            assert texts.keys() - exported.keys() == {one.id for one in found.lost}, (page, how)
            for game_id, _ in found.lost:
                start, length = starts[game_id], lengths[game_id]
                is_hit = span.start < start + length + 40 and start - 200 < span.stop
                assert is_hit or (
                    length > PAGE and any(p in data[span.start : span.stop] for p in pieces[game_id])
                )
                assert found.damage.code == "damaged"
                lost += 1
            if found.damage:
                assert games.path.read_bytes() == damaged
            use_in_every_way(games, running)
    assert lost or step > 1


def test_some_pages_zeroed(tmp_path):
    sweep(tmp_path, database.FORMAT, 3, ["zeroed"], step=6)


@pytest.mark.slow
@pytest.mark.parametrize(("version", "more"), [(1, 0), (database.FORMAT, 40)])
def test_each_page_zeroed_or_garbled_in_turn(tmp_path, version, more):
    sweep(tmp_path, version, more, ["zeroed", "garbled", "sector"], step=1)


@pytest.mark.parametrize("missing", [1, 100, PAGE, 5 * PAGE + 7])
def test_a_file_that_is_cut_short_is_damaged_and_not_short_of_a_game(games, missing):
    game_id, _ = games.add(deal(1))
    games.path.write_bytes(games.path.read_bytes()[:-missing])
    with pytest.raises(StorageError, match="is damaged"):
        games.get(game_id)
    assert "# 1" in games.export(game_id)


def test_a_changed_card_is_found_and_a_deleted_game_does_not_come_back(games):
    (changed, _), (deleted, _), (sound, _) = games.add_all(
        [(deal(seed), f"file {seed}") for seed in range(3)]
    )
    games.delete(deleted)
    games.path.write_bytes(games.path.read_bytes().replace(b"# 0\n", b"# 7\n"))
    found = games.export_all()
    assert ([one.id for one in found.games], found.lost) == ([sound], ((changed, "file 0"),))


def test_the_message_names_a_backup_that_works(games):
    game_id, _ = games.add(deal(1))
    games.path.write_bytes(spoiled(games.path.read_bytes(), 0, "zeroed")[0])
    with pytest.raises(StorageError) as caught:
        games.list()
    backup = Path(caught.value.facts["backup"])
    assert backup.name in str(caught.value)
    games.path.unlink()
    games.add(deal(2))  # a new beginning leaves the old file's backup alone
    shutil.copy(backup, games.path)
    assert [entry["id"] for entry in games.list().games] == [game_id]


def test_backups_roll_by_the_day_and_are_renewed_within_it(games, monkeypatch, tmp_path):
    def backed_up():
        shutil.copy(backups.newest(games.path), tmp_path / "games.sqlite")
        return Games(tmp_path).list().total

    for day in range(1, 6):
        monkeypatch.setattr(backups, "timestamp", lambda day=day: f"2030-01-0{day}")
        games.add(deal(day))
    copies = sorted(games.path.with_name("backups").iterdir())
    assert [copy.name[6:16] for copy in copies] == ["2030-01-03", "2030-01-04", "2030-01-05"]
    games.add(deal(6))
    assert backed_up() == 5
    os.utime(copies[-1], (0, 0))
    games.add(deal(7))
    assert backed_up() == 7


def test_a_backup_that_fails_does_not_undo_the_change(games):
    games.path.parent.mkdir()
    games.path.with_name("backups").touch()
    assert games.add(deal(1))[1] and games.list().total == 1


def test_a_commit_waits_for_the_journal_to_be_gone_from_the_disk(games):
    with games.database.writing() as connection:
        assert connection.execute("PRAGMA synchronous").fetchone()[0] == 3
