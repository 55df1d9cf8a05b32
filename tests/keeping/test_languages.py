"""What is stored belongs to no language: each reader gets it as if it had been judged in that reader's own."""

import json
from pathlib import Path

import pytest

from kiebitz import games as either
from kiebitz.keeping import Trainer
from kiebitz.keeping.values import unpacked
from kiebitz.language import speaking

RECORDS = Path(__file__).parents[2] / "data" / "records"


@pytest.mark.parametrize(
    ("name", "maker", "reader"),
    [
        ("failed-close.txt", "de", "en"),
        pytest.param("from-memory.txt", "en", "de", marks=pytest.mark.slow),
        pytest.param("fipsen-deal.txt", "en", "de", marks=pytest.mark.slow),
    ],
)
def test_a_stored_review_is_read_in_the_readers_language(games, reviewed, name, maker, reader):
    record = either.read_record(RECORDS / name)
    game_id, _ = games.add(record)
    with speaking(maker):
        made = games.review(game_id)
    reviewed.clear()
    with speaking(reader):
        stored, leaks = games.review(game_id), games.leaks(record.game)
        assert not reviewed
        fresh = json.loads(json.dumps(either.review(record).to_dict()))
    assert stored == fresh
    comments = {decision["comment"] for decision in stored["decisions"]}
    assert not comments & {decision["comment"] for decision in made["decisions"]} - {None}
    assert {example["comment"] for leak in leaks.leaks for example in leak.examples} <= comments


def test_a_blunder_that_was_caught_in_german_is_put_in_either_language(games):
    kept, trainer = games.start("fipsen", seed=2), Trainer(games)
    with speaking("de"):
        warning = games.check(kept.id, "5", samples=32)["comment"]
        german = trainer.next("mistake").to_dict()
    english = trainer.get(german["id"]).to_dict()
    assert {key for key in german if german[key] != english[key]} == {"question"}
    with games.database.reading() as connection:
        comment = unpacked(connection.execute("SELECT example FROM mistakes").fetchone()[0])["comment"]
    assert comment == games.check(kept.id, "5", samples=32)["comment"] != warning
