from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from kiebitz import KiebitzError
from kiebitz.games import judge, read_record
from kiebitz.keeping import Trainer, UnknownPuzzle, reviews, values

RECORDS = Path(__file__).parents[2] / "data" / "records"


@pytest.fixture
def wait(monkeypatch):
    """Stops the clock, and moves it on."""

    class Clock(datetime):
        at = datetime.now(UTC)

        @classmethod
        def now(cls, _zone):
            return cls.at

    monkeypatch.setattr(values, "datetime", Clock)
    return lambda **span: setattr(Clock, "at", Clock.at + timedelta(**span))


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["close", "card", "bid"])
def test_a_generated_puzzle_keeps_its_answer_back_and_counts_once(games, kind):
    puzzle = Trainer(games).next(kind, seed=4)
    trainer = Trainer(games)
    assert trainer.get(puzzle.id) == puzzle
    assert puzzle.to_dict().keys() <= {*vars(puzzle), "question", "choices", "table"}
    first = trainer.answer(puzzle.id, puzzle.choices[0])
    second = trainer.answer(puzzle.id, puzzle.choices[-1] if first["right"] else first["best"])
    assert (first["counted"], second["counted"]) == (True, False)
    assert (first["right"], second["right"]) in ((True, False), (False, True))
    assert max(first["loss"], second["loss"]) > 0.2
    assert trainer.progress()["kinds"][kind] == {
        "asked": 1,
        "right": first["right"],
        "streak": first["right"],
    }
    with pytest.raises(KiebitzError):
        trainer.answer(puzzle.id, "neither")


@pytest.mark.slow
def test_a_mistake_comes_back_at_growing_intervals_until_it_is_learned(games, reviewed, wait, monkeypatch):
    trainer = Trainer(games)
    assert trainer.next("mistake") is None
    source, _ = games.add(read_record(RECORDS / "match.txt"))
    mistakes = [d for d in games.review(source)["decisions"] if d["mistake"] and d["player"] == "me"]
    worst, puzzle = max(mistakes, key=lambda decision: decision["loss"]), trainer.next("mistake")
    assert (puzzle.position, puzzle.source) == (worst["position"], source)
    assert trainer.next("mistake", game="fipsen") is None

    missed = trainer.answer(puzzle.id, worst["played"])
    assert not missed["right"] and trainer.next("mistake") != puzzle
    monkeypatch.setattr(reviews, "engine", lambda game: "a later one")
    games.review_all("schnapsen")
    for span in ({"minutes": 10}, *({"days": days} for days in (1, 3, 7, 16, 35))):
        wait(**span, seconds=-1)
        assert trainer.next("mistake") != puzzle
        wait(seconds=1)
        assert trainer.next("mistake") == puzzle
        answer = trainer.answer(puzzle.id, missed["best"])
        assert answer["right"] and answer["counted"]
    assert answer["due"] is None and not trainer.answer(puzzle.id, worst["played"])["counted"]
    assert trainer.progress()["mistakes"] == {"due": len(mistakes) - 1, "waiting": 0, "learned": 1}
    games.delete(source)
    with pytest.raises(UnknownPuzzle):
        trainer.get(puzzle.id)


@pytest.mark.parametrize(("game", "blunder"), [("schnapsen", "close"), ("fipsen", "5")])
def test_the_tutor_judges_as_a_review_does_and_remembers_a_blunder(games, game, blunder):
    kept = games.start(game, 2)
    assert kept.match.is_my_turn and games.check(kept.id) is None
    action = next(action for action in kept.match.actions if action.startswith(blunder))
    before = games.check(kept.id, action, samples=32)
    assert before["blunder"] and games.get(kept.id) == kept
    assert before["loss"] == judge(game, kept.match.view(), action, samples=32).loss
    assert action in Trainer(games).next("mistake").choices
    games.act(kept.id, action)
    games.act(kept.id, "continue")
    assert games.check(kept.id, samples=32) == before
    assert Trainer(games).progress()["mistakes"]["due"] == 1
