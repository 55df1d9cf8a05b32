"""What is stored belongs to no language: each reader gets it as if it had been judged in that reader's own."""

import json
from pathlib import Path

import numpy as np
import pytest

from kiebitz import games as either
from kiebitz.keeping import Trainer
from kiebitz.keeping.wording import Unworder, worded
from kiebitz.language import number, speaking, tr, trn
from kiebitz.language.messages import listening
from kiebitz.results import listed

RECORDS = Path(__file__).parents[2] / "data" / "records"


def test_a_text_is_taken_apart_whatever_joined_its_messages():
    def text():
        rows = trn("{n:,} kept game.", "{n:,} kept games.", np.int64(1200))
        suits = listed(
            [tr("spades"), f"AS ({number(np.float32(0.5), '+.2f')})", tr("{only}", only="10")], "or"
        )
        return f"{rows} {tr('only move').capitalize()}: {suits}; 0.50 stays"

    with listening() as heard:
        english = text()
    stored = json.loads(json.dumps(Unworder(heard)(english)))
    assert worded(stored) == english
    with speaking("de"):
        assert (
            worded(stored) == "1.200 gespeicherte Partien. Einziger Zug: Pik, AS (+0,50) oder 10; 0.50 stays"
        )


@pytest.mark.parametrize(("maker", "reader"), [("en", "de"), ("de", "en")])
@pytest.mark.parametrize("name", ["failed-close.txt", "from-memory.txt", "fipsen-deal.txt"])
@pytest.mark.slow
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
        comment = json.loads(connection.execute("SELECT example FROM mistakes").fetchone()[0])["comment"]
    assert worded(comment) == games.check(kept.id, "5", samples=32)["comment"] != warning
