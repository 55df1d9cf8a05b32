"""Stored reviews, and the leaks that come from them."""

import json
from pathlib import Path
from time import thread_time

import pytest

from kiebitz import games as either
from kiebitz.keeping import database, reviews
from kiebitz.schnapsen.records.leaks import leaks

RECORDS = Path(__file__).parents[2] / "data" / "records"


def imported(games, name):
    return games.add(either.read_record(RECORDS / name))[0]


@pytest.mark.slow
@pytest.mark.parametrize("game", either.GAMES)
def test_a_deal_is_reviewed_once_it_is_over_and_again_by_another_engine(
    games, play, reviewed, monkeypatch, game
):
    kept = play(games.start(game, 5), 4)
    assert not games.review_next()
    kept = play(kept)
    assert (games.leaks(game).unreviewed, games.leaks(game).rating) == (1, None)
    assert games.review_next() and not games.review_next()
    stored = games.review(kept.id)
    assert reviewed == [(game, 1)]
    assert stored == json.loads(json.dumps(either.review(kept.match.record()).to_dict()))
    [entry] = games.list().games
    assert entry["reviewed"] == 1 and entry["loss"] == pytest.approx(
        stored["players"]["me"]["loss"], abs=1e-5
    )

    reviewed.clear()
    monkeypatch.setattr(reviews, "engine", lambda game: "a later one")
    assert (games.leaks(game).deals, games.leaks(game).outdated) == (1, 1)
    games.review_all(game)
    assert reviewed == [(game, 1)] and (games.leaks(game).deals, games.leaks(game).outdated) == (1, 0)


def test_the_engine_changes_with_code_and_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(reviews.kiebitz, "__file__", str(tmp_path / "__init__.py"))
    (tmp_path / "fipsen").mkdir()
    found = {reviews.engine.__wrapped__("fipsen")}
    for name in ("bid.py", "weights.npz", "bid.pyc"):
        (tmp_path / "fipsen" / name).write_text(name)
        found.add(reviews.engine.__wrapped__("fipsen"))
    assert len(found) == 3


def test_the_review_of_a_running_deal_is_not_stored_and_shows_only_my_view(games, play, reviewed):
    kept = play(games.start("schnapsen", 5, level="beginner"), 4)
    assert {decision["player"] for decision in games.review(kept.id)["decisions"]} == {"me"}
    play(kept)
    assert {decision["player"] for decision in games.review(kept.id)["decisions"]} == {"me", "opp"}
    assert not games.review_next()


@pytest.mark.slow
def test_kept_games_and_their_files_have_the_same_leaks(games, reviewed):
    names = ["failed-close.txt", "in-progress.txt", "match.txt"]
    sources = {imported(games, name): str(RECORDS / name) for name in names}
    games.review_all("schnapsen")
    kept = games.leaks("schnapsen").to_dict()
    for leak in kept["leaks"]:
        for example in leak["examples"]:
            example["source"] = sources[example["source"]]
    assert kept == json.loads(json.dumps(leaks([RECORDS / name for name in names], samples=128).to_dict()))
    assert kept["left_out"] == 1 and any(leak["examples"] for leak in kept["leaks"])

    games.delete(*sources)
    with games.database.reading() as connection:
        for table in ("contents", "deals", "reviews", "losses", "mistakes"):
            assert not connection.execute(f"SELECT * FROM {table}").fetchall()


def test_a_game_deleted_during_its_review_leaves_nothing(games, reviewed):
    waiting = [imported(games, "failed-close.txt")]
    assert games.review_next(progress=lambda _: waiting and games.delete(waiting.pop()))
    assert (games.leaks("schnapsen").deals, games.review_next()) == (0, False)


@pytest.mark.slow
def test_five_thousand_games_are_listed_and_summed_up(games, reviewed):
    """One reviewed match of four deals, copied row by row."""
    imported(games, "match.txt")
    games.review_all("schnapsen")
    own_keys = {
        "games": {"number": "number + n", "id": "id || n"},
        "contents": {"game": "game + n"},
        "deals": {"number": "number + 4 * n", "game": "game + n"},
        "losses": {"deal": "deal + 4 * n"},
        "mistakes": {"number": "NULL", "game": "game + n"},
    }
    with games.database.writing() as connection:
        for table, changed in own_keys.items():
            names = [column["name"] for column in connection.execute(f"PRAGMA table_info({table})")]
            connection.execute(
                "WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < 4999) "
                f"INSERT INTO {table} SELECT {', '.join(changed.get(name, name) for name in names)} "
                f"FROM copies, {table}"
            )
    database._sound.clear()
    for name, opened, key, count in (
        ("check", games.list, "total", 5000),
        ("list", games.list, "total", 5000),
        ("leaks", lambda: games.leaks("schnapsen"), "deals", 20_000),
    ):
        started = thread_time()
        assert opened().to_dict()[key] == count
        print(f"{name}: {thread_time() - started:.3f} s of CPU time")
